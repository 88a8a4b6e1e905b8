"""Every way in which a unit could cross the empty map. Units, wire and mines are taken into account later."""

from collections.abc import Mapping
from functools import cache, lru_cache

from msgspec import Struct

from core.m44.battle_restrictions import Restriction
from core.m44.board import Hex
from core.m44.ground import edges
from core.m44.ground.map_facts import MapFacts
from core.m44.movement.allowance import Allowance
from core.m44.unit_kinds import Mobility

BEACH_LIMIT = 2
TABLES_KEPT = 768


class Route(Struct, frozen=True, gc=False):
    # Without the hex where it begins.
    path: tuple[Hex, ...]
    cost: int
    # It has a hex of movement left, with which it could leave the board (M-MED-11).
    spare: bool = False
    # It ends in a stop that forbids taking ground.
    stopped: bool = False
    bar: Restriction | None = None
    close_only: bool = False
    # The frozen river hexes on it.
    ice: int = 0


class Routes:
    """All the routes from one hex. The same object comes back each time, and serves as the key of a cache."""

    __slots__ = ("ending", "entering", "field", "ranked", "start")

    def __init__(self, field: MapFacts, start: Hex, routes: list[Route]) -> None:
        self.field, self.start = field, start
        # By destination, each with its best route last (M-MOV-6).
        self.ranked = tuple(sorted(routes, key=_drawbacks))[::-1]
        # Those that end on each hex, and those that enter it. A bit stands for each route, so the highest
        # bit of a set is its best route. Every hex that is entered is also a destination.
        self.ending = ending = {route.path[-1]: 0 for route in self.ranked}
        self.entering = entering = ending.copy()
        bit = 1
        for route in self.ranked:
            ending[route.path[-1]] |= bit
            for at in route.path:
                entering[at] |= bit
            bit <<= 1


class Stride(Struct, frozen=True, gc=False):
    """A step into a neighbouring hex."""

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


# By the hex that each enters.
Strides = Mapping[Hex, Stride]


def _drawbacks(way: Route) -> tuple[int, ...]:
    return -way.path[-1], way.ice, way.bar is not None, way.close_only, way.stopped, not way.spare, way.cost


@lru_cache(maxsize=TABLES_KEPT)
def land_routes(field: MapFacts, start: Hex, allowance: Allowance) -> Routes:
    """M-MOV-1 to M-MOV-5, T-ROAD-2."""
    routes = []
    hindered, ground, distance_restrictions = (
        not allowance.unhindered,
        field.ground[start],
        _distance_restrictions(allowance),
    )
    one_hex_only = hindered and ground.slow_to_leave
    bogged = Restriction.BOGGED if allowance.arm in ground.no_battle_on_leaving else None
    # Boats are used up on leaving the river (T-BOAT-3).
    keeps_boats = allowance.boats and not ground.navigable

    def go_on(so_far: Route, here: Hex, on_road: bool, sandy: bool, shortcuts: Strides) -> None:
        """`shortcuts` could have been taken a hex earlier, which is better unless it leaves the road."""
        behind, road = so_far.path, field.roads[here] if on_road else ()
        first_hex = not so_far.cost
        strides = _strides(
            field, here, allowance.mobility, keeps_boats if behind else allowance.boats, hindered
        )
        for to, stride in strides.items():
            by_road = to in road
            if to == start or to in behind or (to in shortcuts and not by_road and shortcuts[to] == stride):
                continue
            cost, limit = (
                so_far.cost + stride.cost,
                allowance.move + allowance.road_bonus if by_road else allowance.move,
            )
            if (sandy or stride.beach) and limit > BEACH_LIMIT:
                limit = BEACH_LIMIT
            if cost > limit or (stride.first_hex_only and not first_hex):
                continue
            bar, close_only = distance_restrictions[by_road][cost]
            bar = bar or bogged
            if stride.hinders and not bar:
                bar = entry_restriction(field, allowance, start, to, first_hex=first_hex)
            spare = cost < limit and not (stride.halts or one_hex_only)
            route = Route(
                (*behind, to), cost, spare, stride.stopped, bar, close_only, so_far.ice + stride.ice
            )
            routes.append(route)
            if spare:
                go_on(route, to, by_road, sandy or stride.beach, strides)

    if allowance.entering:
        go_on(Route((), 1), start, False, hindered and start in field.beach, {})
    else:
        go_on(Route((), 0), start, start in field.roads, False, {})
    return Routes(field, start, routes)


@lru_cache(maxsize=4096)
def _strides(field: MapFacts, here: Hex, mobility: Mobility, boats: bool, hindered: bool) -> Strides:
    ground = field.ground
    ahead = [
        to for to in field.board.neighbours[here] if edges.may_step(field, here, to, mobility, boats=boats)
    ]
    if not hindered:
        return {to: Stride(1, ground[to].navigable, ground[to].hinders_battle) for to in ahead}
    return {
        to: Stride(
            edges.step_cost(field, here, to),
            ground[to].navigable or edges.stops(field, here, to, mobility),
            ground[to].hinders_battle,
            edges.stops_hard(field, here, to, mobility),
            ground[to].first_hex_only,
            to in field.beach,
            to in field.ice,
        )
        for to in ahead
    }


@cache
def _distance_restrictions(allowance: Allowance) -> list[list[tuple[Restriction | None, bool]]]:
    """Off the road and on it, by distance: too far to battle, or so far that it may only close assault."""

    def bar(cost: int, bonus: int) -> tuple[Restriction | None, bool]:
        if cost <= allowance.move_and_battle + bonus:
            return None, False
        return (None, True) if cost <= allowance.charge + bonus else (Restriction.MOVED_TOO_FAR, False)

    costs = range(allowance.move + allowance.road_bonus + 1)
    return [[bar(cost, bonus) for cost in costs] for bonus in (0, min(1, allowance.move_and_battle))]


def entry_restriction(
    field: MapFacts, allowance: Allowance, start: Hex, to: Hex, *, first_hex: bool
) -> Restriction | None:
    """What the ground left and the ground entered do to its right to battle (M-BAT-2, X-TER-43, X-TER-47)."""
    there = field.ground[to]
    if allowance.arm in field.ground[start].no_battle_on_leaving:
        return Restriction.BOGGED
    hinders = allowance.arm in there.no_battle_on_entry or (there.no_battle_after_march and not first_hex)
    return Restriction.ENTERED if hinders and not allowance.battles_on_entry else None
