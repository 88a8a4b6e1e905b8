"""What each finished game adds to the SQLite file, which is never vacuumed."""

import statistics
from collections.abc import Iterator
from itertools import cycle, islice, pairwise

from bot.bench.figures import Figure
from bot.bench.growth import scratch_service
from bot.bench.taps import Count, Group, whole_games
from bot.games.registry import PRESENTERS
from bot.service import Service


def finished_games(service: Service, scale: float) -> Iterator[Figure]:
    games = max(2, round(50 * scale))
    for ruleset, names, seats, agent in whole_games():
        # A file for each ruleset, so that neither fills pages that the other has freed.
        with scratch_service() as own:
            sizes = [_kilobytes(own)]
            for number, name in enumerate(islice(cycle(names), games)):
                Group(own, f"game-{number}", Count()).play(f"{ruleset} {name}", seats, agent)
                sizes.append(_kilobytes(own))
        added = [after - before for before, after in pairwise(sizes)]
        what = f"{PRESENTERS[ruleset].title}: what each of {games} finished games adds to the file"
        yield Figure(f"{what}, median", statistics.median(added), "kB", 60)
        yield Figure(f"{what}, mean", statistics.mean(added), "kB")


def _kilobytes(service: Service) -> float:
    """Free pages count, and so do those that are still in the journal."""
    with service.transactions.database.engine.connect() as connection:
        pages: int = connection.exec_driver_sql("PRAGMA page_count").scalar_one()
        page_bytes: int = connection.exec_driver_sql("PRAGMA page_size").scalar_one()
    return pages * page_bytes / 1000
