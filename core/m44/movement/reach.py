"""Where a unit can go on the board as it stands."""

from msgspec.structs import replace

from core.m44.board import Hex
from core.m44.effects import Effect
from core.m44.ground.edges import is_trapped
from core.m44.movement.gait import gait_of
from core.m44.movement.routes import Route, Routes, land_routes
from core.m44.movement.trains import train_routes
from core.m44.movement.vessels import craft_routes, ship_routes
from core.m44.specials.nations import is_japanese_infantry
from core.m44.state import State
from core.m44.units import Mobility, Unit


def reach(state: State, unit: Unit, effect: Effect) -> dict[Hex, Route]:
    """The best open route to each hex that it can end on (M-MOV-2, M-MOV-6)."""
    return _open(state, unit, effect, _routes(state, unit, effect)) if effect.moves else {}


def route_to(state: State, unit: Unit, effect: Effect, to: Hex) -> Route:
    """For a hex within its `reach`."""
    return _open(state, unit, effect, {to: _routes(state, unit, effect).get(to, [])})[to]


def _open(state: State, unit: Unit, effect: Effect, table: Routes) -> dict[Hex, Route]:
    units = state.units
    snags = set() if effect.unhindered else state.wire.union(state.mines)
    is_clear = (snags.union(units) if snags else units.keys()).isdisjoint
    best = {}
    for to, routes in table.items():
        if to not in units:
            for via, route in routes:
                if is_clear(via):
                    best[to] = replace(route, stopped=True, spare=False) if to in snags else route
                    break
    if unit.at in state.field.caves and is_japanese_infantry(unit):
        best |= {
            cave: Route((cave,), 1) for cave in sorted(state.field.caves) if cave not in units
        }  # X-TER-48
    return best


def exit_route(state: State, unit: Unit, effect: Effect) -> Route | None:
    """The best way to an exit with a hex of movement to spare. Its path may be empty (M-MED-11)."""
    if not state.scenario.exits:
        return None
    gates = [at for way_out in state.scenario.exits if way_out.side is unit.side for at in way_out.hexes]
    if not (gates and unit.may_exit and effect.moves) or is_trapped(state.field, unit.at, unit.kind.mobility):
        return None
    if any(at in gates for at in unit.hexes):
        return Route((), 0, spare=True)
    routes = reach(state, unit, effect)
    ways = [routes[at] for at in gates if at in routes and routes[at].spare]
    return min(ways, key=lambda route: (route.ice, route.cost), default=None)


def _routes(state: State, unit: Unit, effect: Effect) -> Routes:
    if unit.aboard:
        return craft_routes(state.field, unit)
    if special := _OFF_THE_LAND.get(unit.kind.mobility):
        return special(state.field, unit)
    return land_routes(state.field, unit.at, gait_of(state, unit, effect))


_OFF_THE_LAND = {Mobility.RAIL: train_routes, Mobility.SEA: ship_routes}
