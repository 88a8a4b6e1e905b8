"""Whether the bot slows down or swells as games pile up."""

import os
import random
import statistics
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from importlib import import_module
from itertools import count, cycle
from multiprocessing import active_children, get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from bot.bench.figures import Figure
from bot.bench.fill_database import add_copies
from bot.bench.players import Players
from bot.chat import File
from bot.games.registry import PRESENTERS
from bot.series.tournament.pairing import load_swiss_pairing
from bot.service import Service
from bot.store.database import Database
from core.m44.files import write_toml
from core.m44.scenario import Scenario, Tile
from core.m44.scenarios import whole_battles
from core.m44.terrain import Terrain

# Nothing can happen between these two, so turn 200 is the same work as turn 2.
_STANDOFF = File(
    "standoff.toml",
    b"""name = "Standoff"
medals = 4
units = [{ at = "G1", side = "allies", type = "infantry" }, { at = "G9", side = "axis", type = "infantry" }]
""",
)


@contextmanager
def scratch_service() -> Iterator[Service]:
    # A clock that runs ahead keeps the rate limit out of the way.
    ticks = count(0.0)
    with (
        TemporaryDirectory(prefix="fieldpost-bench-") as folder,
        closing(Database.open(Path(folder) / "bench.db")) as database,
        closing(Service(database, seed=0, clock=ticks.__next__)) as service,
    ):
        yield service


def many_games(service: Service, scale: float) -> Iterator[Figure]:
    """The same taps on two databases, in turn."""
    many, name = max(200, round(100_000 * scale)), next(iter(whole_battles()))
    with scratch_service() as small, scratch_service() as large:
        pairs = []
        for each, games in ((small, 100), (large, many)):
            model = Players(each, "model")
            model.open(f"m44 {name}")
            for _ in range(3):
                model.tap(draw=False)
            add_copies(each.transactions.database, games - 1)
            pairs.append(Players(each, "timed"))
            pairs[-1].open(f"m44 {name}")
        times = [
            [players.tap(draw=False).seconds for players in pairs]
            for _ in range(150)
            if not pairs[0].finished
        ]
    few_games, many_games = (statistics.median(column) for column in zip(*times, strict=True))
    yield Figure(
        f"A tap with {many:,} stored games against 100, before drawing", many_games / few_games, "times", 1.2
    )


def long_game(service: Service, scale: float) -> Iterator[Figure]:
    turns = max(4, round(200 * scale))
    old = Players(service, "old")
    old.open("m44", upload=_STANDOFF)
    for _ in range(turns - 1):
        _idle_turn(old)
    early, late = [], []
    for number in range(max(2, round(30 * scale))):
        young = Players(service, f"young-{number}")
        young.open("m44", upload=_STANDOFF)
        _idle_turn(young)
        early += _idle_turn(young)
        late += _idle_turn(old)
    ratio = statistics.median(late) / statistics.median(early)
    yield Figure(f"A command from turn {turns} on against turn 2, before drawing", ratio, "times", 1.2)


def _idle_turn(players: Players) -> list[float]:
    """Play the most harmless card and end the turn. Gives the time of each command."""
    spent: list[float] = []
    while True:
        options = players.send("/options").reply.data["options"]
        choosing = options[0].startswith("/play")
        if choosing and spent:
            return spent
        harmless = [
            each for each in options if not each.startswith(("/play barrage", "/play air", "/play counter"))
        ]
        command = next((each for each in ("/end", "/pass") if each in options), (harmless or options)[0])
        spent.append(players.send(command, draw=False).seconds)


def memory(service: Service, scale: float) -> Iterator[Figure]:
    if sys.platform != "linux":
        return
    games = max(2, round(1000 * scale))
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh_process:
        bot, drawing = fresh_process.submit(_peak_megabytes, games).result()
    yield Figure(f"Peak memory with {games:,} active games on different maps", bot + drawing, "MB", 300)
    yield Figure("Of that, in the process that draws", drawing, "MB")


def _peak_megabytes(games: int) -> tuple[float, float]:
    """Of this process, and of the one that draws for it. One game in ten is Fields of Fire."""
    for adapter in ("bot.adapters.discord.client", "bot.adapters.telegram.polling"):
        import_module(adapter)
    load_swiss_pairing()
    scenarios, missions = list(whole_battles().values()), cycle(PRESENTERS["fof"].rules.builtin())
    with scratch_service() as service:
        for number in range(games):
            players = Players(service, f"game-{number}", number)
            if number % 10 == 9:
                players.open(f"fof {next(missions)}")
            else:
                scenario = _with_other_woods(scenarios[number % len(scenarios)], number)
                players.open("m44", upload=File("map.toml", write_toml(scenario).encode()))
            players.tap()
        return _peak_of(os.getpid()), sum(_peak_of(child.pid) for child in active_children())


def _peak_of(process_id: int | None) -> float:
    return int(Path(f"/proc/{process_id}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def _with_other_woods(scenario: Scenario, seed: int) -> Scenario:
    ground = scenario.map
    taken = {tile.at for tile in ground.tiles} | {fixture.at for fixture in ground.fixtures}
    taken |= {unit.at for unit in scenario.units}
    free = [at for at in scenario.board.hexes if at not in taken and ground.bare_ground(at) is Terrain.OPEN]
    woods = tuple(Tile(at, Terrain.FOREST) for at in random.Random(seed).sample(free, 5))
    return replace(scenario, map=replace(ground, tiles=(*ground.tiles, *woods)))
