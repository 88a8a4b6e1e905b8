"""Places on the map, and the straight lines between them (F-GEN-1)."""

import re
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple


class Direction(StrEnum):
    """North faces the enemy. A card has a border in each direction: four sides and four corners."""

    N = "n"
    NE = "ne"
    E = "e"
    SE = "se"
    S = "s"
    SW = "sw"
    W = "w"
    NW = "nw"

    @property
    def opposite(self) -> "Direction":
        rows, columns = STEPS[self]
        return _BY_STEP[-rows, -columns]


STEPS = {
    Direction.N: (1, 0),
    Direction.NE: (1, 1),
    Direction.E: (0, 1),
    Direction.SE: (-1, 1),
    Direction.S: (-1, 0),
    Direction.SW: (-1, -1),
    Direction.W: (0, -1),
    Direction.NW: (1, -1),
}
_BY_STEP = {step: direction for direction, step in STEPS.items()}
_NAME = re.compile(r"(\d{1,2})\.([w-]?)(\d{1,2})", re.ASCII)

STAGING_ROW = 0
LONGEST_RANGE = 3

# Room for every pair of cards on a large map. The bound is for places that players type.
_remembered = lru_cache(maxsize=16384)


class Place(NamedTuple):
    """Where a card lies. Row 1 is the US side, row 0 the staging area; column 1 is the west edge."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{self.row}.{self.column}"

    @classmethod
    def named(cls, name: str) -> "Place | None":
        """Release 0.1.0 wrote 4.-1 as 4.w1."""
        match = _NAME.fullmatch(name)
        return cls(int(match[1]), -int(match[3]) if match[2] else int(match[3])) if match else None

    @property
    def staging(self) -> bool:
        return self.row == STAGING_ROW

    def toward(self, direction: Direction, cards: int = 1) -> "Place":
        rows, columns = STEPS[direction]
        return Place(self.row + rows * cards, self.column + columns * cards)


@_remembered
def distance(one: Place, other: Place) -> int:
    return max(abs(one.row - other.row), abs(one.column - other.column))


@cache
def neighbours(place: Place) -> tuple[Place, ...]:
    """The eight adjacent places, by row then column, whether or not a card lies there."""
    return tuple(sorted(place.toward(direction) for direction in Direction))


@cache
def ray(origin: Place, direction: Direction) -> tuple[Place, ...]:
    """The places out to the longest range, nearest first."""
    return tuple(origin.toward(direction, cards) for cards in range(1, LONGEST_RANGE + 1))


@_remembered
def bearing(origin: Place, target: Place) -> Direction | None:
    """None for the same card, and for cards that no straight line joins."""
    rows, columns = target.row - origin.row, target.column - origin.column
    if rows and columns and abs(rows) != abs(columns):
        return None
    return _BY_STEP.get(((rows > 0) - (rows < 0), (columns > 0) - (columns < 0)))


@_remembered
def between(origin: Place, target: Place) -> tuple[Place, ...]:
    """The places that a straight line passes through, without its ends."""
    direction = bearing(origin, target)
    return ray(origin, direction)[: distance(origin, target) - 1] if direction else ()
