"""Switches that change the terrain and obstacles."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from core.engine.phrase import Phrase, counted, phrase
from core.m44.board import Hex
from core.m44.files.changes import with_rules
from core.m44.files.checks import terrain_at
from core.m44.files.switches.prose import Clues
from core.m44.files.switches.switch import (
    Choice,
    Choices,
    Switch,
    connected,
    for_a_side,
    for_topic,
    hex_key,
    just,
    rule_on,
    with_side,
)
from core.m44.obstacles import BRIDGES, Obstacle
from core.m44.scenario import Scenario
from core.m44.sides import SIDES, Side
from core.m44.special_rules import Demolition
from core.m44.terrain import Terrain
from core.m44.topics import Topic

_MOST_GROUPS = 9
_HILLS = r"hill|collin|hugel|mountain|montagn|ridge"
_IMPASSABLE = r"impassable|infranchissable|unpassierbar|unuberwind|invalicabil|impraticab|intransitabil"

Finder = Callable[[Scenario], list[Hex]]


def _tiles(*terrains: Terrain) -> Finder:
    return lambda scenario: [tile.at for tile in scenario.map.tiles if tile.terrain in terrains]


def _has(terrain: Terrain) -> Callable[[Scenario], bool]:
    return lambda scenario: bool(_tiles(terrain)(scenario))


def _coastal_hills(scenario: Scenario) -> list[Hex]:
    shore = (Terrain.BEACH, Terrain.OCEAN)
    return [
        at
        for at in _tiles(Terrain.HILL)(scenario)
        if any(terrain_at(scenario.map, near) in shore for near in scenario.board.neighbours[at])
    ]


def _retile(scenario: Scenario, hexes: Collection[Hex], **changes: object) -> Scenario:
    tiles = (replace(tile, **changes) if tile.at in hexes else tile for tile in scenario.map.tiles)
    return replace(scenario, map=replace(scenario.map, tiles=tuple(tiles)))


def _turned(find: Finder, **changes: Any) -> Choices:
    """All the hexes that `find` gives, or any of their groups."""

    def choices(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
        hexes = find(scenario)
        everywhere = counted("The {n} hex", "All {n} hexes", len(hexes))
        yield Choice("all", everywhere, partial(_retile, hexes=hexes, **changes), True, "all")
        groups = sorted(connected(scenario, hexes), key=len, reverse=True)
        for group in groups[:_MOST_GROUPS] if len(groups) > 1 else ():
            key = hex_key(scenario, group[0])
            label = counted("{n} hex at {hex}", "{n} hexes from {hex}", len(group), hex=key.upper())
            yield Choice(key, label, partial(_retile, hexes=group, **changes), slot=key)

    return choices


def _walled(scenario: Scenario, hexes: Collection[Hex]) -> Scenario:
    fixtures = (
        replace(each, obstacle=Obstacle.SEA_WALL)
        if each.at in hexes and each.obstacle is Obstacle.SANDBAGS
        else each
        for each in scenario.map.fixtures
    )
    return replace(scenario, map=replace(scenario.map, fixtures=tuple(fixtures)))


def _sea_walls(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
    sandbags = {each.at for each in scenario.map.fixtures if each.obstacle is Obstacle.SANDBAGS}
    empty = sandbags - {unit.at for unit in scenario.units}
    on_beach = {at for at in sandbags if terrain_at(scenario.map, at) is Terrain.BEACH}
    yield Choice("empty", phrase("Sandbags with no unit in them"), partial(_walled, hexes=empty), True)
    if on_beach != empty:
        yield Choice("beach", phrase("Sandbags on the beach"), partial(_walled, hexes=on_beach), not empty)


def _mines_laid_by(scenario: Scenario, side: Side) -> Scenario:
    fields = (replace(field, side=field.side or side) for field in scenario.minefields)
    return replace(scenario, minefields=tuple(fields))


def _mined(scenario: Scenario, side: Side, by_dice: bool, needs_neighbour: bool) -> Scenario:
    bridges = dict.fromkeys(each.at for each in scenario.map.fixtures if each.obstacle in BRIDGES)
    return with_rules(
        scenario, demolitions=tuple(Demolition(side, at, by_dice, needs_neighbour) for at in bridges)
    )


def _demolitions(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
    ways: dict[str, tuple[Phrase, bool, bool]] = {
        "card": (phrase("for a card (option 1)"), False, False),
        "dice": (phrase("by the dice (option 2)"), True, False),
        "near": (phrase("by the dice, with a unit beside it"), True, True),
    }
    named = "dice" if clues.say(r"(option|opzione) #?2") else "card"
    for side in () if scenario.rules.demolitions else SIDES:
        for way, (label, by_dice, near) in ways.items():
            change = partial(_mined, side=side, by_dice=by_dice, needs_neighbour=near)
            yield Choice(
                f"{side}.{way}", with_side(side, label), change, clues.side() is side and way == named
            )


_hills = _tiles(Terrain.HILL)
_rivers = _tiles(Terrain.RIVER)

SWITCHES = (
    Switch(
        "steep",
        phrase("Steep hills"),
        "M-TER-6",
        (r"\bsteep|\bescarpee?s?\b|abrupt|\bsteile?[rnm]?\b|ripid|onto a hill.{0,20} 2 hex",),
        _turned(_hills, terrain=Terrain.STEEP_HILL),
    ),
    Switch(
        "bluffs",
        phrase("Sea bluffs"),
        "M-TER-7",
        (r"bluff|escarpement|steilkuste|scarpat",),
        _turned(_coastal_hills, terrain=Terrain.BLUFF),
    ),
    Switch(
        "cliffs",
        phrase("Cliffs"),
        "M-TER-7",
        (r"cliff|falaises?\b|klippe|scoglier",),
        _turned(_coastal_hills, terrain=Terrain.CLIFF),
    ),
    Switch(
        "impassable",
        phrase("Impassable hills"),
        "M-TER-25",
        (_IMPASSABLE, _HILLS),
        _turned(_hills, impassable=True),
    ),
    Switch(
        "blocking",
        phrase("Impassable hills that stop artillery fire"),
        "M-TER-25",
        (r"artiller|artiglier", _HILLS, r"(not|cannot) fire over|\bblock|par-dessus|hinweg|oltre"),
        _turned(_hills, impassable=True, blocks_artillery=True),
    ),
    Switch(
        "sea-wall",
        phrase("Sea walls"),
        "M-TER-15",
        (r"sea ?wall|\bdigue|uferdamm|frangiflutti|muraglione",),
        _sea_walls,
    ),
    Switch(
        "fordable",
        phrase("Fordable rivers"),
        "X-TER-28",
        (r"fordable|gueable|passable a gue|durchwat|guadabil",),
        _turned(_rivers, terrain=Terrain.STREAM),
    ),
    Switch(
        "wide",
        phrase("Rivers too wide for infantry to fire across"),
        "M-TER-25",
        (r"river|riviere|fleuve|fluss|fiume", r"(too|so|very) wide|trop large|zu breit|troppo largo"),
        _turned(_rivers, terrain=Terrain.WIDE_RIVER),
    ),
    Switch(
        "frozen",
        phrase("Frozen rivers"),
        "X-TER-29",
        (r"frozen|\bgelee?s?\b|gefroren|ghiacciat",),
        _turned(_rivers, terrain=Terrain.FROZEN_RIVER),
    ),
    Switch(
        "fish-pond",
        phrase("Fish ponds"),
        "X-TER-25",
        (r"fish ?pond|vivier|fischteich|peschier",),
        _turned(_tiles(Terrain.RICE_PADDY, Terrain.MARSH), terrain=Terrain.FISH_POND),
    ),
    Switch(
        "labor-camp",
        phrase("Labor camps"),
        "X-TER-10",
        (r"labou?r camp|camps? de travail|arbeitslager|camp[oi] di lavoro",),
        _turned(_tiles(Terrain.PRISON_CAMP), terrain=Terrain.LABOR_CAMP),
    ),
    for_topic(
        "flooded", Topic.FLOODED, (r"flooded|inonde|uberflutet|allagat",), just(rule_on(Topic.FLOODED))
    ),
    for_topic(
        "hospital",
        Topic.HOSPITAL_RECOVERY,
        (r"hospital|hopital|lazarett|ospedale",),
        just(rule_on(Topic.HOSPITAL_RECOVERY), _has(Terrain.HOSPITAL)),
    ),
    for_topic(
        "oasis",
        Topic.OASIS_RECOVERY,
        (r"\boas[ie]", r"recover|recuper|erhol"),
        just(rule_on(Topic.OASIS_RECOVERY), _has(Terrain.OASIS)),
    ),
    Switch(
        "mines",
        phrase("Who laid the minefields"),
        "X-MINE-2",
        (r"minefield|\bmines\b|minenfeld|minat[oi]",),
        for_a_side(_mines_laid_by, Side.AXIS),
    ),
    for_topic(
        "blow",
        Topic.DEMOLITIONS,
        (r"\bblow|sauter|spreng|saltare", r"bridge|\bpont|brucke"),
        _demolitions,
    ),
)
