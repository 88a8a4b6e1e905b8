"""Every way in which a unit could cross the empty map. Units, wire and mines are taken into account later."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from core.m44.bars import Bar
from core.m44.board import Hex
from core.m44.ground import edges
from core.m44.ground.field import Field
from core.m44.movement.gait import Gait
from core.m44.terrain import Terrain

BEACH_LIMIT = 2


class Route(Struct, frozen=True, gc=False):
    # Without the hex where it begins.
    path: tuple[Hex, ...]
    cost: int
    # It has a hex of movement left, with which it could leave the board (M-MED-11).
    spare: bool = False
    # It ends in a stop that forbids taking ground.
    stopped: bool = False
    bar: Bar | None = None
    close_only: bool = False
    # The frozen river hexes on it.
    ice: int = 0


# For each destination, the routes in order of preference, each with the hexes that it passes through.
Routes = dict[Hex, list[tuple[tuple[Hex, ...], Route]]]


def by_destination(routes: Iterable[Route]) -> Routes:
    """M-MOV-6. A route is left out if a better one is open whenever it is."""
    table: Routes = {}
    for route in sorted(routes, key=_drawbacks):
        via, better = route.path[:-1], table.setdefault(route.path[-1], [])
        if not any(set(other).issubset(via) for other, _ in better):
            better.append((via, route))
    return dict(sorted(table.items()))


def _drawbacks(route: Route) -> tuple[int, ...]:
    return route.ice, route.bar is not None, route.close_only, route.stopped, not route.spare, route.cost


@lru_cache(maxsize=2048)
def land_routes(field: Field, start: Hex, gait: Gait) -> Routes:
    return by_destination(_onward(field, start, gait, Route((), 0), start in field.roads))


def _onward(field: Field, start: Hex, gait: Gait, so_far: Route, on_road: bool) -> Iterator[Route]:
    """The routes that continue `so_far` (M-MOV-1 to M-MOV-5, T-ROAD-2)."""
    here = so_far.path[-1] if so_far.path else start
    # Boats are used up on leaving the river (T-BOAT-3).
    boats = gait.boats and not (so_far.path and field.ground[start].navigable)
    for to in field.board.neighbours[here]:
        if (
            to == start
            or to in so_far.path
            or not edges.may_step(field, here, to, gait.mobility, boats=boats)
        ):
            continue
        path = (*so_far.path, to)
        by_road = on_road and to in field.roads[here]
        limit = gait.move + gait.road_bonus * by_road
        if gait.unhindered:
            cost, halts, stopped = len(path), field.ground[to].navigable, False
        elif so_far.path and field.ground[to].first_hex_only:
            continue
        else:
            cost = so_far.cost + edges.step_cost(field, here, to)
            limit = limit if field.beach.isdisjoint(path) else min(limit, BEACH_LIMIT)
            halts = field.ground[start].slow_to_leave or edges.stops(field, here, to, gait.mobility)
            halts = halts or field.ground[to].navigable
            stopped = edges.stops_hard(field, here, to, gait.mobility)
        if cost > limit:
            continue
        bar, close_only = _distance_bar(gait, cost, by_road)
        bar = bar or entry_bar(field, gait, start, to, first_hex=not so_far.path)
        ice = so_far.ice + (to in field.ice and not gait.unhindered)
        route = Route(path, cost, not halts and cost < limit, stopped, bar, close_only, ice)
        yield route
        if route.spare:
            yield from _onward(field, start, gait, route, by_road)


def _distance_bar(gait: Gait, cost: int, by_road: bool) -> tuple[Bar | None, bool]:
    """Whether it has gone too far to battle, or so far that it may only close assault."""
    bonus = by_road and gait.move_and_battle > 0
    if cost <= gait.move_and_battle + bonus:
        return None, False
    return (None, True) if cost <= gait.charge + bonus else (Bar.MOVED_TOO_FAR, False)


def entry_bar(field: Field, gait: Gait, start: Hex, to: Hex, *, first_hex: bool) -> Bar | None:
    """What the ground left and the ground entered do to its right to battle (M-BAT-2, X-TER-43, X-TER-47)."""
    there = field.ground[to]
    if gait.arm in field.ground[start].no_battle_on_leaving:
        return Bar.BOGGED
    hinders = gait.arm in there.no_battle_on_entry or (there.terrain is Terrain.JUNGLE and not first_hex)
    return Bar.ENTERED if hinders and not gait.battles_on_entry else None
