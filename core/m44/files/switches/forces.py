"""Switches that change the units, or bring new ones."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from core.engine.phrase import Phrase, counted, phrase
from core.m44.files import changes
from core.m44.files.changes import with_rules, with_units
from core.m44.files.editor.pieces import EARLY_WEAPONS
from core.m44.files.switches.prose import Clues
from core.m44.files.switches.switch import (
    Change,
    Choice,
    Choices,
    Switch,
    for_a_side,
    for_topic,
    hex_key,
    just,
    rule_on,
    with_side,
)
from core.m44.scenario import Placement, Scenario
from core.m44.sides import SIDES, Nation, Side
from core.m44.special_rules import ArmorBreakthrough, Paradrop, Post, Reinforcement
from core.m44.terrain import TERRAIN, Terrain
from core.m44.topics import Topic
from core.m44.unit_kinds import UNITS, Arm, Mobility, UnitType
from core.m44.units import Recruit

_MOST_LISTED = 20
_ALL = r"\ball\b|toutes|\balle\b|\btutt[ei]\b"
_ELITE = r"elite|special forces|forces speciales|spezialeinheit|forze speciali"
_UNITS = r"unit|figur|infant|einheit|fanteria"


def _each_of_side(
    chosen: Callable[[Placement], bool], usual: Side | None = None, **traits: object
) -> Choices:
    def change(scenario: Scenario, side: Side) -> Scenario:
        return with_units(scenario, lambda unit: unit.side is side and chosen(unit), **traits)

    return for_a_side(change, usual, or_both=True)


def _on_foot(unit: Placement) -> bool:
    return UNITS[unit.type].mobility is Mobility.FOOT


def _plain_infantry(unit: Placement) -> bool:
    return unit.type is UnitType.INFANTRY


def _boats(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
    if any(TERRAIN[tile.terrain].river for tile in scenario.map.tiles):
        yield from _each_of_side(_on_foot, Side.ALLIES, boats=True)(scenario, clues)


def _one_unit(chosen: Callable[[Placement], bool], *, several: bool, **traits: Any) -> Choices:
    """A battle star on a unit's hex is how the editor points it out."""

    def choices(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
        units = sorted(filter(chosen, scenario.units), key=lambda unit: unit.at not in scenario.markers)
        for unit in units[:_MOST_LISTED]:
            key = hex_key(scenario, unit.at)
            label = with_side(
                unit.side, phrase("{unit} on {hex}", unit=UNITS[unit.type].name, hex=key.upper())
            )
            change = partial(with_units, chosen=partial(_starts_with, unit), **traits)
            yield Choice(key, label, change, unit.at in scenario.markers, key if several else unit.side)

    return choices


def _starts_with(unit: Placement, other: Placement) -> bool:
    return unit.at == other.at


def _weapons(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
    def swapped(now: Scenario, types: dict[UnitType, UnitType]) -> Scenario:
        return replace(
            now, units=tuple(replace(unit, type=types.get(unit.type, unit.type)) for unit in now.units)
        )

    late = {early: late for late, early in EARLY_WEAPONS.items()}
    yield Choice(
        "early", phrase("Early war"), partial(swapped, types=EARLY_WEAPONS), clues.say("early|debut")
    )
    yield Choice("late", phrase("Late war"), partial(swapped, types=late), clues.say("late|fin de"))


def _trains_of(scenario: Scenario, side: Side) -> Scenario:
    """A side's only unit stays its own."""
    given = with_units(scenario, lambda unit: UNITS[unit.type].arm is Arm.TRAIN, side=side)
    return given if {unit.side for unit in given.units} == set(SIDES) else scenario


def _armored(scenario: Scenario) -> Scenario:
    supply = UnitType.SUPPLY_TRAIN
    return with_units(scenario, lambda unit: unit.type is supply, type=UnitType.ARMORED_TRAIN, passengers=())


def _counts(
    usual: tuple[int, ...], label: Callable[[int], Phrase], change: Callable[[Side, int, Clues], Change]
) -> Choices:
    """A side and a number of units: one of the usual numbers, or the one that the prose gives."""

    def choices(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
        named = clues.number(_UNITS)
        for side in SIDES:
            for units in sorted({*usual, named} & {*range(1, 13)} if named else usual):
                likely = clues.side(scenario.bottom) is side and units == named
                yield Choice(
                    f"{side}.{units}", with_side(side, label(units)), change(side, units, clues), likely
                )

    return choices


def _paradrop(side: Side, units: int, clues: Clues) -> Change:
    unit = Recruit(UnitType.SPECIAL_FORCES if clues.say(_ELITE) else UnitType.INFANTRY)

    def change(scenario: Scenario) -> Scenario:
        drop = Paradrop(side, units, changes.middle(scenario.board), unit=unit)
        return with_rules(scenario, paradrops=scenario.rules.paradrops or (drop,))

    return change


def _reinforced(side: Side, units: int, clues: Clues) -> Change:
    arrival = Reinforcement(side, (Recruit(),) * units, turn=3)
    return lambda scenario: with_rules(scenario, reinforcements=scenario.rules.reinforcements or (arrival,))


def _breaking_through(side: Side, units: int, clues: Clues) -> Change:
    armor = ArmorBreakthrough(side, (Recruit(UnitType.ARMOR),) * units)
    return lambda scenario: with_rules(
        scenario, armor_breakthrough=scenario.rules.armor_breakthrough or armor
    )


def _airlift(scenario: Scenario, side: Side) -> Scenario:
    """The planes land on the middle of the airfield."""
    runway = [tile.at for tile in scenario.map.tiles if tile.terrain is Terrain.AIRFIELD]
    if not runway or scenario.rules.airlifts:
        return scenario
    return with_rules(scenario, airlifts=(Post(side, runway[len(runway) // 2]),))


def _unit_count(units: int) -> Phrase:
    return counted("{n} unit", "{n} units", units)


SWITCHES = (
    for_topic(
        "paradrop",
        Topic.PARADROPS,
        (
            r"para-?drop|air ?drop|parachutage|largue|absprung"
            r"|fallschirm.*(fallen|abwerf)|aviolancio|lancio.*paracadut|drop.*figures",
        ),
        _counts((2, 3, 4, 6), _unit_count, _paradrop),
    ),
    for_topic(
        "reinforce",
        Topic.REINFORCEMENTS,
        (r"reinforcement|renfort|verstarkung|rinforz",),
        _counts(
            (1, 2, 3),
            lambda n: counted("{n} infantry unit on turn 3", "{n} infantry units on turn 3", n),
            _reinforced,
        ),
    ),
    for_topic(
        "airlift",
        Topic.AIRLIFTS,
        (r"reinforcement|renfort|verstarkung|rinforz", r"airfield|aerodrom|flugplatz|aeroporto"),
        for_a_side(_airlift),
    ),
    for_topic(
        "armor-break",
        Topic.ARMOR_BREAKTHROUGH,
        (r"armou?r breakthrough|percee (de |des )?blinde|panzerdurchbruch|sfondamento corazzato",),
        _counts((1, 2, 3, 4), _unit_count, _breaking_through),
    ),
    Switch(
        "elite",
        phrase("All infantry are special forces"),
        "M-UNI-4",
        (_ELITE, _ALL, r"infant|fanteria"),
        _each_of_side(_plain_infantry, type=UnitType.SPECIAL_FORCES),
    ),
    Switch(
        "resistance",
        phrase("All Allied infantry are French Resistance"),
        "M-UNI-6",
        (r"resistan|resistenza|partisan|partigian", _ALL),
        just(
            lambda scenario: with_units(
                scenario,
                lambda unit: (
                    unit.side is Side.ALLIES
                    and unit.type in (UnitType.INFANTRY, UnitType.SPECIAL_FORCES)
                    and unit.losses < UNITS[UnitType.RESISTANCE].figures
                ),
                type=UnitType.RESISTANCE,
            )
        ),
    ),
    Switch(
        "weapons",
        phrase("Period of the special weapons"),
        "X-SWA-7",
        (r"(early|late)[ -]war|(debut|fin) de (la )?guerre",),
        _weapons,
    ),
    for_topic(
        "boats",
        Topic.BOATS,
        (r"\bboats?\b|\brafts?\b|canot|radeau|\bboote|schlauchboot|barche|zatter",),
        _boats,
    ),
    for_topic(
        "leader",
        Topic.LEADER,
        (r"heroic leader|(chef|leader|commandant) heroique|heldenhaft|(comandante|leader) eroico",),
        _one_unit(_on_foot, several=False, leader=True),
    ),
    for_topic(
        "camouflage",
        Topic.CAMOUFLAGE,
        (r"camoufl|tarnung|getarnt|mimetiz",),
        _each_of_side(lambda unit: UNITS[unit.type].weapon is not None, camouflaged=True),
    ),
    Switch(
        "steadfast",
        phrase("Units that may ignore one flag"),
        "X-UNI-12",
        (r"battle star|etoile|gefechtsstern|stella", r"ignor", r"flag|drapeau|fahne|bandier"),
        _one_unit(lambda unit: True, several=True, steadfast=True),
    ),
    Switch(
        "train-side",
        phrase("Whose train it is"),
        "T-TRN-1",
        (r"\btrain\b|\bzug\b|\btreno",),
        for_a_side(_trains_of),
    ),
    Switch(
        "armored",
        phrase("The train is armored"),
        "T-TRN-7",
        (r"armou?red train|train blinde|panzerzug|treno (blindato|corazzato)",),
        just(_armored),
    ),
    for_topic(
        "no-resupply",
        Topic.NO_RESUPPLY,
        (r"re-?supply|ravitaill|nachschub|soccorr|riforni", r"\b(not|no|cannot|pas|nicht|kein|non)\b"),
        just(
            rule_on(Topic.NO_RESUPPLY),
            lambda scenario: any(UNITS[unit.type].supplies for unit in scenario.units),
        ),
    ),
    for_topic(
        "japanese",
        Topic.JAPANESE,
        (
            r"imperial japanese|japanese imperial"
            r"|imperiale (japonaise|giapponese)|kaiserlich.{0,3} japanisch|banzai",
        ),
        just(lambda scenario: changes.with_nation(scenario, Side.AXIS, Nation.JAPANESE)),
    ),
    for_topic(
        "british", Topic.BRITISH, (r"commonwealth|stiff upper lip|\bbcf\b",), just(changes.with_british_rules)
    ),
    for_topic(
        "italian",
        Topic.ITALIAN,
        (r"italian royal army|armee royale italienne|koniglich.{0,3} italienisch|regio esercito",),
        just(changes.with_italian_rules),
    ),
)
