"""Every way in which a unit could cross the empty map. Units, wire and mines are taken into account later."""

from dataclasses import dataclass
from functools import cache, lru_cache

from msgspec import Struct

from core.m44.bars import Bar
from core.m44.board import Hex
from core.m44.ground import edges
from core.m44.ground.field import Field
from core.m44.movement.gait import Gait
from core.m44.unit_kinds import Mobility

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
    ranked: tuple[Route, ...]
    # Of each of those.
    paths: tuple[tuple[Hex, ...], ...]
    ends: tuple[Hex, ...]
    # Their destinations, which are also all the hexes that they pass.
    hexes: frozenset[Hex]


class Stride(Struct, frozen=True, gc=False):
    """A step into a neighbouring hex."""

    to: Hex
    cost: int
    # The move ends there.
    halts: bool
    # Entering it may cost the right to battle.
    hinders: bool
    # The right to take ground ends there too.
    stopped: bool = False
    first_hex_only: bool = False
    beach: bool = False
    ice: bool = False


def ranked(field: Field, start: Hex, routes: list[Route]) -> Routes:
    best_last = tuple(sorted(routes, key=_drawbacks))[::-1]
    paths = tuple([route.path for route in best_last])
    ends = tuple([path[-1] for path in paths])
    return Routes(field, start, best_last, paths, ends, frozenset(ends))


def _drawbacks(way: Route) -> tuple[int, ...]:
    return -way.path[-1], way.ice, way.bar is not None, way.close_only, way.stopped, not way.spare, way.cost


@lru_cache(maxsize=TABLES_KEPT)
def land_routes(field: Field, start: Hex, gait: Gait) -> Routes:
    """M-MOV-1 to M-MOV-5, T-ROAD-2."""
    routes = []
    hindered, ground, distance_bars = not gait.unhindered, field.ground[start], _distance_bars(gait)
    one_hex_only = hindered and ground.slow_to_leave
    bogged = Bar.BOGGED if gait.arm in ground.no_battle_on_leaving else None
    # Boats are used up on leaving the river (T-BOAT-3).
    keeps_boats = gait.boats and not ground.navigable

    def go_on(so_far: Route, here: Hex, on_road: bool, sandy: bool, shortcuts: tuple[Stride, ...]) -> None:
        """`shortcuts` could have been taken a hex earlier, which is better unless it leaves the road."""
        behind, road = so_far.path, field.roads[here] if on_road else ()
        strides = _strides(field, here, gait.mobility, keeps_boats if behind else gait.boats, hindered)
        for stride in strides:
            to = stride.to
            by_road = to in road
            if to == start or to in behind or (not by_road and stride in shortcuts):
                continue
            cost, limit = so_far.cost + stride.cost, gait.move + gait.road_bonus if by_road else gait.move
            if (sandy or stride.beach) and limit > BEACH_LIMIT:
                limit = BEACH_LIMIT
            if cost > limit or (stride.first_hex_only and behind):
                continue
            bar, close_only = distance_bars[by_road][cost]
            bar = bar or bogged
            if stride.hinders and not bar:
                bar = entry_bar(field, gait, start, to, first_hex=not behind)
            spare = cost < limit and not (stride.halts or one_hex_only)
            route = Route(
                (*behind, to), cost, spare, stride.stopped, bar, close_only, so_far.ice + stride.ice
            )
            routes.append(route)
            if spare:
                go_on(route, to, by_road, sandy or stride.beach, strides)

    go_on(Route((), 0), start, start in field.roads, False, ())
    return ranked(field, start, routes)


@lru_cache(maxsize=8192)
def _strides(field: Field, here: Hex, mobility: Mobility, boats: bool, hindered: bool) -> tuple[Stride, ...]:
    ground = field.ground
    ahead = [
        to for to in field.board.neighbours[here] if edges.may_step(field, here, to, mobility, boats=boats)
    ]
    if not hindered:
        return tuple(Stride(to, 1, ground[to].navigable, ground[to].hinders_battle) for to in ahead)
    return tuple(
        Stride(
            to,
            edges.step_cost(field, here, to),
            ground[to].navigable or edges.stops(field, here, to, mobility),
            ground[to].hinders_battle,
            edges.stops_hard(field, here, to, mobility),
            ground[to].first_hex_only,
            to in field.beach,
            to in field.ice,
        )
        for to in ahead
    )


@cache
def _distance_bars(gait: Gait) -> list[list[tuple[Bar | None, bool]]]:
    """Off the road and on it, by distance: too far to battle, or so far that it may only close assault."""

    def bar(cost: int, bonus: int) -> tuple[Bar | None, bool]:
        if cost <= gait.move_and_battle + bonus:
            return None, False
        return (None, True) if cost <= gait.charge + bonus else (Bar.MOVED_TOO_FAR, False)

    costs = range(gait.move + gait.road_bonus + 1)
    return [[bar(cost, bonus) for cost in costs] for bonus in (0, min(1, gait.move_and_battle))]


def entry_bar(field: Field, gait: Gait, start: Hex, to: Hex, *, first_hex: bool) -> Bar | None:
    """What the ground left and the ground entered do to its right to battle (M-BAT-2, X-TER-43, X-TER-47)."""
    there = field.ground[to]
    if gait.arm in field.ground[start].no_battle_on_leaving:
        return Bar.BOGGED
    hinders = gait.arm in there.no_battle_on_entry or (there.no_battle_after_march and not first_hex)
    return Bar.ENTERED if hinders and not gait.battles_on_entry else None
