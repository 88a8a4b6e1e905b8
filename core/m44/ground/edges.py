"""Stepping from one hex to the next."""

from core.m44.board import Hex, direction
from core.m44.ground.map_facts import MapFacts
from core.m44.terrain import Height, Terrain
from core.m44.unit_kinds import Mobility

_SEA_CLIFFS = frozenset({Terrain.BLUFF, Terrain.CLIFF})


def may_enter(field: MapFacts, at: Hex, mobility: Mobility, boats: bool = False) -> bool:
    ground = field.ground[at]
    return mobility not in ground.closed_to or (boats and ground.navigable)


def is_trapped(field: MapFacts, at: Hex, mobility: Mobility) -> bool:
    """M-TER-20, X-TER-42."""
    return field.ground[at].traps and mobility is not Mobility.FOOT


def may_step(
    field: MapFacts, start: Hex, to: Hex, mobility: Mobility, *, boats: bool = False, retreating: bool = False
) -> bool:
    """Whether the ground allows it, whoever stands there."""
    return (
        may_enter(field, to, mobility, boats)
        and not is_trapped(field, start, mobility)
        and closed_edge(field, start, to, mobility, retreating=retreating) is None
    )


def closed_edge(
    field: MapFacts, start: Hex, to: Hex, mobility: Mobility, *, retreating: bool = False
) -> str | None:
    """The rule that closes this edge, if one does."""
    here, there = field.ground[start], field.ground[to]
    for at, other in ((start, to), (to, start)):
        if at in field.gates and direction(at, other) not in field.gates[at]:
            return "X-TER-46" if field.ground[at].wadi else "M-TER-24"
    if abs(here.height - there.height) == Height.MOUNTAIN:
        return "X-TER-42"
    if there.terrain is Terrain.PIER and start in field.ocean:
        return "X-TER-40"
    if here.navigable and field.bridged(to):
        return "T-BOAT-1"
    if mobility is Mobility.TRUCK:
        seaward = _cliff_edge(field, start, to, field.beach) or _cliff_edge(field, start, to, field.ocean)
        return "T-TER-4" if seaward else None
    if mobility is not Mobility.FOOT and not retreating and _cliff_edge(field, start, to, field.beach):
        return "M-TER-18"
    return None


def step_cost(field: MapFacts, start: Hex, to: Hex) -> int:
    """M-TER-6, M-TER-18."""
    steep = field.ground[to].terrain is Terrain.STEEP_HILL and field.ground[start].height is Height.LOW
    return 2 if steep or _cliff_edge(field, start, to, field.beach) else 1


def stops_hard(field: MapFacts, start: Hex, to: Hex, mobility: Mobility) -> bool:
    """A stop that also forbids taking ground. A ridge stops those who climb it (X-TER-33)."""
    there = field.ground[to]
    climbs_ridge = there.terrain is Terrain.RIDGE and field.ground[start].height is Height.LOW
    return mobility in there.hard_stops or climbs_ridge


def stops(field: MapFacts, start: Hex, to: Hex, mobility: Mobility) -> bool:
    """Any stop. Trucks cross a railway freely only along the road (T-RAIL-5)."""
    there = field.ground[to]
    if there.terrain is Terrain.LEVEL_CROSSING and mobility is Mobility.TRUCK:
        return start not in field.roads[to]
    return mobility in there.stops or stops_hard(field, start, to, mobility)


def _cliff_edge(field: MapFacts, a: Hex, b: Hex, below: frozenset[Hex]) -> bool:
    return (a in below and field.ground[b].terrain in _SEA_CLIFFS) or (
        b in below and field.ground[a].terrain in _SEA_CLIFFS
    )
