"""How far a unit goes under an order."""

from dataclasses import dataclass
from functools import cache

from core.m44.effects import Effect
from core.m44.specials.nations import is_japanese_infantry
from core.m44.state import State
from core.m44.unit_kinds import UNITS, Arm, Mobility, UnitType
from core.m44.units import Unit

_BLITZED_ARMOR = 2
_CHARGE = 2
# X-SCN-18
_WINTER_MOVE, _WINTER_ROAD_BONUS = 2, 1


@dataclass(frozen=True, slots=True, eq=False)
class Allowance:
    """Made once for each combination, so that it serves as the key of a cache."""

    arm: Arm
    mobility: Mobility
    move: int
    move_and_battle: int
    # How far it may move and still close assault (X-JAP-3).
    charge: int
    road_bonus: int
    battles_on_entry: bool
    unhindered: bool
    boats: bool
    # It came from off the board, so the hex that it is on was the first of its move (C-STG-5).
    entering: bool = False


_shared = cache(Allowance)


def allowance_of(state: State, unit: Unit, effect: Effect) -> Allowance:
    slowed = unit.side in state.scenario.rules.slow_armor
    return _allowance(
        unit.type, effect, slowed, is_snowbound(state, unit), unit.boats, is_japanese_infantry(unit)
    )


def is_snowbound(state: State, unit: Unit) -> bool:
    """Armor and vehicles in winter weather (X-SCN-18)."""
    return state.scenario.rules.winter_weather and unit.kind.mobility in (Mobility.ARMOR, Mobility.TRUCK)


@cache
def _allowance(
    unit_type: UnitType, effect: Effect, slowed: bool, snowbound: bool, boats: bool, charges: bool
) -> Allowance:
    kind = UNITS[unit_type]
    move = max(kind.move, effect.move)
    # No card lets a unit that must stand to fire do otherwise (M-CARD-11, X-SWA-7).
    stands = effect.fires_standing or not kind.move_and_battle
    move_and_battle = 0 if stands else max(kind.move_and_battle, effect.move_and_battle)
    if slowed and kind.arm is Arm.ARMOR:
        move = min(move, _BLITZED_ARMOR)
    return _shared(
        kind.arm,
        kind.mobility,
        min(move, _WINTER_MOVE) if snowbound else move,
        move_and_battle,
        _CHARGE if charges and not stands else 0,
        _WINTER_ROAD_BONUS if snowbound else kind.road_bonus,
        kind.battles_on_entry,
        effect.unhindered,
        boats,
    )
