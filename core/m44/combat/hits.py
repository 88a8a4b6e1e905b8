"""Which faces of the die hit which target."""

from functools import cache

from core.m44.dice import Die
from core.m44.unit_kinds import UNITS, Arm, UnitType, Weapon

_CLASS_FACES = {Arm.INFANTRY: Die.INFANTRY, Arm.ARMOR: Die.ARMOR}


def class_face(arm: Arm) -> Die | None:
    return _CLASS_FACES.get(arm)


@cache
def hitting_faces(target: UnitType, *, stars: bool = False, fog: bool = False) -> frozenset[Die]:
    """M-BAT-8, T-TGT-2, T-SNI-4, X-FOG-1."""
    faces = {Die.GRENADE, Die.STAR} if stars else {Die.GRENADE}
    own = class_face(UNITS[target].arm)
    if own and not fog and target is not UnitType.SNIPER:
        faces.add(own)
    return frozenset(faces)


@cache
def stars_hit(attacker: UnitType, weapon: Weapon, target: UnitType) -> bool:
    """T-OPEN-25, X-UNI-10."""
    return (
        UNITS[target].arm in weapon.star_hits
        or (target is UnitType.TRUCK and weapon.star_hits_trucks)
        or (target is UnitType.TANK_DESTROYER and UNITS[attacker].arm is not Arm.INFANTRY)
    )
