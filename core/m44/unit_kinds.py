"""Every kind of unit as a row of data."""

from dataclasses import dataclass, replace
from enum import StrEnum

from core.engine.phrase import Phrase, phrase
from core.m44.sides import Nation


class Arm(StrEnum):
    """A unit's class, which is what cards, dice and cover go by (M-UNI-11)."""

    INFANTRY = "infantry"
    ARMOR = "armor"
    ARTILLERY = "artillery"
    TRAIN = "train"
    SHIP = "ship"
    AIRPLANE = "airplane"


class Mobility(StrEnum):
    """How a unit gets about, which is what terrain bars or stops."""

    FOOT = "foot"
    ARMOR = "armor"
    ARTILLERY = "artillery"
    TRUCK = "truck"
    RAIL = "rail"
    SEA = "sea"
    NONE = "none"


class UnitType(StrEnum):
    INFANTRY = "infantry"
    ARMOR = "armor"
    ARTILLERY = "artillery"
    SPECIAL_FORCES = "special-forces"
    ELITE_ARMOR = "elite-armor"
    RESISTANCE = "resistance"
    TRUCK = "truck"
    CAVALRY = "cavalry"
    SNIPER = "sniper"
    AIRPLANE = "airplane"
    SUPPLY_TRAIN = "supply-train"
    ARMORED_TRAIN = "armored-train"
    ENGINEERS = "engineers"
    SKI_TROOPS = "ski-troops"
    BIG_GUNS = "big-guns"
    MOBILE_ARTILLERY = "mobile-artillery"
    HEAVY_ANTI_TANK = "heavy-anti-tank"
    FLAME_TANK = "flame-tank"
    TIGER = "tiger"
    DESTROYER = "destroyer"
    HALF_TRACK = "half-track"
    TANK_DESTROYER = "tank-destroyer"
    SLOW_ARMOR = "slow-armor"
    SLOW_ELITE_ARMOR = "slow-elite-armor"
    EARLY_ANTI_TANK = "early-anti-tank"
    EARLY_MORTAR = "early-mortar"
    EARLY_MACHINE_GUN = "early-machine-gun"
    ANTI_TANK = "anti-tank"
    MORTAR = "mortar"
    MACHINE_GUN = "machine-gun"


ARM_NAMES = {
    Arm.INFANTRY: phrase("infantry"),
    Arm.ARMOR: phrase("armor"),
    Arm.ARTILLERY: phrase("artillery"),
    Arm.TRAIN: phrase("train"),
    Arm.SHIP: phrase("ship"),
    Arm.AIRPLANE: phrase("airplane"),
}


@dataclass(frozen=True, slots=True, eq=False)
class Weapon:
    """How a unit fires."""

    # Dice at range 1, 2, 3...
    dice: tuple[int, ...]
    # The class whose terrain reductions it suffers.
    fires_as: Arm
    needs_sight: bool = True
    ignores_cover: bool = False
    # In close assault, the most dice that the target's hex takes away.
    assault_cover_limit: int | None = None
    ignores_town: bool = False
    star_hits: frozenset[Arm] = frozenset()
    star_hits_trucks: bool = False
    # The classes that it may aim at; None is all.
    targets: frozenset[Arm] | None = None
    # A hit marks the target for an extra die later (X-UNI-14).
    zeroes_in: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class UnitKind:
    name: Phrase
    rule: str
    arm: Arm
    mobility: Mobility
    # For trains and ships, the hits that they take.
    figures: int
    move_and_battle: int
    move: int
    weapon: Weapon | None
    # What the numbers do not say.
    note: Phrase | None = None
    # Used instead of `weapon` in a turn in which it has not moved.
    emplaced: Weapon | None = None
    road_bonus: int = 1
    takes_ground: bool = False
    overruns: bool = False
    battles_on_entry: bool = False
    # The most hexes that it may retreat for each flag.
    retreat: int = 1
    ignores_flag: bool = False
    medals: int = 1
    # It resupplies, and its figures are tallied for medals three at a time.
    supplies: bool = False

    @property
    def dice(self) -> tuple[int, ...]:
        return self.weapon.dice if self.weapon else ()


_FOOT_TARGETS = frozenset({Arm.INFANTRY})
_ARMOR_TARGETS = frozenset({Arm.ARMOR})

_RIFLES = Weapon((3, 2, 1), Arm.INFANTRY)
_CANNON = Weapon((3, 3, 3), Arm.ARMOR)
_GUNS = Weapon((3, 3, 2, 2, 1, 1), Arm.ARTILLERY, needs_sight=False)
_BIG_GUNS = replace(_GUNS, dice=(3, 3, 2, 2, 1, 1, 1, 1), zeroes_in=True)
_MORTAR = replace(_RIFLES, needs_sight=False, ignores_cover=True)
_MACHINE_GUN = replace(_RIFLES, star_hits=_FOOT_TARGETS)
_HUNTER = Weapon((2, 2, 2, 2), Arm.ARMOR, star_hits=_ARMOR_TARGETS, star_hits_trucks=True)

_INFANTRY = UnitKind(
    phrase("infantry"), "M-UNI-1", Arm.INFANTRY, Mobility.FOOT, 4, 1, 2, _RIFLES, takes_ground=True
)
_ARMOR = UnitKind(
    phrase("armor"), "M-UNI-2", Arm.ARMOR, Mobility.ARMOR, 3, 3, 3, _CANNON, takes_ground=True, overruns=True
)
_ARTILLERY = UnitKind(phrase("artillery"), "M-UNI-3", Arm.ARTILLERY, Mobility.ARTILLERY, 2, 0, 1, _GUNS)
_TRAIN = UnitKind(
    phrase("train"), "T-TRN-1", Arm.TRAIN, Mobility.RAIL, 4, 3, 3, None, road_bonus=0, ignores_flag=True
)
_LATE_WEAPON = replace(_INFANTRY, takes_ground=False)
_EARLY_WEAPON = replace(_LATE_WEAPON, move_and_battle=0)

UNITS: dict[UnitType, UnitKind] = {
    UnitType.INFANTRY: _INFANTRY,
    UnitType.ARMOR: _ARMOR,
    UnitType.ARTILLERY: replace(
        _ARTILLERY, note=phrase("It needs no line of sight, and the target's terrain takes away no dice.")
    ),
    UnitType.SPECIAL_FORCES: replace(
        _INFANTRY, name=phrase("special forces"), rule="M-UNI-4", move_and_battle=2
    ),
    UnitType.ELITE_ARMOR: replace(_ARMOR, name=phrase("elite armor"), rule="M-UNI-5", figures=4),
    UnitType.RESISTANCE: replace(
        _INFANTRY,
        name=phrase("French Resistance"),
        rule="M-UNI-6",
        figures=3,
        battles_on_entry=True,
        retreat=3,
        note=phrase(
            "It may battle on entering a forest, town or the like, and retreat up to 3 hexes a flag."
        ),
    ),
    UnitType.TRUCK: UnitKind(
        phrase("supply trucks"),
        "T-UNI-1",
        Arm.INFANTRY,
        Mobility.TRUCK,
        figures=1,
        move_and_battle=2,
        move=2,
        weapon=None,
        road_bonus=2,
        medals=0,
        supplies=True,
        note=phrase(
            "Trucks never battle: they give their figures, one for one, to weakened neighbours. "
            "They are hit as infantry, and every third figure destroyed is a medal."
        ),
    ),
    UnitType.CAVALRY: replace(
        _INFANTRY,
        name=phrase("cavalry"),
        rule="T-CAV-1",
        move_and_battle=3,
        move=3,
        weapon=replace(_RIFLES, dice=(2, 1)),
        overruns=True,
    ),
    UnitType.SNIPER: replace(
        _INFANTRY,
        name=phrase("sniper"),
        rule="T-SNI-1",
        figures=1,
        move_and_battle=2,
        weapon=Weapon(
            (1, 1, 1, 1, 1),
            Arm.INFANTRY,
            ignores_cover=True,
            star_hits=frozenset({Arm.INFANTRY, Arm.ARTILLERY}),
            targets=frozenset({Arm.INFANTRY, Arm.ARTILLERY}),
        ),
        battles_on_entry=True,
        retreat=3,
        medals=0,
        note=phrase(
            "It fires only at infantry and artillery, ignores cover and also hits on stars. "
            "Infantry faces miss it, and it is worth no medal."
        ),
    ),
    UnitType.AIRPLANE: UnitKind(
        phrase("airplane"),
        "T-AIR-1",
        Arm.AIRPLANE,
        Mobility.NONE,
        figures=1,
        move_and_battle=0,
        move=0,
        weapon=None,
        road_bonus=0,
        note=phrase(
            "It stays on the ground and is never ordered. Only grenades hit it, and it ignores flags."
        ),
    ),
    UnitType.SUPPLY_TRAIN: replace(
        _TRAIN,
        name=phrase("supply train"),
        rule="T-TRN-6",
        note=phrase("It follows the track and unloads its passengers at a station. Only grenades hit it."),
    ),
    UnitType.ARMORED_TRAIN: replace(
        _TRAIN,
        name=phrase("armored train"),
        rule="T-TRN-7",
        weapon=_GUNS,
        note=phrase("It follows the track and fires from its car as artillery. Only grenades hit it."),
    ),
    UnitType.ENGINEERS: replace(
        _INFANTRY,
        name=phrase("combat engineers"),
        rule="X-UNI-1",
        weapon=replace(_RIFLES, assault_cover_limit=0),
        note=phrase("They ignore cover in close assault, and clear wire, road blocks and minefields."),
    ),
    UnitType.SKI_TROOPS: replace(
        _INFANTRY,
        name=phrase("ski troops"),
        rule="X-UNI-2",
        figures=3,
        move_and_battle=3,
        move=3,
        weapon=replace(_RIFLES, dice=(3, 2)),
        battles_on_entry=True,
        retreat=3,
        note=phrase(
            "They may battle on entering a forest, town or the like, and retreat up to 3 hexes a flag."
        ),
    ),
    UnitType.BIG_GUNS: replace(
        _ARTILLERY,
        name=phrase("big guns"),
        rule="X-UNI-3",
        weapon=_BIG_GUNS,
        note=phrase("Once they hit a unit, they roll 1 more die at it until either moves."),
    ),
    UnitType.MOBILE_ARTILLERY: replace(
        _ARTILLERY, name=phrase("mobile artillery"), rule="X-UNI-4", move_and_battle=1, move=2
    ),
    UnitType.HEAVY_ANTI_TANK: replace(
        _ARTILLERY,
        name=phrase("heavy anti-tank guns"),
        rule="X-UNI-5",
        weapon=replace(_HUNTER, fires_as=Arm.ARTILLERY),
        note=phrase("They need line of sight. Their stars hit armor and trucks."),
    ),
    UnitType.FLAME_TANK: replace(
        _ARMOR,
        name=phrase("flame tanks"),
        rule="X-UNI-6",
        weapon=replace(_CANNON, assault_cover_limit=1),
        note=phrase("In close assault, the target's cover takes away 1 die at most."),
    ),
    UnitType.TIGER: replace(
        _ARMOR,
        name=phrase("Tiger"),
        rule="X-UNI-7",
        figures=1,
        note=phrase("Hits on it are rolled again, and only a grenade then destroys it."),
    ),
    UnitType.DESTROYER: UnitKind(
        phrase("destroyer"),
        "X-UNI-8",
        Arm.SHIP,
        Mobility.SEA,
        figures=3,
        move_and_battle=2,
        move=2,
        weapon=_BIG_GUNS,
        road_bonus=0,
        ignores_flag=True,
        note=phrase("It keeps to deep water and fires as big guns. Only grenades hit it."),
    ),
    UnitType.HALF_TRACK: replace(
        _ARMOR,
        name=phrase("half-tracks"),
        rule="X-UNI-9",
        figures=1,
        move_and_battle=2,
        move=2,
        weapon=replace(_CANNON, dice=(2, 2)),
        overruns=False,
        medals=0,
        supplies=True,
        note=phrase("They may resupply instead of battling. Every third figure destroyed is a medal."),
    ),
    UnitType.TANK_DESTROYER: replace(
        _ARMOR,
        name=phrase("tank destroyers"),
        rule="X-UNI-10",
        move_and_battle=2,
        move=2,
        weapon=_HUNTER,
        emplaced=replace(_HUNTER, ignores_cover=True, ignores_town=True),
        overruns=False,
        retreat=2,
        note=phrase(
            "Their stars hit armor and trucks, and they ignore cover if they did not move. "
            "Stars from any unit but infantry hit them."
        ),
    ),
    UnitType.SLOW_ARMOR: replace(
        _ARMOR, name=phrase("slow armor"), rule="X-UNI-11", move_and_battle=2, move=2
    ),
    UnitType.SLOW_ELITE_ARMOR: replace(
        _ARMOR, name=phrase("slow elite armor"), rule="X-UNI-11", figures=4, move_and_battle=2, move=2
    ),
    UnitType.EARLY_ANTI_TANK: replace(
        _EARLY_WEAPON,
        name=phrase("early anti-tank gun"),
        rule="X-SWA-1",
        weapon=replace(_RIFLES, star_hits=_ARMOR_TARGETS),
        note=phrase("Its stars hit armor. It never battles after moving."),
    ),
    UnitType.EARLY_MORTAR: replace(
        _EARLY_WEAPON,
        name=phrase("early mortar"),
        rule="X-SWA-2",
        weapon=_MORTAR,
        note=phrase("It ignores line of sight and cover. It never battles after moving."),
    ),
    UnitType.EARLY_MACHINE_GUN: replace(
        _EARLY_WEAPON,
        name=phrase("early machine gun"),
        rule="X-SWA-3",
        weapon=_MACHINE_GUN,
        note=phrase("Its stars hit infantry. It never battles after moving."),
    ),
    UnitType.ANTI_TANK: replace(
        _LATE_WEAPON,
        name=phrase("anti-tank gun"),
        rule="X-SWA-4",
        emplaced=replace(_RIFLES, star_hits=_ARMOR_TARGETS, star_hits_trucks=True),
        note=phrase("If it did not move, its stars hit armor and trucks."),
    ),
    UnitType.MORTAR: replace(
        _LATE_WEAPON,
        name=phrase("mortar"),
        rule="X-SWA-5",
        emplaced=replace(_MORTAR, dice=(3, 2, 1, 1)),
        note=phrase("If it did not move, it reaches 4 hexes and ignores line of sight and cover."),
    ),
    UnitType.MACHINE_GUN: replace(
        _LATE_WEAPON,
        name=phrase("machine gun"),
        rule="X-SWA-6",
        emplaced=_MACHINE_GUN,
        note=phrase("If it did not move, its stars hit infantry."),
    ),
}


def usual_figures(unit_type: UnitType, nation: Nation | None = None) -> int:
    """The starting strength where a scenario gives none (M-SET-2, X-UNI-10)."""
    if unit_type is UnitType.TANK_DESTROYER and nation in (Nation.GERMAN, Nation.SOVIET):
        return 4
    return UNITS[unit_type].figures
