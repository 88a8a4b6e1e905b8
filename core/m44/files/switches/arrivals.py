"""Switches that bring new units, or hold some back."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from core.engine.phrase import counted, phrase
from core.m44.files import changes
from core.m44.files.changes import with_more, with_rules, with_units
from core.m44.files.map_queries import hexes_of, middle
from core.m44.files.switches.labels import joined, unit_count, with_side
from core.m44.files.switches.places import battle_stars
from core.m44.files.switches.prose import terms
from core.m44.files.switches.prose.splitting import sentences_of
from core.m44.files.switches.switch import (
    CLASS,
    COUNT,
    SIDE,
    Choice,
    Keyed,
    Switch,
    for_a_side,
    for_topic,
    just,
)
from core.m44.scenario import Placement, Scenario
from core.m44.sides import SIDES, Side
from core.m44.special_rules import ArmorBreakthrough, Paradrop, Post, Reinforcement
from core.m44.specials.frozen import until
from core.m44.terrain import Terrain
from core.m44.topics import Topic
from core.m44.unit_kinds import ARM_NAMES, UNITS, Arm, UnitType
from core.m44.units import Recruit, Release

_USUAL_TURN = 3
# "t3" is the side's third turn, and "m3" its third medal.
_WHEN = rf"([tm]){COUNT}"


def _for_sides(*endings: object) -> Callable[[Scenario], Iterable[str]]:
    return lambda scenario: (f"{side}.{ending}" for side in SIDES for ending in endings)


def _paradrop(scenario: Scenario, key: str, side: str, units: str, turn: str | None) -> Choice | None:
    if scenario.rules.paradrops:
        return None
    elite = any(each.has(terms.PARADROP, terms.ELITE) for each in sentences_of(scenario))
    unit = Recruit(UnitType.SPECIAL_FORCES if elite else UnitType.INFANTRY)
    drop = Paradrop(Side(side), int(units), middle(scenario.board), unit=unit, turn=int(turn or 0))
    label = unit_count(drop.units)
    label = joined(label, phrase("on turn {turn}", turn=drop.turn)) if turn else label
    return Choice(key, with_side(drop.side, label), partial(with_more, paradrops=[drop]), slot=turn or "")


def _dropped_for_orders(scenario: Scenario) -> Scenario:
    drops = (
        replace(drop, for_orders=True) if drop.turn or drop.by_day else drop
        for drop in scenario.rules.paradrops
    )
    return with_rules(scenario, paradrops=tuple(drops))


def _reinforcement(
    scenario: Scenario, key: str, side: str, count: str, arm: str | None, by: str | None, when: str | None
) -> Choice | None:
    if scenario.rules.reinforcements:
        return None
    unit, moment = Recruit(UnitType(arm or "infantry")), int(when or _USUAL_TURN)
    wave = Reinforcement(Side(side), (unit,) * int(count), turn=moment)
    time = phrase("on turn {turn}", turn=moment)
    if by == "m":
        wave, time = replace(wave, turn=1, medals=moment), counted("at {n} medal", "at {n} medals", moment)
    label = phrase("{n} × {unit}, {time}", n=int(count), unit=UNITS[unit.type].name, time=time)
    change = partial(with_more, reinforcements=[wave])
    return Choice(key, with_side(wave.side, label), change, slot=f"{side}.{unit.type}.{time}")


def _breakthrough(scenario: Scenario, key: str, side: str, count: str) -> Choice:
    armor = ArmorBreakthrough(Side(side), (Recruit(UnitType.ARMOR),) * int(count))
    change = partial(changes.with_breakthrough, armor=armor)
    return Choice(key, with_side(armor.side, unit_count(int(count))), change, slot=side)


def _airlift(scenario: Scenario, side: Side) -> Scenario:
    """The planes land on the middle of the airfield."""
    runway = hexes_of(scenario.map, Terrain.AIRFIELD)
    if not runway or scenario.rules.airlifts:
        return scenario
    return with_rules(scenario, airlifts=(Post(side, runway[len(runway) // 2]),))


def _held_back(scenario: Scenario, key: str, side: str, which: str, by: str, when: str) -> Choice:
    def chosen(unit: Placement) -> bool:
        named = unit.at in battle_stars(scenario) if which == "stars" else UNITS[unit.type].arm == which
        return unit.side == side and named

    release = Release(turn=int(when)) if by == "t" else Release(medals=int(when))
    who = phrase("the marked units") if which == "stars" else ARM_NAMES[Arm(which)]
    change = partial(with_units, chosen=chosen, frozen=release)
    return Choice(key, with_side(Side(side), joined(who, until(release))), change, slot=f"{side}.{which}")


def _usual_holds(scenario: Scenario) -> Iterator[str]:
    for which in ("stars", "armor"):
        yield from _for_sides(*(f"{which}.{when}" for when in ("t2", "t3", "t4", "m1", "m2", "m3")))(scenario)


SWITCHES = (
    for_topic(
        "paradrop",
        Topic.PARADROPS,
        Keyed(rf"{SIDE}\.{COUNT}(?:\.t{COUNT})?", _paradrop, _for_sides(2, 3, 4, 6)),
    ),
    Switch(
        "drop-orders",
        phrase("Later drops cost an order for each unit"),
        "X-SCN-14",
        just(_dropped_for_orders),
    ),
    for_topic(
        "reinforce",
        Topic.REINFORCEMENTS,
        Keyed(rf"{SIDE}\.{COUNT}(?:\.{CLASS}\.{_WHEN})?", _reinforcement, _for_sides(1, 2, 3)),
    ),
    for_topic("airlift", Topic.AIRLIFTS, for_a_side(_airlift)),
    for_topic(
        "armor-break",
        Topic.ARMOR_BREAKTHROUGH,
        Keyed(rf"{SIDE}\.{COUNT}", _breakthrough, _for_sides(1, 2, 3, 4)),
    ),
    for_topic(
        "wait",
        Topic.FROZEN,
        Keyed(rf"{SIDE}\.(stars|infantry|armor|artillery)\.{_WHEN}", _held_back, _usual_holds),
    ),
)
