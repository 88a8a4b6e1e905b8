"""Landing craft and ships."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from core.m44.battle_restrictions import Restriction
from core.m44.board import Hex
from core.m44.ground.edges import may_enter
from core.m44.ground.map_facts import MapFacts
from core.m44.movement.routes import Route, Routes
from core.m44.obstacles import Obstacle
from core.m44.units import Unit

SPEED = 2


def craft_may_enter(field: MapFacts, unit: Unit, at: Hex) -> bool:
    """T-LC-2."""
    return may_enter(field, at, unit.kind.mobility) and Obstacle.HEDGEHOG not in field.ground[at].obstacles


def is_deep_water(field: MapFacts, at: Hex) -> bool:
    """X-UNI-16."""
    return at in field.ocean and at not in field.shore


def is_landing_place(field: MapFacts, at: Hex) -> bool:
    """T-LC-3."""
    return at in field.beach or at in field.shore


@lru_cache(maxsize=64)
def craft_routes(field: MapFacts, unit: Unit) -> Routes:
    def open_water(at: Hex) -> bool:
        return (at in field.ocean or at in field.beach) and craft_may_enter(field, unit, at)

    routes = [
        Route(path, len(path), bar=Restriction.JUST_ARRIVED if is_landing_place(field, path[-1]) else None)
        for path in _courses(field, unit.at, open_water)
    ]
    return Routes(field, unit.at, routes)


@lru_cache(maxsize=64)
def ship_routes(field: MapFacts, unit: Unit) -> Routes:
    paths = _courses(field, unit.at, lambda at: is_deep_water(field, at))
    return Routes(field, unit.at, [Route(path, len(path), spare=len(path) < SPEED) for path in paths])


def _courses(field: MapFacts, start: Hex, may_sail: Callable[[Hex], bool]) -> Iterator[tuple[Hex, ...]]:
    for first in filter(may_sail, field.board.neighbours[start]):
        yield (first,)
        if first in field.ocean:
            yield from ((first, to) for to in field.board.neighbours[first] if to != start and may_sail(to))
