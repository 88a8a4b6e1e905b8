"""The units of a .m44 file, those that the editor lays as terrain included."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from core.engine.phrase import phrase
from core.m44.board import Hex, distance
from core.m44.files.editor import pieces
from core.m44.files.editor.hexagons import Hexagon, Piece
from core.m44.files.entries import Reading
from core.m44.files.map_queries import on_track, terrain_at
from core.m44.scenario import Map, Placement
from core.m44.sides import Nation, Side
from core.m44.terrain import GROUND_ARMS, Terrain
from core.m44.unit_kinds import UNITS, Arm, UnitType, usual_figures
from core.m44.units import Powers, Recruit

_NAME = re.compile(f"({'|'.join(pieces.KINDS)})({'|'.join(pieces.ARMIES)})")
_SLOWED = {UnitType.ARMOR: UnitType.SLOW_ARMOR, UnitType.ELITE_ARMOR: UnitType.SLOW_ELITE_ARMOR}
# X-SCN-11
ACE = Powers(dice_unmoved=1, flags=1)
_TRAITS: dict[str, dict[str, object]] = {
    "is_wittmann": {"powers": ACE},
    "wittmann": {"powers": ACE},
    "can_ignore_one_flag": {"steadfast": True},
    "german_2victank": {"medals": 2},
    "cannot_exit": {"may_exit": False},
}


@dataclass(frozen=True)
class Muster:
    """What the rest of the file says about its units."""

    ground: Map
    bottom: Side
    early_weapons: bool

    def recruit(self, piece: Piece, figures: int | None = None) -> tuple[Side, Recruit] | None:
        """None for a unit that is left out."""
        named = _NAME.fullmatch(piece.name)
        number = re.search("[0-9]{1,3}", piece.word("badge"))
        badge = int(number[0]) if number else None
        if named is None:
            piece.unknown()
            return None
        if named[1] == "veh" and badge == pieces.PATROL_CAR_BADGE:
            piece.entry.settle()
            piece.leave_out(phrase("Fieldpost has no rules for patrol cars."), "X-GEN-3")
            return None
        side, nation = pieces.ARMIES[named[2]]
        unit_type = _unit_type(piece.name, pieces.KINDS[named[1]], badge, figures)
        if self.early_weapons:
            unit_type = pieces.EARLY_WEAPONS.get(unit_type, unit_type)
        if badge == pieces.ITALIAN_BADGE:
            nation = Nation.ITALIAN
        elif unit_type is UnitType.TANK_DESTROYER and named[2] == "ger":
            nation = Nation.GERMAN
        return side, Recruit(unit_type, figures, nation)


def read_units(muster: Muster, hexagons: Sequence[Hexagon], reading: Reading) -> tuple[Placement, ...]:
    units: dict[Hex, Placement] = {}
    for hexagon in hexagons:
        with reading.part():
            if hexagon.unit and (unit := _placement(muster, hexagon.at, hexagon.unit)):
                units[hexagon.at] = unit
    laid = [(hexagon.at, piece) for hexagon in hexagons for piece in hexagon.laid]
    cars = {at: piece for at, piece in laid if piece.name == pieces.CAR}
    for at, piece in laid:
        with reading.part():
            if piece.name == pieces.LANDING_CRAFT:
                _embark(muster, units, at, piece)
            elif piece.name == pieces.DESTROYER:
                _launch(muster, units, at, piece)
            elif piece.name == pieces.LOCOMOTIVE:
                _couple(muster, units, at, piece, cars)
    for car in cars.values():
        car.leave_out(phrase("This railway car is not behind a locomotive on the track."), "T-TRN-1")
    return tuple(units[at] for at in sorted(units))


def _unit_type(name: str, kind: UnitType, badge: int | None, figures: int | None) -> UnitType:
    if badge in pieces.BADGES[kind]:
        return pieces.BADGES[kind][badge]
    if name == "tank2ger" and figures == 1:
        return UnitType.TIGER
    # On four figures the badge is only a French emblem.
    badged = kind is UnitType.SPECIAL_FORCES and badge == pieces.RESISTANCE_BADGE and figures != 4
    if badged or (name == "inf2us" and figures == 3 and badge is None):
        return UnitType.RESISTANCE
    return kind


def _placement(muster: Muster, at: Hex, piece: Piece) -> Placement | None:
    count = piece.entry["nbr_units"]
    found = muster.recruit(piece, count.number(-999, 999) if count else None)
    if found is None:
        return None
    side, recruit = found
    unit = Placement(at, side, recruit.type, recruit.figures, nation=recruit.nation)
    for trait in filter(None, (*piece.behaviors, piece.word("equipment"))):
        unit = _with_trait(unit, trait, piece)
    return replace(unit, figures=None) if _usual(unit) else unit


def _usual(unit: Placement) -> bool:
    """Trucks and half-tracks have no usual number, so theirs is always kept."""
    return unit.figures == usual_figures(unit.type, unit.nation) and not UNITS[unit.type].supplies


def _with_trait(unit: Placement, trait: str, piece: Piece) -> Placement:
    on_foot = UNITS[unit.type].arm is Arm.INFANTRY
    if trait in _TRAITS:
        return replace(unit, **_TRAITS[trait])
    if trait == "motorized" and unit.type is UnitType.SPECIAL_FORCES:
        return unit
    if trait in ("boat", "boats") and on_foot:
        return replace(unit, boats=True)
    if trait == "french_resistance" and on_foot and unit.type is not UnitType.TRUCK:
        return replace(unit, type=UnitType.RESISTANCE)
    if slowed := slow_type(trait, unit.type):
        return replace(unit, type=slowed)
    piece.unknown_trait(trait)
    return unit


def slow_type(trait: str, unit_type: UnitType) -> UnitType | None:
    """X-UNI-11. None unless the trait slows such a unit."""
    if trait == "elite_armor_move_two" and unit_type in _SLOWED:
        return UnitType.SLOW_ELITE_ARMOR
    return _SLOWED.get(unit_type) if trait == "armor_move_two" else None


def _embark(muster: Muster, units: dict[Hex, Placement], at: Hex, craft: Piece) -> None:
    unit = units.get(at)
    if unit and UNITS[unit.type].arm in GROUND_ARMS and terrain_at(muster.ground, at) is Terrain.OCEAN:
        units[at] = replace(unit, aboard=True)
    else:
        craft.leave_out(phrase("A landing craft starts on the ocean with a ground unit aboard."), "T-LC-1")


def _launch(muster: Muster, units: dict[Hex, Placement], at: Hex, ship: Piece) -> None:
    if at not in units and terrain_at(muster.ground, at) is Terrain.OCEAN:
        units[at] = Placement(at, muster.bottom, UnitType.DESTROYER)
    else:
        ship.leave_out(phrase("A destroyer needs an ocean hex to itself."), "X-UNI-16")


def _couple(
    muster: Muster, units: dict[Hex, Placement], at: Hex, engine: Piece, cars: dict[Hex, Piece]
) -> None:
    """Units drawn on a train ride in it, and artillery makes it an armored train."""
    if not on_track(muster.ground, at):
        engine.leave_out(phrase("A train starts on a railway."), "T-TRN-3")
        return
    car = next((near for near in cars if distance(at, near) == 1 and on_track(muster.ground, near)), None)
    if car is not None:
        del cars[car]
    riders = [units.pop(piece) for piece in (at, car) if piece is not None and piece in units]
    armored = any(UNITS[rider.type].arm is Arm.ARTILLERY for rider in riders)
    if armored and len(riders) > 1:
        engine.leave_out(phrase("An armored train carries no passengers."), "T-TRN-7")
    track = next((tile.rail for tile in muster.ground.tiles if tile.at == at), ())
    units[at] = Placement(
        at,
        riders[0].side if riders else muster.bottom,
        UnitType.ARMORED_TRAIN if armored else UnitType.SUPPLY_TRAIN,
        car=car,
        rear=engine.turn % 6 if car is None and engine.turn % 6 in track else None,
        passengers=() if armored else tuple(Recruit(each.type, each.figures, each.nation) for each in riders),
    )
