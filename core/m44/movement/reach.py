"""Where a unit can go on the board as it stands."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence, Set
from itertools import compress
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
_NONE: frozenset[Hex] = frozenset()


def reach(state: State, unit: Unit, effect: Effect) -> dict[Hex, Route]:
    """The best open route to each hex that it can end on."""
    if not effect.moves:
        return {}
    routes = routes_of(state, unit, effect)
    best = best_open(state, unit, effect, routes, routes.ranked)
    for to in _snags(state, effect, routes):
        if to in best:
            best[to] = replace(best[to], stopped=True, spare=False)
    return best | tunnels(state, unit) if state.field.caves else best


def route_to(state: State, unit: Unit, effect: Effect, to: Hex) -> Route:
    """For a hex within its `reach`. Most moves can take the best route of the empty map."""
    routes = routes_of(state, unit, effect)
    if to in routes.hexes and unit.at not in state.field.caves and not state.scenario.rules.impassable:
        best = routes.ranked[bisect_right(routes.ends, to) - 1]
        if not any(at in state.units or at in state.wire or at in state.mines for at in best.path):
            return best
    return reach(state, unit, effect)[to]


def routes_of(state: State, unit: Unit, effect: Effect) -> Routes:
    """As if it were alone on the map."""
    if unit.aboard:
        return craft_routes(state.field, unit)
    if special := _OFF_THE_LAND.get(UNITS[unit.type].mobility):
        return special(state.field, unit)
    return land_routes(state.field, unit.at, allowance_of(state, unit, effect))


def best_open(state: State, unit: Unit, effect: Effect, routes: Routes, values: Sequence[T]) -> dict[Hex, T]:
    """Of one value for each route, that of the best open route to each hex.

    A route is closed if it enters a hex that is taken or closed, or goes on past wire or mines (M-MOV-2).
    """
    shut = {*state.units, *closed_hexes(state, unit.side, unit.type)}
    is_open: Iterable[bool] = map(shut.isdisjoint, routes.paths)
    if snags := _snags(state, effect, routes):
        is_open = [
            free and snags.isdisjoint(path[:-1]) for free, path in zip(is_open, routes.paths, strict=True)
        ]
    return dict(compress(zip(routes.ends, values, strict=True), is_open))


def _snags(state: State, effect: Effect, routes: Routes) -> Set[Hex]:
    if effect.unhindered or not (state.wire or state.mines):
        return _NONE
    return routes.hexes & (state.wire.union(state.mines) if state.mines else state.wire)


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
    if routes_of(state, unit, effect).hexes.isdisjoint(gates):
        return None
    routes = reach(state, unit, effect)
    ways = [routes[at] for at in gates if at in routes and routes[at].spare]
    return min(ways, key=lambda route: (route.ice, route.cost), default=None)
