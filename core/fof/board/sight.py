"""Line of sight (F-LOS-1 to F-LOS-3, F-VIS-2)."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Protocol

from core.fof.charts.terms import US, Side
from core.fof.grid import LONGEST_RANGE, Direction, Place, bearing, between, distance
from core.fof.state import LIMITED_VISIBILITY, State
from core.fof.units.unit import Unit


class Blocked(Enum):
    STAGING = auto()
    CROOKED = auto()
    TOO_FAR = auto()
    DARK = auto()
    SMOKE = auto()
    UNKNOWN = auto()
    TERRAIN = auto()


Obstacle = tuple[Blocked, Place]


class Scenery(Protocol):
    @property
    def face_up(self) -> bool: ...
    @property
    def level(self) -> int: ...
    @property
    def light_borders(self) -> frozenset[Direction]: ...
    @property
    def shelled(self) -> bool: ...
    @property
    def obscured(self) -> bool: ...
    @property
    def illumination(self) -> int: ...


class Landscape(Protocol):
    """All that sight depends on. The state has it, and so has the players' view."""

    @property
    def map(self) -> Mapping[Place, Scenery]: ...
    @property
    def light(self) -> int: ...
    @property
    def weather(self) -> int: ...
    @property
    def limited_visibility(self) -> bool: ...


def level_of(state: State, unit: Unit) -> int:
    card = state.map[unit.at]
    return card.level if unit.cover is None else card.level + card.covers[unit.cover].upper_storey


def level_seen_by(state: State, side: Side, place: Place, *, unspotted_too: bool = False) -> int:
    """A far card counts at the level of its highest opposing unit."""
    card = state.map[place]
    if card.covers and any(cover.upper_storey for cover in card.covers):
        opposing = (unit for unit in state.at(place, side.other) if unit.spotted or unspotted_too)
        return max((level_of(state, unit) for unit in opposing), default=card.level)
    return card.level


def light_on(land: Landscape, place: Place) -> int:
    """F-VIS-3."""
    card = land.map.get(place)
    return max(0, land.light - card.illumination) if card else land.light


def obstacle(
    land: Landscape, origin: Place, level: int, target: Place, target_level: int, *, radio: bool = False
) -> Obstacle | None:
    """What blocks the view, and where. A `radio` minds neither darkness nor smoke (F-COM-2)."""
    if origin == target:
        return None
    if origin.staging or target.staging:
        return Blocked.STAGING, origin if origin.staging else target
    if bearing(origin, target) is None:
        return Blocked.CROOKED, target
    span = distance(origin, target)
    if span > LONGEST_RANGE:
        return Blocked.TOO_FAR, target
    card = land.map.get(origin)
    if card and (card.shelled if radio else card.obscured):
        return Blocked.SMOKE, origin
    if span == 1:
        return None
    if not radio and land.limited_visibility and not _illuminated(land, target):
        return Blocked.DARK, target
    return _in_between(land, origin, target, min(level, target_level), max(level, target_level), radio)


def _illuminated(land: Landscape, place: Place) -> bool:
    return light_on(land, place) < land.light and land.weather < LIMITED_VISIBILITY


def _in_between(
    land: Landscape, origin: Place, target: Place, low: int, high: int, radio: bool
) -> Obstacle | None:
    direction = bearing(origin, target)
    assert direction
    for place in between(origin, target):
        card = land.map.get(place)
        if card is None or not card.face_up:
            return Blocked.UNKNOWN, place
        if card.shelled if radio else card.obscured:
            return Blocked.SMOKE, place
        light = card.light_borders
        if not (direction in light and direction.opposite in light) and not (low >= card.level < high):
            return Blocked.TERRAIN, place
    return None


def sees(state: State, unit: Unit, place: Place) -> bool:
    if place not in state.map:
        return False
    target_level = level_seen_by(state, unit.side, place)
    return obstacle(state, unit.at, level_of(state, unit), place, target_level) is None


def cards_seen(state: State, unit: Unit) -> list[Place]:
    return [card.at for card in state.cards if sees(state, unit, card.at)]


def us_viewpoints(state: State) -> list[tuple[Place, int]]:
    """Each card and level from which the company looks."""
    return sorted({(u.at, level_of(state, u)) for u in state.units if u.side is US and not u.at.staging})


def in_us_sight(state: State, place: Place, level: int) -> bool:
    return any(obstacle(state, at, height, place, level) is None for at, height in us_viewpoints(state))
