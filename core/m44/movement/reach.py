"""Where a unit can go on the board as it stands."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from msgspec.structs import replace

from core.m44.board import Hex
from core.m44.effects import Effect
from core.m44.ground.edges import is_trapped
from core.m44.movement.allowance import allowance_of
from core.m44.movement.routes import Route, Routes, land_routes
from core.m44.movement.trains import train_routes
from core.m44.movement.vessels import craft_routes, ship_routes
from core.m44.specials.closures import closed_hexes
from core.m44.specials.nations import is_japanese_infantry
from core.m44.state import State
from core.m44.unit_kinds import UNITS, Mobility
from core.m44.units import Unit

T = TypeVar("T")

_OFF_THE_LAND = {Mobility.RAIL: train_routes, Mobility.SEA: ship_routes}


def reach(state: State, unit: Unit, effect: Effect) -> dict[Hex, Route]:
    """The best open route to each hex that it can end on."""
    if not effect.moves:
        return {}
    best = open_ends(state, unit, effect, routes_of(state, unit, effect))
    for to in _snags(state, effect):
        if to in best:
            best[to] = _snagged(best[to])
    return best | tunnels(state, unit) if state.field.caves else best


def route_to(state: State, unit: Unit, effect: Effect, to: Hex) -> Route:
    """For a hex within its `reach`."""
    if unit.at in state.field.caves:
        return reach(state, unit, effect)[to]
    routes = routes_of(state, unit, effect)
    best = routes.ranked[(routes.ending[to] & _open(state, unit, effect, routes)).bit_length() - 1]
    return _snagged(best) if to in _snags(state, effect) else best


def routes_of(state: State, unit: Unit, effect: Effect) -> Routes:
    """As if it were alone on the map."""
    if unit.aboard:
        return craft_routes(state.field, unit)
    if special := _OFF_THE_LAND.get(UNITS[unit.type].mobility):
        return special(state.field, unit)
    return land_routes(state.field, unit.at, allowance_of(state, unit, effect))


def open_ends(state: State, unit: Unit, effect: Effect, routes: Routes) -> dict[Hex, Route]:
    """The best open one of these routes to each hex, in the order of the hexes."""
    return {route.path[-1]: route for route in best_open(state, unit, effect, routes, routes.ranked)}


def best_open(state: State, unit: Unit, effect: Effect, routes: Routes, values: Sequence[T]) -> list[T]:
    """Of one value for each route, that of the best open route to each hex."""
    free = _open(state, unit, effect, routes)
    return [values[left.bit_length() - 1] for ways in routes.ending.values() if (left := ways & free)]


def _open(state: State, unit: Unit, effect: Effect, routes: Routes) -> int:
    """The routes that enter no hex that is taken or closed, and do not go on past wire or mines (M-MOV-2)."""
    entering, closed = routes.entering, 0
    for at in (*state.units, *closed_hexes(state, unit.side, unit.type)):
        if at in entering:
            closed |= entering[at]
    for at in _snags(state, effect):
        if at in entering:
            closed |= entering[at] & ~routes.ending[at]
    return ~closed


def _snags(state: State, effect: Effect) -> Collection[Hex]:
    if effect.unhindered:
        return ()
    return state.wire.union(state.mines) if state.mines else state.wire


def _snagged(route: Route) -> Route:
    return replace(route, stopped=True, spare=False)


def tunnels(state: State, unit: Unit) -> dict[Hex, Route]:
    """Japanese infantry goes from its cave to any empty one (X-TER-48)."""
    caves = state.field.caves
    if unit.at not in caves or not is_japanese_infantry(unit):
        return {}
    return {
        cave: Route((cave,), 1)
        for cave in sorted(caves - closed_hexes(state, unit.side, unit.type))
        if cave not in state.units
    }


def exit_route(state: State, unit: Unit, effect: Effect) -> Route | None:
    """The best way to an exit with a hex of movement to spare. Its path may be empty (M-MED-11)."""
    gates = state.scenario.exits_for(unit)
    if not (gates and effect.moves) or is_trapped(state.field, unit.at, unit.kind.mobility):
        return None
    if any(at in gates for at in unit.hexes):
        return Route((), 0, spare=True)
    if routes_of(state, unit, effect).ending.keys().isdisjoint(gates):
        return None
    routes = reach(state, unit, effect)
    ways = [routes[at] for at in gates if at in routes and routes[at].spare]
    return min(ways, key=lambda route: (route.ice, route.cost), default=None)
