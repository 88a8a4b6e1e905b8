"""The chain of command, and the limits on commands (F-CMD-1, F-CMD-3, F-CMD-4)."""

from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.charts.orders import OrderKind
from core.fof.charts.readings import save_limit, spend_limit
from core.fof.charts.units import Rank
from core.fof.command.communication import why_out_of_touch
from core.fof.seats import seat_for
from core.fof.state import State
from core.fof.steps import Impulse
from core.fof.units.unit import Unit

FIRE_CONTROL = (OrderKind.CEASE_FIRE, OrderKind.SHIFT_FIRE)
# These can reach a unit that an ordinary order cannot.
FAR_REACHING = (*FIRE_CONTROL, OrderKind.UNPIN)


def headquarters(state: State) -> list[Unit]:
    """Every HQ and staff unit, highest first."""
    return sorted((unit for unit in state.units if unit.rank), key=lambda unit: (-unit.rank, unit.platoon))


def why_not_command(state: State, hq: Unit, unit: Unit, kind: OrderKind | None = None) -> Refused | None:
    """Why an HQ cannot give a unit that kind of order, or an ordinary one."""
    if hq is unit:
        return None
    if hq.flipped:
        return Refused(phrase("{hq} is on its fire-team side, and orders only itself.", hq=hq.tag), "F-CMD-4")
    below = unit.rank < hq.rank and (hq.rank > Rank.PLATOON or unit.platoon == hq.platoon)
    if not (below or unit.team or kind in FIRE_CONTROL):
        return Refused(
            phrase("{unit} is not under the command of {hq}.", unit=unit.tag, hq=hq.tag), "F-CMD-1"
        )
    if unit in state.waiting_runners:
        return None
    return why_out_of_touch(state, hq, unit, to_unpin=kind is OrderKind.UNPIN)


def spendable(state: State, impulse: Impulse) -> int:
    limit = spend_limit(limited_visibility=state.limited_visibility)
    return max(0, min(impulse.commands, limit - impulse.spent))


def most_saved(state: State, hq: Unit | None) -> int:
    if hq is None or hq.rank is Rank.BATTALION:
        return 0
    return save_limit(hq.training, limited_visibility=state.limited_visibility)


def seat_of(state: State, impulse: Impulse) -> str:
    hq = state.unit(impulse.hq)
    return hq.seat if hq else seat_for(impulse.passed_to)
