"""Switches that change the terrain and obstacles."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from msgspec.structs import replace

from core.engine.phrase import Phrase, counted, phrase
from core.m44.board import Hex
from core.m44.files.changes import with_closure, with_more, with_rules
from core.m44.files.joining import tidied
from core.m44.files.map_queries import hexes_of, terrain_at
from core.m44.files.switches.labels import joined, with_side
from core.m44.files.switches.places import connected, group_label, hex_key, hex_label, landmarks, places
from core.m44.files.switches.switch import (
    PLACE,
    SIDE,
    SIDE_OR_BOTH,
    Choice,
    Keyed,
    Switch,
    for_a_side,
    for_topic,
    plain_rule,
    side_named,
)
from core.m44.obstacles import BRIDGES, OBSTACLES, Obstacle
from core.m44.scenario import Fixture, Scenario
from core.m44.sides import SIDES, Side
from core.m44.special_rules import Closure, Demolition
from core.m44.terrain import Terrain
from core.m44.topics import Topic
from core.m44.unit_kinds import ARM_NAMES, Arm

Finder = Callable[[Scenario], list[Hex]]
Turn = Callable[[Scenario, Collection[Hex]], Scenario]

# The classes that closed ground may keep out, by their word in a key.
CLOSED_TO: dict[str, tuple[Arm, ...]] = {
    "all": (),
    "armor": (Arm.ARMOR,),
    "guns": (Arm.ARTILLERY,),
    "heavy": (Arm.ARMOR, Arm.ARTILLERY),
    "foot": (Arm.INFANTRY,),
}
_WAYS_TO_BLOW: dict[str, tuple[Phrase, bool, bool]] = {
    "card": (phrase("for a card (option 1)"), False, False),
    "dice": (phrase("by the dice (option 2)"), True, False),
    "near": (phrase("by the dice, with a unit beside it"), True, True),
}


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


def _retiled(**changes: object) -> Turn:
    def turn(scenario: Scenario, hexes: Collection[Hex]) -> Scenario:
        tiles = (replace(tile, **changes) if tile.at in hexes else tile for tile in scenario.map.tiles)
        return replace(scenario, map=replace(scenario.map, tiles=tuple(tiles)))

    return turn


def _forded(scenario: Scenario, hexes: Collection[Hex]) -> Scenario:
    crossed = {each.at for each in scenario.map.fixtures if OBSTACLES[each.obstacle].crossing}
    fords = tuple(Fixture(at, Obstacle.FORD) for at in hexes if at not in crossed)
    if not fords:
        return scenario
    return replace(scenario, map=tidied(replace(scenario.map, fixtures=scenario.map.fixtures + fords)))


_hills = _tiles(Terrain.HILL)
_rivers = _tiles(Terrain.RIVER)

# The hexes that each of these switches can change.
FINDERS: dict[str, Finder] = {
    **dict.fromkeys(("steep", "impassable", "blocking"), _hills),
    **dict.fromkeys(("bluffs", "cliffs"), _coastal_hills),
    **dict.fromkeys(("fordable", "fords", "wide", "frozen"), _rivers),
    "fish-pond": _tiles(Terrain.RICE_PADDY, Terrain.MARSH),
    "labor-camp": _tiles(Terrain.PRISON_CAMP),
}


def _turned(name: str, title: Phrase, rule: str, turn: Turn) -> Switch:
    """All the hexes that its finder gives, or any of their groups."""

    def over(hexes: Collection[Hex]) -> Callable[[Scenario], Scenario]:
        return lambda scenario: turn(scenario, hexes)

    def choices(scenario: Scenario) -> Iterator[Choice]:
        hexes = FINDERS[name](scenario)
        yield Choice("all", counted("The {n} hex", "All {n} hexes", len(hexes)), over(hexes), slot="all")
        groups = sorted(connected(scenario, hexes), key=len, reverse=True)
        for group in groups if len(groups) > 1 else ():
            key = hex_key(scenario, group[0])
            yield Choice(key, group_label(scenario, group), over(group), slot=key)
        for at in hexes:
            key = f"just.{hex_key(scenario, at)}"
            yield Choice(key, hex_label(scenario, at), over([at]), slot=key, listed=False)

    return Switch(name, title, rule, choices)


def _walled(scenario: Scenario, hexes: Collection[Hex]) -> Scenario:
    fixtures = (
        replace(each, obstacle=Obstacle.SEA_WALL)
        if each.at in hexes and each.obstacle is Obstacle.SANDBAGS
        else each
        for each in scenario.map.fixtures
    )
    return replace(scenario, map=replace(scenario.map, fixtures=tuple(fixtures)))


def _sea_walls(scenario: Scenario) -> Iterator[Choice]:
    sandbags = set(hexes_of(scenario.map, Obstacle.SANDBAGS))
    empty = sandbags - {unit.at for unit in scenario.units}
    on_beach = {at for at in sandbags if terrain_at(scenario.map, at) is Terrain.BEACH}
    yield Choice("empty", phrase("Sandbags with no unit in them"), partial(_walled, hexes=empty))
    if on_beach != empty:
        yield Choice("beach", phrase("Sandbags on the beach"), partial(_walled, hexes=on_beach))


def _empty_bunkers_of(scenario: Scenario, side: Side) -> Scenario:
    manned = {unit.at for unit in scenario.units}
    fixtures = (
        replace(each, owner=each.owner or side)
        if each.obstacle is Obstacle.BUNKER and each.at not in manned
        else each
        for each in scenario.map.fixtures
    )
    return replace(scenario, map=replace(scenario.map, fixtures=tuple(fixtures)))


def _mines_laid_by(scenario: Scenario, side: Side) -> Scenario:
    fields = (replace(field, side=field.side or side) for field in scenario.minefields)
    return replace(scenario, minefields=tuple(fields))


def _mined(scenario: Scenario, bridges: tuple[Demolition, ...]) -> Scenario:
    others = (each for each in scenario.rules.demolitions if all(each.at != new.at for new in bridges))
    return with_rules(scenario, demolitions=(*others, *bridges))


def _demolition(scenario: Scenario, key: str, side: str, way: str, bridge: str | None) -> Choice | None:
    label, by_dice, near = _WAYS_TO_BLOW[way]
    hexes = [at for at in hexes_of(scenario.map, *BRIDGES) if bridge in (None, hex_key(scenario, at))]
    if scenario.rules.demolitions or not hexes:
        return None
    change = partial(_mined, bridges=tuple(Demolition(Side(side), at, by_dice, near) for at in hexes))
    label = joined(hex_label(scenario, hexes[0]), label) if bridge else label
    return Choice(key, with_side(Side(side), label), change, slot=bridge or "")


def _closure(scenario: Scenario, key: str, side: str, classes: str, where: str) -> Choice | None:
    if where not in places(scenario):
        return None
    place, arms = places(scenario)[where], CLOSED_TO[classes]
    who = tuple(ARM_NAMES[arm] for arm in arms) or (phrase("every unit"),)
    label = with_side(side_named(side), phrase("{place}, closed to {units}", place=place.label, units=who))
    return Choice(
        key, label, partial(with_closure, closure=Closure(place.hexes, side_named(side), arms)), slot=key
    )


def _usual_closures(scenario: Scenario) -> Iterator[str]:
    for place in places(scenario).values():
        if place.key in (place.kind, "stars"):
            yield from (f"{who}.{place.key}" for who in ("both.all", "both.heavy", "allies.all", "axis.all"))


def _recovery(scenario: Scenario, key: str, where: str) -> Choice | None:
    place = places(scenario).get(where)
    return Choice(key, place.label, partial(with_more, recovery=place.hexes), slot=key) if place else None


SWITCHES = (
    _turned("steep", phrase("Steep hills"), "M-TER-6", _retiled(terrain=Terrain.STEEP_HILL)),
    _turned("bluffs", phrase("Sea bluffs"), "M-TER-7", _retiled(terrain=Terrain.BLUFF)),
    _turned("cliffs", phrase("Cliffs"), "M-TER-7", _retiled(terrain=Terrain.CLIFF)),
    _turned("impassable", phrase("Impassable hills"), "M-TER-25", _retiled(impassable=True)),
    _turned(
        "blocking",
        phrase("Impassable hills that stop artillery fire"),
        "M-TER-25",
        _retiled(impassable=True, blocks_artillery=True),
    ),
    for_topic(
        "closed",
        Topic.IMPASSABLE,
        Keyed(rf"{SIDE_OR_BOTH}\.({'|'.join(CLOSED_TO)})\.{PLACE}", _closure, _usual_closures),
    ),
    Switch("sea-wall", phrase("Sea walls"), "M-TER-15", _sea_walls),
    Switch("bunkers", phrase("Whose the empty bunkers are"), "M-TER-19", for_a_side(_empty_bunkers_of)),
    _turned("fordable", phrase("Fordable rivers"), "X-TER-28", _retiled(terrain=Terrain.STREAM)),
    _turned("fords", phrase("Rivers that play as fords"), "X-TER-27", _forded),
    _turned(
        "wide",
        phrase("Rivers too wide for infantry to fire across"),
        "M-TER-25",
        _retiled(terrain=Terrain.WIDE_RIVER),
    ),
    _turned("frozen", phrase("Frozen rivers"), "X-TER-29", _retiled(terrain=Terrain.FROZEN_RIVER)),
    _turned("fish-pond", phrase("Fish ponds"), "X-TER-25", _retiled(terrain=Terrain.FISH_POND)),
    _turned("labor-camp", phrase("Labor camps"), "X-TER-10", _retiled(terrain=Terrain.LABOR_CAMP)),
    plain_rule("flooded", Topic.FLOODED),
    plain_rule("hospital", Topic.HOSPITAL_RECOVERY, _has(Terrain.HOSPITAL)),
    plain_rule("oasis", Topic.OASIS_RECOVERY, _has(Terrain.OASIS)),
    for_topic(
        "recovery",
        Topic.RECOVERY,
        Keyed(PLACE, _recovery, lambda scenario: (p.key for p in landmarks(scenario))),
    ),
    Switch("mines", phrase("Who laid the minefields"), "X-MINE-2", for_a_side(_mines_laid_by)),
    for_topic(
        "blow",
        Topic.DEMOLITIONS,
        Keyed(
            rf"{SIDE}\.(card|dice|near)(?:\.{PLACE})?",
            _demolition,
            lambda scenario: (f"{side}.{way}" for side in SIDES for way in _WAYS_TO_BLOW),
        ),
    ),
)
