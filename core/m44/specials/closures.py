"""Ground that is impassable to one side, or to some classes (X-SCN-15)."""

from functools import lru_cache

from core.m44.board import Hex
from core.m44.sides import Side
from core.m44.special_rules import Closure
from core.m44.state import State
from core.m44.unit_kinds import UNITS, Arm, UnitType

_NONE: frozenset[Hex] = frozenset()


def closed_hexes(state: State, side: Side, unit_type: UnitType) -> frozenset[Hex]:
    """Those that such a unit may not enter, in any way. It may leave one that it starts on."""
    closures = state.scenario.rules.impassable
    return _closed(closures, side, unit_type) if closures else _NONE


@lru_cache(maxsize=256)
def _closed(closures: tuple[Closure, ...], side: Side, unit_type: UnitType) -> frozenset[Hex]:
    # Trucks keep out of what is closed to armor, as with terrain (T-TER-2).
    arms = {UNITS[unit_type].arm, Arm.ARMOR} if unit_type is UnitType.TRUCK else {UNITS[unit_type].arm}
    return frozenset(
        at
        for closure in closures
        if closure.side in (side, None) and (not closure.classes or arms.intersection(closure.classes))
        for at in closure.hexes
    )
