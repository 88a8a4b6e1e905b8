"""The places on a map that a switch can be about: groups of like hexes, and what the labels name."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from core.engine.phrase import Phrase, counted, phrase
from core.m44.board import Hex, distance
from core.m44.files.map_queries import beside, hexes_of
from core.m44.obstacles import BRIDGES, Obstacle
from core.m44.scenario import Label, Scenario
from core.m44.terrain import TERRAIN, Height, Terrain

Pieces = tuple[Terrain | Obstacle, ...]

_TOWNS = (Terrain.TOWN, Terrain.HILL_VILLAGE, Terrain.CITY_RUINS, Terrain.CHURCH, Terrain.STATION)
# In the order in which a label beside several of them is taken to name one.
KINDS: dict[str, tuple[Phrase, Pieces]] = {
    "towns": (phrase("all towns"), _TOWNS),
    "bridges": (phrase("all bridges"), tuple(sorted(BRIDGES))),
    "bunkers": (phrase("all bunkers"), (Obstacle.BUNKER, Obstacle.FIELD_BUNKER)),
    "hills": (
        phrase("all hills"),
        tuple(t for t, row in TERRAIN.items() if row.height > Height.LOW and t not in _TOWNS),
    ),
    "forests": (phrase("all forests"), (Terrain.FOREST, Terrain.PALM_FOREST, Terrain.JUNGLE)),
    "marshes": (phrase("all marshes"), (Terrain.MARSH, Terrain.RICE_PADDY)),
    "rivers": (phrase("all rivers"), tuple(t for t, row in TERRAIN.items() if row.river)),
}
_MOST_LABELS = 30
_NEAR = 2


@dataclass(frozen=True)
class Place:
    key: str
    label: Phrase
    hexes: tuple[Hex, ...]
    # One of `KINDS`, or empty.
    kind: str = ""
    # What the map calls it.
    name: str = ""


@lru_cache(maxsize=16)
def places(scenario: Scenario) -> dict[str, Place]:
    """By key: a kind's name for all its hexes, and a hex's name for the group that begins there."""
    found: dict[str, Place] = {}
    groups: dict[Hex, tuple[str, list[Hex]]] = {}
    for kind, (label, pieces) in KINDS.items():
        if hexes := hexes_of(scenario.map, *pieces):
            found[kind] = Place(kind, label, tuple(hexes), kind)
        for group in connected(scenario, (at for at in hexes if kind == "rivers" or at not in groups)):
            groups.setdefault(min(set(group) - groups.keys(), default=group[0]), (kind, sorted(group)))
    names: dict[Hex, str] = {}
    for each in scenario.map.labels[:_MOST_LABELS]:
        first = _named_group(scenario, each.at, groups)
        groups.setdefault(first, ("", [first]))
        names.setdefault(first, name_of(each))
    for first, (kind, group) in groups.items():
        key, name = hex_key(scenario, first), names.get(first, "")
        label = group_label(scenario, group)
        label = phrase("{hex} ({name})", hex=label, name=name) if name else label
        found[key] = Place(key, label, tuple(group), kind, name)
    if "rivers" in found:
        banks = tuple(beside(scenario.board, found["rivers"].hexes))
        found["banks"] = Place("banks", phrase("any hex beside a river"), banks)
    if stars := battle_stars(scenario):
        found["stars"] = Place("stars", phrase("the marked hexes"), stars)
    return found


def _named_group(scenario: Scenario, at: Hex, groups: dict[Hex, tuple[str, list[Hex]]]) -> Hex:
    """The first hex of the group under a label, or beside it. Failing that, of a landmark, or its own."""
    landmarks = [
        tile.at
        for tile in scenario.map.tiles
        if not (tile.road or tile.rail or tile.terrain is Terrain.HEDGEROW)
    ]
    for reach in (0, 1):
        for first, (_, group) in groups.items():
            if any(distance(at, other) <= reach for other in group):
                return first
        for other in landmarks:
            if distance(at, other) <= reach:
                return other
    return at


def landmarks(scenario: Scenario) -> list[Place]:
    """Those worth listing unasked: each group of towns, each labelled place, and the marked hexes."""
    return [
        place
        for place in places(scenario).values()
        if place.name or place.kind == "towns" or place.key in ("bridges", "stars")
    ]


def battle_stars(scenario: Scenario) -> tuple[Hex, ...]:
    return tuple(at for at in scenario.markers if at not in scenario.arrows)


def hex_key(scenario: Scenario, at: Hex) -> str:
    return scenario.board.names[at].lower()


def group_label(scenario: Scenario, group: list[Hex]) -> Phrase:
    return counted("{n} hex at {hex}", "{n} hexes from {hex}", len(group), hex=scenario.board.names[group[0]])


def name_of(label: Label) -> str:
    return " ".join(label.lines)


def place_name(scenario: Scenario, at: Hex) -> str:
    """The nearest label, if it is close by."""
    nearest = min(scenario.map.labels, key=lambda label: distance(label.at, at), default=None)
    return name_of(nearest) if nearest and distance(nearest.at, at) <= _NEAR else ""


def hex_label(scenario: Scenario, at: Hex) -> Phrase:
    name, hex_name = place_name(scenario, at), scenario.board.names[at]
    return phrase("{hex} ({name})", hex=hex_name, name=name) if name else phrase("Hex {hex}", hex=hex_name)


def connected(scenario: Scenario, hexes: Iterable[Hex]) -> Iterator[list[Hex]]:
    """The groups of hexes that touch each other, each beginning with its first hex."""
    remaining = set(hexes)
    while remaining:
        group = [min(remaining)]
        for at in group:
            group += [
                near for near in scenario.board.neighbours[at] if near in remaining and near not in group
            ]
        remaining -= set(group)
        yield group
