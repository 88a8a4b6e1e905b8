"""Whether a club's pages slow down as its results pile up."""

import statistics
from collections.abc import Iterator
from functools import partial

from sqlalchemy import Connection, Table, insert, select, update

from bot.bench.figures import Figure, seconds
from bot.bench.growth import scratch_service
from bot.chat import TERMINAL, Person, Place, Request
from bot.service import Service
from bot.store.database import Transaction
from bot.store.results import SeatResult
from bot.store.schema import games, places, rating_steps, results, series, tallies
from bot.tables.club import add_to_club

_FEW, _MEMBERS, _BATCH = 100, 40, 5000
_PLACE = Place(TERMINAL, "hall")


def pages(service: Service, scale: float) -> Iterator[Figure]:
    """The same commands on two databases, in turn. All the results are the one club's."""
    many = max(2 * _FEW, round(100_000 * scale))
    with scratch_service() as small, scratch_service() as large:
        for each, count in ((small, _FEW), (large, many)):
            for name, text in (("north", "/new convoy opponent=@south"), ("north", "/tournament new swiss")):
                _send(each, name, text)
            each.transactions.database.run(partial(_fill, count=count))
        for text in ("/stats", "/club"):
            times = [
                [seconds(partial(_send, each, "north", text)) for each in (small, large)] for _ in range(100)
            ]
            with_few, with_many = (statistics.median(column) for column in zip(*times, strict=True))
            name = f"{text} with {many:,} results against {_FEW}, before drawing"
            yield Figure(name, with_many / with_few, "times", 1.5)


def _send(service: Service, name: str, text: str) -> None:
    reply = service.handle(Request(person=Person(TERMINAL, name, name), place=_PLACE, text=text))
    assert reply.ok, reply.messages


def _fill(tx: Transaction, count: int) -> None:
    """A hundred are added as games add them. The rest are copies, each with a game, place and series."""
    for number in range(2, _FEW + 2):
        winner, loser = (f"member-{each % _MEMBERS}" for each in (number, number + 1 + number // _MEMBERS))
        shared = (4, 0, "m44", "Convoy", "rules", False, _PLACE.club, number, None, float(number), True, True)
        game = [
            SeatResult(number, side, side, f"{TERMINAL}:{name}", name, outcome, *shared)
            for side, name, outcome in (("allies", winner, "won"), ("axis", loser, "lost"))
        ]
        tx.results.add(game)
        add_to_club(tx, game)
    connection = tx.connection
    for table in (games, places, series):
        _copy(connection, table, range(2, count + 2))
    for table in (results, rating_steps):
        _copy(connection, table, range(_FEW + 2, count + 2))
    times = count // _FEW
    connection.execute(update(tallies).values(won=tallies.c.won * times, lost=tallies.c.lost * times))


def _copy(connection: Connection, table: Table, numbers: range) -> None:
    models: dict[int, list[dict[str, object]]] = {}
    for row in connection.execute(select(table)).mappings():
        models.setdefault((row.get("game_id") or 0) % _FEW, []).append({str(key): row[key] for key in row})
    originals = list(models.values())
    for first in range(0, len(numbers), _BATCH):
        rows = [
            row | {name: value for name, value in _own(number).items() if name in row}
            for number in numbers[first : first + _BATCH]
            for row in originals[number % len(originals)]
        ]
        connection.execute(insert(table), rows)


def _own(number: int) -> dict[str, object]:
    numbered = dict.fromkeys(("id", "game_id", "place_id", "number", "finished"), number)
    emptied = {"scenario": b"", "baseline": None, "snapshot": None}
    return {**numbered, **emptied, "chat": f"copy-{number}", "over": True, "kind": "match"}
