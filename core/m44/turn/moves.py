"""Steps 2 and 3: ordering and moving."""

from collections.abc import Set
from functools import partial

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.phrase import phrase
from core.m44.actions import MOVE, ORDER, Deed, deed
from core.m44.bars import Bar
from core.m44.board import Hex, within
from core.m44.combat import aim
from core.m44.deferred import DeferredHexes
from core.m44.effects import EFFECTS, Effect
from core.m44.movement import trains
from core.m44.movement.reach import exit_route, reach, route_to
from core.m44.movement.routes import Route
from core.m44.movement.travel import halt, leave_board, travel
from core.m44.movement.vessels import is_landing_place
from core.m44.previews import Hazard, MovePreview, OrderPreview
from core.m44.referee import Referee
from core.m44.specials import chores, headquarters, mines, resupply
from core.m44.specials.arrivals import Unload
from core.m44.state import Command, Order, Phase, State
from core.m44.terrain import Terrain
from core.m44.trail import Motion
from core.m44.turn.battles import battle_bar
from core.m44.turn.orders import close_orders, ensure_ordered, roster
from core.m44.units import Unit, UnitType

_NOWHERE: frozenset[Hex] = frozenset()


def may_move_again(effect: Effect, unit: Unit, order: Order) -> bool:
    """M-CARD-16. A landing craft gains no distance from it (T-LC-2)."""
    return effect.moves_again and not (order.moved_again or unit.aboard or order.bar is Bar.JUST_ARRIVED)


def order_option(state: State, command: Command, unit: Unit, order: Order) -> Option:
    """Order it where it stands. The preview reads `state` and `command` later, so they must not change."""
    ready = battle_bar(state, command, unit, order) is None
    useful = DeferredHexes(partial(_has_targets_in_place, state, command, unit, order, ready))
    menu = (state.board.names[unit.at],)
    return Option(Action(ORDER, menu), menu, False, OrderPreview(unit.at, ready, useful, order.on_the_move))


def move_options(
    state: State, command: Command, unit: Unit, order: Order, *, again: bool = False
) -> list[Option]:
    """Its moves, and what it may do instead. Any that rolls or reveals waits until the orders are settled.

    The previews read `state` later, so it must not change.
    """
    effect, names = EFFECTS[command.effect], state.board.names
    name = names[unit.at]
    menu = (name,)
    routes = reach(state, unit, effect)
    idle = again or order.on_the_move or unit.aboard or unit.id in state.resupplied
    fighting = _NOWHERE if idle else _may_battle_from(state, unit, routes)
    hazards = _hazards(state, unit, routes, fighting)
    if state.mines and unit.type is UnitType.ENGINEERS:
        fighting -= {to for to in state.mines if mines.is_hostile(state, unit.side, to)}
    useful = (
        _NOWHERE if idle else DeferredHexes(partial(_has_targets_from, state, unit, effect, routes, fighting))
    )
    risky = set(hazards)
    if decisive := headquarters.changing_hands(state, unit.side).keys():
        risky.update(to for to, route in routes.items() if decisive & route.path)
    options = [
        Option(
            Action(MOVE, (name, names[to])),
            menu,
            to in risky,
            MovePreview(route.path, to in fighting, useful, hazards.get(to)),
        )
        for to, route in routes.items()
    ]
    if way_out := exit_route(state, unit, effect):
        commits = bool(way_out.ice) or not decisive.isdisjoint(way_out.path)
        options.append(deed(Deed.EXIT, name, unit.at, path=menu, commits=commits))
    if effect.moves and not (again or order.on_the_move) and chores.may_recover(state, unit):
        options.append(deed(Deed.RECOVER, name, unit.at, path=menu, commits=True))
    if (risky or len(options) > len(routes)) and leaves_a_choice(state, command, unit, order):
        return [option for option in options if not option.commits]
    return options


def leaves_a_choice(state: State, command: Command, unit: Unit, order: Order) -> bool:
    """Whether a real choice of orders is still open once this unit has its own."""
    return roster(state, command, {**state.orders, unit.id: order}).open


def _sweeps(unit: Unit, may_battle: bool) -> bool:
    """Engineers clear the minefield that they enter, instead of battling (X-UNI-13)."""
    return may_battle and unit.type is UnitType.ENGINEERS


def _hazards(state: State, unit: Unit, routes: dict[Hex, Route], fighting: Set[Hex]) -> dict[Hex, Hazard]:
    hazards = {to: Hazard.ICE for to, route in routes.items() if route.ice} if state.field.ice else {}
    for to in state.mines:
        if to in routes and mines.is_hostile(state, unit.side, to) and not _sweeps(unit, to in fighting):
            hazards[to] = Hazard.MINES
    return hazards


def _may_battle_from(state: State, unit: Unit, routes: dict[Hex, Route]) -> Set[Hex]:
    if not aim.is_armed(unit):
        return _NOWHERE
    return {to for to, route in routes.items() if not route.bar} - state.field.no_battle[unit.kind.arm]


def _has_targets_in_place(state: State, command: Command, unit: Unit, order: Order, ready: bool) -> Set[Hex]:
    stance = aim.stance_of(state, unit, order, EFFECTS[command.effect]) if ready else None
    attacks = stance and any(aim.targets(state, stance, state.enemy_hexes(unit.side)))
    return {unit.at} if attacks or resupply.options(state, command, unit, order) else _NOWHERE


def _has_targets_from(
    state: State, unit: Unit, effect: Effect, routes: dict[Hex, Route], fighting: Set[Hex]
) -> set[Hex]:
    """The destinations from which it would have an enemy to attack, or a friend to resupply."""
    useful = set()
    if resupply.supplies(state, unit):
        useful = {to for to in routes if resupply.receivers(state, unit, to)}
    if (weapon := unit.kind.weapon) and fighting:
        # A train's guns are one hex from its leading piece, at most.
        radius = len(weapon.dice) + (unit.car is not None)
        zones = [(enemy, within(enemy, radius)) for enemy in state.enemy_hexes(unit.side)]
        zones = [(enemy, zone) for enemy, zone in zones if not zone.isdisjoint(fighting)]
        screens = {*aim.screens(state)}.difference(unit.hexes)
        for to in fighting:
            if in_range := [enemy for enemy, zone in zones if to in zone]:
                origin = to if unit.car is None else _car_after(state, unit, routes[to])
                stance = aim.Stance(unit, origin, weapon, screens, effect, routes[to].close_only)
                if any(aim.targets(state, stance, in_range)):
                    useful.add(to)
    return useful


def _car_after(state: State, train: Unit, route: Route) -> Hex:
    for to in route.path:
        train = trains.rolled(state.field, train, to)
    return train.guns


def _set_out(referee: Referee, command: Command, unit: Unit, route: Route) -> bool:
    """Note the move in the unit's order. True for the second move of Behind Enemy Lines."""
    state = referee.state
    order = ensure_ordered(referee, command, unit)
    if again := order.moved or command.phase is Phase.BATTLES:
        close_orders(referee, command, Phase.BATTLES)
        state.orders[unit.id] = replace(order, moved=True, moved_again=True, bar=Bar.BATTLED)
    else:
        state.orders[unit.id] = replace(
            order, moved=True, stopped=route.stopped, bar=order.bar or route.bar, close_only=route.close_only
        )
        if route.ice or headquarters.changing_hands(state, unit.side).keys() & route.path:
            close_orders(referee, command, Phase.MOVES)
    return again


def move(referee: Referee, command: Command, unit: Unit, to: Hex) -> None:
    state, effect = referee.state, EFFECTS[command.effect]
    route = route_to(state, unit, effect, to)
    again = _set_out(referee, command, unit, route)
    order = state.orders[unit.id]
    mined = mines.is_hostile(state, unit.side, to)
    sweeps = mined and _sweeps(
        unit, not (order.bar or unit.id in state.resupplied or aim.unfit(state, unit, to))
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
    chores.recover(referee, unit)
