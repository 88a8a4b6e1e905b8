"""Lines from card to card: fire, movement and sight."""

import math
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from PIL import Image

from renderers import paths
from renderers.cache import sprites
from renderers.canvas import Canvas, stamp
from renderers.palette import GOLD, INK, WHITE, Colour
from renderers.paths import Box, Point

# Parts are drawn at these steps of angle, so that there are few of them.
_DEGREES = 5


class Stroke(StrEnum):
    US_FIRE = "us"
    ENEMY_FIRE = "enemy"
    MOVE = "move"
    SIGHT = "sight"
    # A final protective line that is laid, but not yet fired.
    PLANNED_FIRE = "planned"
    # Orders that go by radio or phone.
    LINK = "link"


class Arrow(Struct, frozen=True):
    """Its ends are cards, as row and column."""

    start: tuple[int, int]
    end: tuple[int, int]
    stroke: Stroke

    @property
    def cards(self) -> set[tuple[int, int]]:
        """Those that it may touch: the rectangle between its ends."""
        rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(self.start, self.end, strict=True))
        return {(row, column) for row in rows for column in columns}


class _Style(NamedTuple):
    colour: Colour
    # What is repeated along the line. Each stroke has a shape of its own.
    dash: str
    stride: int
    # With its tip at the origin.
    head: str
    # Arrows keep to their right, so that two cards that trade fire show both.
    aside: int


_STYLES = {
    Stroke.US_FIRE: _Style("#7ccbff", "M-11 -6 L11 -6 L11 6 L-11 6 Z", 23, "M-34 -19 L0 0 L-34 19 Z", 20),
    Stroke.ENEMY_FIRE: _Style(
        "#f03a2c", "M-11 -10 L1 -10 L10 0 L1 10 L-11 10 L-2 0 Z", 16, "M-38 -21 L0 0 L-38 21 L-28 0 Z", 20
    ),
    Stroke.MOVE: _Style(
        WHITE, "M-5 0 Q-5 -5 0 -5 Q5 -5 5 0 Q5 5 0 5 Q-5 5 -5 0 Z", 17, "M-22 -12 L0 0 L-22 12 Z", 0
    ),
    Stroke.SIGHT: _Style(GOLD, "M-9 0 L0 -6 L9 0 L0 6 Z", 19, "M-30 -16 L0 0 L-30 16 Z", 0),
    Stroke.LINK: _Style(GOLD, "M-8 -5 L8 -5 L8 5 L-8 5 Z", 24, "M-30 -16 L0 0 L-30 16 L-22 0 Z", 12),
    Stroke.PLANNED_FIRE: _Style(
        "#e2f3fe",
        "M-7 -3.5 L7 -3.5 L7 3.5 L-7 3.5 Z",
        20,
        "M-26 -17 L0 0 L-26 17 L-26 7 L-15 0 L-26 -7 Z",
        20,
    ),
}


def draw_shaft(image: Image.Image, start: Box, end: Box, stroke: Stroke) -> None:
    tail, tip, angle = _course(start, end, stroke)
    style = _STYLES[stroke]
    dash = _part(style.dash, style.colour, _DEGREES * round(angle / _DEGREES), 32)
    for distance in range(18 + style.stride, round(math.dist(tail, tip)), style.stride):
        stamp(image, dash, paths.polar(distance, angle + 180, tip))


def draw_head(image: Image.Image, start: Box, end: Box, stroke: Stroke) -> None:
    _, tip, angle = _course(start, end, stroke)
    style = _STYLES[stroke]
    head = _part(style.head, style.colour, _DEGREES * round(angle / _DEGREES), 60, 20)
    stamp(image, head, paths.polar(20, angle + 180, tip))


@sprites
def arrow_sample(stroke: Stroke) -> Image.Image:
    """A short arrow, for the map's key."""
    canvas, style = Canvas(44, 30), _STYLES[stroke]
    for x, outline in ((10, style.dash), (42, style.head)):
        with canvas.at(x, 15, scale=0.64):
            canvas.shape(outline, style.colour, INK, 2)
    return canvas.finish()


def _course(start: Box, end: Box, stroke: Stroke) -> tuple[Point, Point, float]:
    """From the pieces on the first card to just inside the second, where none lies."""
    (left, top, right, bottom), origin, target = end, _middle(start), _middle(end)
    aside = _STYLES[stroke].aside
    if origin[0] != target[0] and origin[1] != target[1]:
        # A diagonal enters by the corner, as it does in the rules, whatever the shape of the cards.
        tip = left + 13 if origin[0] < left else right - 13, top + 13 if origin[1] < top else bottom - 13
        aside = min(aside, 9)
    elif origin[0] == target[0]:
        # Right of the middle, it passes clear of the cards' titles.
        lane = target[0] + (right - left) / 8
        origin, tip = (lane, origin[1]), (lane, top + 12 if origin[1] < top else bottom - 12)
    else:
        tip = left + 13 if origin[0] < left else right - 13, target[1]
    angle = paths.bearing(origin, tip)
    tail = paths.polar(20, angle, origin)
    return paths.polar(aside, angle + 90, tail), paths.polar(aside, angle + 90, tip), angle


@sprites
def _part(outline: str, colour: Colour, angle: int, side: int, ahead: int = 0) -> Image.Image:
    canvas = Canvas(side, side, centred=True)
    with canvas.at(turn=angle), canvas.at(ahead, 0):
        canvas.shape(outline, colour, INK, 2)
    return canvas.finish()


def _middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
