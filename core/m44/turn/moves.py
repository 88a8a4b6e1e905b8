"""Step 3: carrying out a move."""

from msgspec.structs import replace

from core.engine.phrase import phrase
from core.m44.battle_restrictions import Restriction
from core.m44.board import Hex
from core.m44.combat import targeting
from core.m44.effects import EFFECTS
from core.m44.movement.reach import exit_route, route_to
from core.m44.movement.routes import Route
from core.m44.movement.travel import halt, leave_board, travel
from core.m44.movement.vessels import is_landing_place
from core.m44.referee import Referee
from core.m44.specials import headquarters, mines, unit_actions
from core.m44.specials.arrivals import Unload
from core.m44.state import Command, Phase
from core.m44.terrain import Terrain
from core.m44.turn.orders import close_orders, ensure_ordered
from core.m44.turn_summary import Motion
from core.m44.units import Unit


def _set_out(referee: Referee, command: Command, unit: Unit, route: Route) -> bool:
    """Note the move in the unit's order. True for the second move of Behind Enemy Lines."""
    state = referee.state
    order = ensure_ordered(referee, command, unit)
    if again := order.moved or command.phase is Phase.BATTLES:
        close_orders(referee, command, Phase.BATTLES)
        state.orders[unit.id] = replace(order, moved=True, moved_again=True, bar=Restriction.BATTLED)
    else:
        state.orders[unit.id] = replace(
            order, moved=True, stopped=route.stopped, bar=order.bar or route.bar, close_only=route.close_only
        )
        if route.ice or headquarters.moves_a_card(state, unit, route.path):
            close_orders(referee, command, Phase.MOVES)
    return again


def move(referee: Referee, command: Command, unit: Unit, to: Hex) -> None:
    follow(referee, command, unit, route_to(referee.state, unit, EFFECTS[command.effect], to))


def follow(referee: Referee, command: Command, unit: Unit, route: Route) -> None:
    state, effect, to = referee.state, EFFECTS[command.effect], route.path[-1]
    again = _set_out(referee, command, unit, route)
    order = state.orders[unit.id]
    mined = mines.is_hostile(state, unit.side, to)
    sweeps = mined and mines.sweeps(
        unit, not (order.bar or unit.id in state.resupplied or targeting.unfit(state, unit, to))
    )
    if mined and not (sweeps or again):
        close_orders(referee, command, Phase.MOVES)
    mover = travel(referee, unit, route.path, Motion.MOVE, sure_footed=effect.unhindered)
    if mover and sweeps:
        state.orders[unit.id] = replace(order, busy=True)
        mines.clear(referee, mover)
    if mover and mover.aboard and is_landing_place(state.field, to):
        mover = state.put(replace(mover, aboard=False))
        referee.note(phrase("The landing craft sets its unit down on {hex}.", hex=referee.name(to)), "T-LC-3")
    mover = mover and halt(referee, mover)
    if mover and mover.passengers and state.field.ground[mover.at].terrain is Terrain.STATION:
        referee.then(Unload(command.seat, mover.at))


def take_exit(referee: Referee, command: Command, unit: Unit) -> None:
    effect = EFFECTS[command.effect]
    route = exit_route(referee.state, unit, effect)
    assert route
    _set_out(referee, command, unit, route)
    leave_board(referee, unit, route.path, sure_footed=effect.unhindered)


def recover(referee: Referee, command: Command, unit: Unit) -> None:
    order = ensure_ordered(referee, command, unit)
    referee.state.orders[unit.id] = replace(order, moved=True, moved_again=True, busy=True)
    close_orders(referee, command, Phase.MOVES)
    unit_actions.recover(referee, unit)
