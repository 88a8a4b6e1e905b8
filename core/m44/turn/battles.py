"""Step 4: battles, and what takes their place."""

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.m44.actions import BATTLE, RESUPPLY, Deed, deed
from core.m44.battle_restrictions import Restriction
from core.m44.board import Hex
from core.m44.combat import targeting
from core.m44.combat.advance import battle, battle_options
from core.m44.effects import EFFECTS
from core.m44.referee import Referee
from core.m44.specials import resupply
from core.m44.specials.unit_actions import UNIT_ACTIONS, has_unit_actions, must_clear_mines
from core.m44.state import Command, Order, Phase, State
from core.m44.turn.orders import close_orders
from core.m44.units import Unit


def entitlement_restriction(state: State, command: Command, unit: Unit, order: Order) -> Restriction | None:
    """Why an ordered unit is not entitled to battle (M-BAT-1, M-BAT-2, M-CARD-12, T-RES-13)."""
    effect = EFFECTS[command.effect]
    if bar := targeting.unfit(state, unit, unit.at) or order.bar:
        return bar
    if effect.digs_in:
        return Restriction.DUG_IN
    if unit.id in state.resupplied:
        return Restriction.RESUPPLIED
    if order.busy:
        return Restriction.BUSY
    if order.battles and (order.battles >= effect.battles or command.acting != unit.id):
        return Restriction.BATTLED
    return None


def battle_restriction(state: State, command: Command, unit: Unit, order: Order) -> Restriction | None:
    return entitlement_restriction(state, command, unit, order) or (
        Restriction.ON_MINES if must_clear_mines(state, unit) else None
    )


def options(state: State, command: Command, unit: Unit, order: Order, enemies: list[Hex]) -> list[Option]:
    listed = resupply.options(state, command, unit, order)
    if entitlement_restriction(state, command, unit, order):
        return listed
    name = state.board.names[unit.at]
    if must_clear_mines(state, unit):
        return [deed(Deed.CLEAR_MINES, name, unit.at)]
    listed += battle_options(state, targeting.stance_of(state, unit, order, EFFECTS[command.effect]), enemies)
    if has_unit_actions(state, unit):
        listed += [
            deed(what, name, unit.at, commits=unit_action.rolls)
            for what, unit_action in UNIT_ACTIONS.items()
            if unit_action.possible(state, unit)
        ]
    return listed


def apply(referee: Referee, command: Command, action: Action) -> None:
    """The first of these ends orders and movement (M-TRN-3)."""
    state = referee.state
    close_orders(referee, command, Phase.BATTLES)
    unit = state.named(action.args[0])
    command.acting = unit.id
    if action.verb == BATTLE:
        battle(referee, unit, state.board.by_name[action.args[1]])
    elif action.verb == RESUPPLY:
        resupply.resupply(referee, unit, state.named(action.args[1]), int(action.args[2]))
    else:
        state.orders[unit.id] = replace(state.orders[unit.id], busy=True)
        UNIT_ACTIONS[Deed(action.args[1])].perform(referee, unit)
