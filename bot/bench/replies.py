"""How long a command takes to answer, storage included."""

import statistics
from collections.abc import Iterator
from itertools import cycle, islice

from bot.bench.figures import Figure, Yardstick, percentile_95, seconds
from bot.bench.players import Players
from bot.games.registry import PRESENTERS
from bot.service import Service
from core.m44.scenarios import builtin_scenarios, whole_battles
from renderers.cache import backdrops, bare_boards, sprites

_TAPS_A_GAME = 60


def with_pictures(service: Service, scale: float) -> Iterator[Figure]:
    for ruleset, names in (
        ("m44", list(whole_battles())),
        ("fof", list(PRESENTERS["fof"].rules.builtin())),
    ):
        title, yardstick = PRESENTERS[ruleset].title, Yardstick()
        taps, maps, plain, cold, sizes = [], [], [], [], []
        for number, name in enumerate(islice(cycle(names), max(1, round(8 * scale)))):
            players = Players(service, f"{ruleset}-{number}", number)
            players.open(f"{ruleset} {name}")
            for tap in range(_TAPS_A_GAME):
                if players.finished:
                    break
                yardstick.sample()
                timed = players.tap()
                taps.append(timed.seconds)
                sizes += timed.pictures
                if tap % 5 == 0:
                    maps.append(players.send("/map").seconds)
                    plain += [players.send(command).seconds for command in ("/status", "/options", "/log")]
            cold.append(_cold_map(players))
        unit = yardstick.seconds
        yield Figure(
            f"{title}: a tap answered with its picture, median",
            statistics.median(taps) / unit,
            "encodes",
            1.5,
        )
        yield Figure(f"{title}: the same, 95th percentile", percentile_95(taps) / unit, "encodes", 2.5)
        yield Figure(f"{title}: /map, median", statistics.median(maps) / unit, "encodes", 2.5)
        yield Figure(f"{title}: /map with empty picture caches", statistics.median(cold) / unit, "encodes", 9)
        yield Figure(
            f"{title}: a command without a picture, median", statistics.median(plain) / unit, "encodes", 1
        )
        yield Figure(f"{title}: largest picture", max(sizes) / 1000, "kB", 500)


def _cold_map(players: Players) -> float:
    """Drawn in this process, whose caches can be emptied."""
    for cache in (sprites, bare_boards, backdrops):
        cache.clear()
    timed = players.send("/map", draw=False)
    return timed.seconds + sum(seconds(each.picture.encoded) for each in timed.reply.messages if each.picture)


def large_boards(service: Service, scale: float) -> Iterator[Figure]:
    sizes = []
    for name, scenario in builtin_scenarios().items():
        if scenario.overlord or scenario.breakthrough:
            players = Players(service, f"large-{name}")
            players.open(f"m44 {name}")
            sizes += players.send("/map").pictures
            sizes += [size for _ in range(max(1, round(30 * scale))) for size in players.tap().pictures]
    yield Figure("Breakthrough and Overlord: largest picture", max(sizes) / 1000, "kB", 1000)
