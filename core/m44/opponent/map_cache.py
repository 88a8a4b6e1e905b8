"""What the referee says about the empty map, asked once and remembered: fields of fire, marches, retreats."""

from collections import defaultdict
from functools import lru_cache, reduce
from heapq import heappop, heappush
from operator import or_

from msgspec.structs import replace

from core.m44.board import Hex, distance, near
from core.m44.combat import targeting
from core.m44.combat.retreat import nerve_of, outcomes
from core.m44.dice import total
from core.m44.effects import PLAIN
from core.m44.ground import edges
from core.m44.ground.map_facts import MapFacts
from core.m44.movement.allowance import allowance_of
from core.m44.movement.routes import land_routes
from core.m44.sides import ENEMY
from core.m44.specials.closures import closed_hexes
from core.m44.state import State
from core.m44.unit_kinds import Mobility, UnitType
from core.m44.units import Unit

MOST_DICE = 4
# The hexes on which a unit has at least 1 die, at least 2, and so on: each a set of bits, one for a hex.
Cone = tuple[int, ...]
# For each hex, the length of the march to one goal, in half hexes.
March = bytes

_DETOUR = 20
_FAR = 255
_STOP = {Mobility.FOOT: 1, Mobility.ARMOR: 3, Mobility.TRUCK: 2}


def dice_in(cone: Cone, at: Hex) -> int:
    dice = 0
    for hexes in cone:
        if not hexes >> at & 1:
            break
        dice += 1
    return dice


def merge(cones: list[Cone]) -> Cone:
    """The best of them at each hex."""
    return tuple([reduce(or_, level) for level in zip(*cones, strict=True)]) or (0,)


def blocked_flags(state: State, unit: Unit) -> float:
    """The share of the flags rolled against a unit that cost it a figure. Most rolls have only one."""
    nerve = nerve_of(state, unit, irresistible=False)
    one, two = (min(way.losses for way in outcomes(state, unit, flags, nerve).values()) for flags in (1, 2))
    return 0.75 * one + 0.25 * (two - one)


@lru_cache(maxsize=16)
def _pages(field: MapFacts) -> "tuple[dict[object, Cone], dict[object, March], dict[object, float]]":
    return {}, {}, {}


class MapCache:
    def __init__(self, state: State) -> None:
        self.state = state
        self._cones, self._marches, self._corners = _pages(state.field)

    def cone(self, unit: Unit, origin: Hex, dug_in: bool = False) -> Cone:
        """The unit's fire from a hex at enemy infantry, which may be behind sandbags."""
        key = (unit.type, unit.side, origin, dug_in, self.state.visibility)
        if key not in self._cones:
            self._cones[key] = self._situation(Unit(0, origin, unit.side, unit.type, 1, 1), dug_in)
        return self._cones[key]

    def sweep(self, unit: Unit, start: Hex) -> Cone:
        """The fire of a unit on land that may first move from a hex."""
        allowance = allowance_of(self.state, unit, PLAIN)
        key = (unit.type, unit.side, start, allowance, self.state.visibility)
        if key not in self._cones:
            routes = land_routes(self.state.field, start, allowance).ranked
            origins = {start, *(route.path[-1] for route in routes if not route.bar)}
            self._cones[key] = merge([self.cone(unit, origin) for origin in origins])
        return self._cones[key]

    def march(self, unit: Unit, goal: Hex) -> March:
        key = (unit.kind.mobility, unit.boats, goal, closed_hexes(self.state, unit.side, unit.type))
        if key not in self._marches:
            self._marches[key] = _march(self.state.field, *key)
        return self._marches[key]

    def cornered(self, unit: Unit, at: Hex) -> float:
        """`blocked_flags`, by the ground alone."""
        key = (unit.type, unit.side, at, closed_hexes(self.state, unit.side, unit.type))
        if key not in self._corners:
            self._corners[key] = blocked_flags(self.emptied(), Unit(0, at, unit.side, unit.type, 1, 1))
        return self._corners[key]

    def emptied(self) -> State:
        empty = replace(self.state, units={}, sandbags=set(), wire=set())
        empty.field, empty.board = self.state.field, self.state.board
        return empty

    def _situation(self, unit: Unit, dug_in: bool) -> Cone:
        empty = self.emptied()
        if targeting.unfit(empty, unit, unit.at):
            return (0,) * MOST_DICE
        assert unit.kind.weapon
        stance = targeting.Stance(unit, unit.at, unit.kind.weapon, ())
        in_range = near(empty.board.hexes, unit.at, len(targeting.dice_by_range(empty, stance)))
        in_range.remove(unit.at)
        empty.units = dict.fromkeys(in_range, Unit(0, 0, ENEMY[unit.side], UnitType.INFANTRY, 1, 1))
        empty.sandbags = set(in_range if dug_in else ())
        # An adjacent target would hide all the others, so the two kinds are asked for apart.
        by_adjacency = defaultdict(list)
        for at in in_range:
            by_adjacency[distance(at, unit.at) == 1].append(at)
        cone = [0] * MOST_DICE
        for hexes in by_adjacency.values():
            for at, terms in targeting.targets(empty, stance, hexes):
                for level in range(min(total(terms), MOST_DICE)):
                    cone[level] |= 1 << at
        return tuple(cone)


@lru_cache(maxsize=16)
def _approaches(field: MapFacts, mobility: Mobility, boats: bool) -> dict[Hex, list[tuple[Hex, int]]]:
    """For each hex, those from which it can be entered, and how long that takes."""
    delay = _STOP.get(mobility, 0)
    return {
        at: [
            (start, 2 * edges.step_cost(field, start, at) + delay * edges.stops(field, start, at, mobility))
            for start in neighbours
            if edges.may_step(field, start, at, mobility, boats=boats)
        ]
        for at, neighbours in field.board.neighbours.items()
    }


def _march(field: MapFacts, mobility: Mobility, boats: bool, goal: Hex, closed: frozenset[Hex]) -> March:
    """The goal itself need not be open to the unit. With no way there, it goes as the crow flies."""
    lengths = {goal: 0}
    if mobility not in (Mobility.RAIL, Mobility.SEA):
        approaches = _approaches(field, mobility, boats)
        doors = [start for start, _ in approaches[goal]] or field.board.neighbours[goal]
        frontier = sorted((2, start) for start in doors)
        while frontier:
            length, at = heappop(frontier)
            if at not in lengths:
                lengths[at] = length
                for start, time in () if at in closed else approaches[at]:
                    if start not in lengths:
                        heappush(frontier, (length + time, start))
    march = bytearray(max(field.board.hexes) + 1)
    for at in field.board.hexes:
        march[at] = min(_FAR, lengths[at] if at in lengths else _DETOUR + 2 * distance(at, goal))
    return bytes(march)
