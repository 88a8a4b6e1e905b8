"""Whether a unit would have anything to do where an order or a move leaves it."""

from core.engine.decision import Option
from core.m44.board import Hex
from core.m44.combat import targeting
from core.m44.effects import EFFECTS
from core.m44.movement import trains
from core.m44.previews import MovePreview, OrderPreview
from core.m44.specials import resupply
from core.m44.state import Command, Phase, State
from core.m44.turn.move_options import is_idle
from core.m44.turn.orders import order_for
from core.m44.units import Unit


def has_target(state: State, seat: str, option: Option) -> bool:
    """For a listed `/order` or `/move`: an enemy to attack from there, or a friend to resupply."""
    preview = option.preview
    assert isinstance(preview, MovePreview | OrderPreview)
    command, unit = state.command(seat), state.named(option.action.args[0])
    if isinstance(preview, MovePreview):
        attacks = preview.may_battle and _attacks(state, _stance_after(state, command, unit, preview))
        return attacks or _serves_after(state, command, unit, preview.path[-1])
    order = order_for(state, command, unit)
    assert order
    attacks = preview.may_battle and _attacks(
        state, targeting.stance_of(state, unit, order, EFFECTS[command.effect])
    )
    return attacks or bool(resupply.options(state, command, unit, order))


def _attacks(state: State, stance: targeting.Stance) -> bool:
    return any(targeting.targets(state, stance, state.enemy_hexes(stance.unit.side)))


def _stance_after(state: State, command: Command, unit: Unit, move: MovePreview) -> targeting.Stance:
    origin = move.path[-1]
    if unit.car is not None:
        train = unit
        for to in move.path:
            train = trains.rolled(state.field, train, to)
        origin = train.guns
    assert unit.kind.weapon
    screens = {*targeting.screens(state)}.difference(unit.hexes)
    # The only move after which a unit battles once the battles have begun is that of an overrun (X-DES-1).
    overrun = command.phase is Phase.BATTLES
    return targeting.Stance(
        unit, origin, unit.kind.weapon, screens, EFFECTS[command.effect], move.close_only, overrun
    )


def _serves_after(state: State, command: Command, unit: Unit, to: Hex) -> bool:
    if not (resupply.supplies(state, unit) and resupply.receivers(state, unit, to)):
        return False
    order = order_for(state, command, unit)
    assert order
    return not (order.moved or command.phase is Phase.BATTLES or is_idle(state, unit, order))
