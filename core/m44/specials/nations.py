"""Which units have their nation's rules."""

from core.engine.phrase import phrase
from core.m44.hands import shrink_hand
from core.m44.referee import Referee
from core.m44.sides import Nation, Side
from core.m44.state import State
from core.m44.terrain import GROUND_ARMS
from core.m44.unit_kinds import Arm, UnitType
from core.m44.units import Unit

_NOT_SOLDIERS = frozenset({UnitType.SNIPER, UnitType.TRUCK})

# X-ITA-3
HIGH_COMMAND_CARDS = 6
_HIGH_COMMAND_FLOOR = 3


def is_japanese_infantry(unit: Unit) -> bool:
    return unit.nation == "japanese" and unit.kind.arm is Arm.INFANTRY and unit.type not in _NOT_SOLDIERS


def is_italian(state: State, unit: Unit) -> bool:
    return state.scenario.rules.italian and unit.nation is Nation.ITALIAN and unit.kind.arm in GROUND_ARMS


def has_stiff_upper_lip(state: State, unit: Unit) -> bool:
    """X-BRI-1, X-BRI-3."""
    return (
        state.scenario.rules.british
        and unit.nation is Nation.BRITISH
        and unit.kind.arm in GROUND_ARMS
        and unit.type not in _NOT_SOLDIERS
    )


def extra_orders(state: State, side: Side) -> int:
    """X-USM-1, X-USM-2."""
    return int(state.scenario.rules.marines and side is Side.ALLIES)


def shake_high_command(referee: Referee, lost: Unit) -> None:
    """X-ITA-3, T-OPEN-27."""
    state = referee.state
    if (
        state.scenario.rules.italian_high_command
        and lost.side is Side.AXIS
        and lost.type is not UnitType.TRUCK
        and state.armies[Side.AXIS].hand_limit > _HIGH_COMMAND_FLOOR
    ):
        referee.note(phrase("The Italian high command loses a card."), "X-ITA-3")
        shrink_hand(referee, Side.AXIS)
