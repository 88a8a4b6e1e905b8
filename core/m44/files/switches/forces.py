"""Switches that change the units on the board."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from core.engine.phrase import phrase
from core.m44.files import changes
from core.m44.files.changes import with_units
from core.m44.files.editor.pieces import EARLY_WEAPONS
from core.m44.files.switches.labels import unit_label
from core.m44.files.switches.places import hex_key
from core.m44.files.switches.switch import (
    PLACE,
    Choice,
    Choices,
    Keyed,
    Switch,
    for_a_side,
    for_topic,
    just,
    plain_rule,
)
from core.m44.scenario import Placement, Scenario
from core.m44.sides import SIDES, Nation, Side
from core.m44.terrain import TERRAIN
from core.m44.topics import Topic
from core.m44.unit_kinds import UNITS, Arm, Mobility, UnitType
from core.m44.units import Powers

Chosen = Callable[[Placement], bool]
Alter = Callable[[Placement], Placement]

_FOOT = (UnitType.INFANTRY, UnitType.SPECIAL_FORCES)
_ARMOR = (UnitType.ARMOR, UnitType.ELITE_ARMOR)
# Kinds that a file may have only in its text, with the plain units that stand in for them.
STAND_INS: dict[UnitType, tuple[UnitType, ...]] = {
    UnitType.ENGINEERS: _FOOT,
    UnitType.SKI_TROOPS: _FOOT,
    UnitType.CAVALRY: _FOOT,
    UnitType.BIG_GUNS: (UnitType.ARTILLERY,),
    UnitType.MOBILE_ARTILLERY: (UnitType.ARTILLERY,),
    UnitType.HEAVY_ANTI_TANK: (UnitType.ARTILLERY,),
    UnitType.FLAME_TANK: _ARMOR,
    UnitType.TANK_DESTROYER: _ARMOR,
}


def _each_of_side(chosen: Chosen, **traits: object) -> Choices:
    def change(scenario: Scenario, side: Side) -> Scenario:
        return with_units(scenario, lambda unit: unit.side is side and chosen(unit), **traits)

    return for_a_side(change, or_both=True)


def _on_foot(unit: Placement) -> bool:
    return UNITS[unit.type].mobility is Mobility.FOOT


def _armed(unit: Placement) -> bool:
    return UNITS[unit.type].weapon is not None


def _altered(scenario: Scenario, unit: Placement, alter: Alter) -> Scenario:
    return replace(
        scenario, units=tuple(alter(each) if each.at == unit.at else each for each in scenario.units)
    )


def _one_unit(chosen: Chosen, alter: Alter, *, several: bool = True, listed: bool = True) -> Choices:
    """Those under a battle star come first, since that is how the editor points a unit out."""

    def choices(scenario: Scenario) -> Iterator[Choice]:
        for unit in sorted(filter(chosen, scenario.units), key=lambda unit: unit.at not in scenario.markers):
            key, change = hex_key(scenario, unit.at), partial(_altered, unit=unit, alter=alter)
            yield Choice(
                key, unit_label(scenario, unit), change, slot=key if several else unit.side, listed=listed
            )

    return choices


def _with(**traits: Any) -> Alter:
    return lambda unit: replace(unit, **traits)


def _able(**powers: Any) -> Alter:
    return lambda unit: replace(unit, powers=replace(unit.powers or Powers(), **powers))


def _side_or_unit(chosen: Chosen, **traits: Any) -> Choices:
    return lambda scenario: [
        *_each_of_side(chosen, **traits)(scenario),
        *_one_unit(chosen, _with(**traits), listed=False)(scenario),
    ]


def _boats(scenario: Scenario) -> Iterator[Choice]:
    if any(TERRAIN[tile.terrain].river for tile in scenario.map.tiles):
        yield from _side_or_unit(_on_foot, boats=True)(scenario)


def _kind(scenario: Scenario, key: str, name: str, where: str) -> Choice | None:
    kind = UnitType(name)
    unit = next((unit for unit in scenario.units if hex_key(scenario, unit.at) == where), None)
    if unit is None or unit.type not in STAND_INS[kind] or unit.losses:
        return None
    label = phrase("{unit}, as {kind}", unit=unit_label(scenario, unit), kind=UNITS[kind].name)
    return Choice(key, label, partial(_altered, unit=unit, alter=_with(type=kind)), slot=where)


def _usual_kinds(scenario: Scenario) -> Iterator[str]:
    for kind, plain in (
        (UnitType.ENGINEERS, UnitType.SPECIAL_FORCES),
        (UnitType.BIG_GUNS, UnitType.ARTILLERY),
    ):
        yield from (f"{kind}.{hex_key(scenario, unit.at)}" for unit in scenario.units if unit.type is plain)


def _weapons(scenario: Scenario) -> Iterator[Choice]:
    def swapped(now: Scenario, types: dict[UnitType, UnitType]) -> Scenario:
        return replace(
            now, units=tuple(replace(unit, type=types.get(unit.type, unit.type)) for unit in now.units)
        )

    late = {early: late for late, early in EARLY_WEAPONS.items()}
    yield Choice("early", phrase("Early war"), partial(swapped, types=EARLY_WEAPONS))
    yield Choice("late", phrase("Late war"), partial(swapped, types=late))


def _trains_of(scenario: Scenario, side: Side) -> Scenario:
    """A side's only unit stays its own."""
    given = with_units(scenario, lambda unit: UNITS[unit.type].arm is Arm.TRAIN, side=side)
    return given if {unit.side for unit in given.units} == set(SIDES) else scenario


def _armored(scenario: Scenario) -> Scenario:
    supply = UnitType.SUPPLY_TRAIN
    return with_units(scenario, lambda unit: unit.type is supply, type=UnitType.ARMORED_TRAIN, passengers=())


def _resistance(scenario: Scenario) -> Scenario:
    most_losses = UNITS[UnitType.RESISTANCE].figures - 1
    return with_units(
        scenario,
        lambda unit: unit.side is Side.ALLIES and unit.type in _FOOT and unit.losses <= most_losses,
        type=UnitType.RESISTANCE,
    )


SWITCHES = (
    Switch(
        "elite",
        phrase("All infantry are special forces"),
        "M-UNI-4",
        _each_of_side(lambda unit: unit.type is UnitType.INFANTRY, type=UnitType.SPECIAL_FORCES),
    ),
    Switch("resistance", phrase("All Allied infantry are French Resistance"), "M-UNI-6", just(_resistance)),
    Switch(
        "kind",
        phrase("Units of a special kind"),
        "X-GEN-1",
        Keyed(rf"({'|'.join(STAND_INS)})\.{PLACE}", _kind, _usual_kinds),
    ),
    Switch("weapons", phrase("Period of the special weapons"), "X-SWA-7", _weapons),
    for_topic("boats", Topic.BOATS, _boats),
    for_topic("leader", Topic.LEADER, _one_unit(_on_foot, _with(leader=True), several=False)),
    for_topic("camouflage", Topic.CAMOUFLAGE, _side_or_unit(_armed, camouflaged=True)),
    Switch(
        "steadfast",
        phrase("Units that may ignore one flag"),
        "X-UNI-12",
        _one_unit(bool, _with(steadfast=True)),
    ),
    Switch("extra-die", phrase("Units with one more die"), "X-SCN-11", _one_unit(_armed, _able(dice=1))),
    Switch(
        "still-die",
        phrase("Units with one more die if they have not moved"),
        "X-SCN-11",
        _one_unit(_armed, _able(dice_unmoved=1)),
    ),
    Switch(
        "sweeper", phrase("Units that clear mines"), "X-SCN-11", _one_unit(_on_foot, _able(clears_mines=True))
    ),
    Switch(
        "wading",
        phrase("Units that battle from the water"),
        "X-SCN-11",
        _one_unit(_armed, _able(battles_in_water=True)),
    ),
    Switch(
        "worthless",
        phrase("Units worth no medal"),
        "X-SCN-1",
        _one_unit(lambda unit: UNITS[unit.type].medals > 0, _with(medals=0)),
    ),
    Switch("train-side", phrase("Whose train it is"), "T-TRN-1", for_a_side(_trains_of)),
    Switch("armored", phrase("The train is armored"), "T-TRN-7", just(_armored)),
    plain_rule(
        "no-resupply",
        Topic.NO_RESUPPLY,
        lambda scenario: any(UNITS[unit.type].supplies for unit in scenario.units),
    ),
    for_topic(
        "japanese",
        Topic.JAPANESE,
        just(lambda scenario: changes.with_nation(scenario, Side.AXIS, Nation.JAPANESE)),
    ),
    for_topic("british", Topic.BRITISH, just(changes.with_british_rules)),
    for_topic("italian", Topic.ITALIAN, just(changes.with_italian_rules)),
)
