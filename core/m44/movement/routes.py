"""Every way in which a unit could cross the empty map. Units, wire and mines are taken into account later."""

from dataclasses import dataclass
from functools import lru_cache

from msgspec import Struct

from core.m44.bars import Bar
from core.m44.board import Hex
from core.m44.ground import edges
from core.m44.ground.field import Field
from core.m44.movement.gait import Gait
from core.m44.terrain import Terrain
from core.m44.units import Mobility

BEACH_LIMIT = 2
TABLES_KEPT = 2048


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


@dataclass(frozen=True, slots=True, eq=False)
class Routes:
    """All the routes from one hex. The same object comes back each time, and serves as the key of a cache."""

    field: Field
    start: Hex
    # By destination, each with its best route last, so that a dict made from them keeps the best (M-MOV-6).
    ranked: list[Route]
    # Their destinations, which are also all the hexes that they pass.
    hexes: frozenset[Hex]


class Stride(Struct, frozen=True, gc=False):
    """A step into a neighbouring hex."""

    to: Hex
    cost: int
    # The move ends there.
    halts: bool
    # So does the right to take ground.
    stopped: bool = False
    first_hex_only: bool = False


def ranked(field: Field, start: Hex, routes: list[Route]) -> Routes:
    return Routes(field, start, sorted(routes, key=_drawbacks)[::-1], frozenset([r.path[-1] for r in routes]))


def _drawbacks(way: Route) -> tuple[int, ...]:
    return -way.path[-1], way.ice, way.bar is not None, way.close_only, way.stopped, not way.spare, way.cost


@lru_cache(maxsize=TABLES_KEPT)
def land_routes(field: Field, start: Hex, gait: Gait) -> Routes:
    """M-MOV-1 to M-MOV-5, T-ROAD-2."""
    routes = []
    hindered = not gait.unhindered
    one_hex_only = hindered and field.ground[start].slow_to_leave
    # Boats are used up on leaving the river (T-BOAT-3).
    keeps_boats = gait.boats and not field.ground[start].navigable

    def go_on(so_far: Route, here: Hex, on_road: bool, shortcuts: tuple[Stride, ...]) -> None:
        """`shortcuts` could have been taken a hex earlier, which is better unless it leaves the road."""
        first_hex = not so_far.path
        strides = _strides(field, here, gait.mobility, gait.boats if first_hex else keeps_boats, hindered)
        for stride in strides:
            to = stride.to
            by_road = on_road and to in field.roads[here]
            if to == start or to in so_far.path or (not by_road and stride in shortcuts):
                continue
            path, cost = (*so_far.path, to), so_far.cost + stride.cost
            limit = gait.move + gait.road_bonus if by_road else gait.move
            if limit > BEACH_LIMIT and hindered and not field.beach.isdisjoint(path):
                limit = BEACH_LIMIT
            if cost > limit or (stride.first_hex_only and not first_hex):
                continue
            bar, close_only = _distance_bar(gait, cost, by_road)
            bar = bar or entry_bar(field, gait, start, to, first_hex=first_hex)
            spare = cost < limit and not (stride.halts or one_hex_only)
            ice = so_far.ice + (hindered and to in field.ice)
            route = Route(path, cost, spare, stride.stopped, bar, close_only, ice)
            routes.append(route)
            if spare:
                go_on(route, to, by_road, strides)

    go_on(Route((), 0), start, start in field.roads, ())
    return ranked(field, start, routes)


@lru_cache(maxsize=2048)
def _strides(field: Field, here: Hex, mobility: Mobility, boats: bool, hindered: bool) -> tuple[Stride, ...]:
    ground = field.ground
    ahead = [
        to for to in field.board.neighbours[here] if edges.may_step(field, here, to, mobility, boats=boats)
    ]
    if not hindered:
        return tuple(Stride(to, 1, ground[to].navigable) for to in ahead)
    return tuple(
        Stride(
            to,
            edges.step_cost(field, here, to),
            ground[to].navigable or edges.stops(field, here, to, mobility),
            edges.stops_hard(field, here, to, mobility),
            ground[to].first_hex_only,
        )
        for to in ahead
    )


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
