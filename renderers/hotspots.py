"""Where things lie in a picture, so that the board page can tell what was tapped."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from renderers.paths import Box, Point


class Area(StrEnum):
    """The page shows cards and dice apart, so that they keep their size while the board is zoomed."""

    BOARD = "board"
    HAND = "hand"
    DICE = "dice"


class Hotspot(Struct, frozen=True):
    # The word that stands for it in commands, in any letter case. Two cards may share one.
    name: str
    outline: tuple[Point, ...]
    area: Area = Area.BOARD

    @classmethod
    def around(
        cls, name: str, middle: Point, width: float, height: float, area: Area = Area.BOARD
    ) -> "Hotspot":
        left, top = middle[0] - width / 2, middle[1] - height / 2
        return cls(name, corners((left, top, left + width, top + height)), area)


class PagePicture(Struct, frozen=True):
    data: bytes
    # A later one lies on top of an earlier.
    hotspots: tuple[Hotspot, ...] = ()
    # The part that holds the board, unless that is all of it.
    board: Box | None = None
    # The part that the present question is about.
    focus: Box | None = None


def corners(box: Box) -> tuple[Point, ...]:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)


def box_around(hotspots: Sequence[Hotspot], margin: float) -> Box:
    xs, ys = zip(*(point for hotspot in hotspots for point in hotspot.outline), strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
