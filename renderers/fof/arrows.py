"""Lines from card to card: fire, movement and sight."""

import math
from enum import StrEnum

from msgspec import Struct
from PIL import Image

from renderers import paths
from renderers.cache import sprites
from renderers.canvas import Canvas, stamp
from renderers.fof.pieces import ENEMY_FIRE_COLOUR, US_FIRE_COLOUR
from renderers.palette import GOLD, INK, WHITE
from renderers.paths import Box, Point

# Arrows keep to their right, so that two cards that trade fire show both.
_ASIDE = 24
_STRIDE = 27


class Stroke(StrEnum):
    US_FIRE = "us"
    ENEMY_FIRE = "enemy"
    MOVE = "move"
    SIGHT = "sight"


class Arrow(Struct, frozen=True):
    """Its ends are cards, as row and column."""

    start: tuple[int, int]
    end: tuple[int, int]
    stroke: Stroke


_COLOURS = {
    Stroke.US_FIRE: US_FIRE_COLOUR,
    Stroke.ENEMY_FIRE: ENEMY_FIRE_COLOUR,
    Stroke.MOVE: WHITE,
    Stroke.SIGHT: GOLD,
}
# What is repeated along the line: each stroke has a shape of its own.
_DASHES = {
    Stroke.US_FIRE: "M-10 -5 L10 -5 L10 5 L-10 5 Z",
    Stroke.ENEMY_FIRE: "M-11 -11 L-1 -11 L10 0 L-1 11 L-11 11 L0 0 Z",
    Stroke.MOVE: "M-7 0 Q-7 -6 0 -6 Q7 -6 7 0 Q7 6 0 6 Q-7 6 -7 0 Z",
    Stroke.SIGHT: "M-9 0 L0 -6 L9 0 L0 6 Z",
}
_HEADS = {
    Stroke.US_FIRE: "M-20 -21 L22 0 L-20 21 Z",
    Stroke.ENEMY_FIRE: "M-22 -24 L23 0 L-22 24 L-9 0 Z",
    Stroke.MOVE: "M-14 -16 L16 0 L-14 16 Z",
    Stroke.SIGHT: "M-16 -18 L18 0 L-16 18 Z",
}


def draw_arrow(image: Image.Image, start: Box, end: Box, stroke: Stroke) -> None:
    """From inside the first card to the edge of the second, where no piece lies."""
    origin, target = _middle(start), _middle(end)
    angle = paths.bearing(origin, target)
    aside = {Stroke.SIGHT: 0, Stroke.MOVE: 3 * _ASIDE}.get(stroke, _ASIDE)
    if origin[0] != target[0] and origin[1] != target[1]:
        aside = min(aside, _ASIDE)
    origin, target = paths.polar(aside, angle + 90, origin), paths.polar(aside, angle + 90, target)
    tip = paths.polar(_to_edge(end, angle) + 10, angle + 180, target)
    tail = paths.polar(_to_edge(start, angle) * 0.4, angle, origin)
    for dash in range(1, int(math.dist(tail, tip) / _STRIDE) + 1):
        stamp(
            image, _part(_DASHES[stroke], stroke, round(angle)), paths.polar(dash * _STRIDE, angle + 180, tip)
        )
    stamp(image, _part(_HEADS[stroke], stroke, round(angle)), tip)


@sprites
def arrow_sample(stroke: Stroke) -> Image.Image:
    """A short arrow, for the map's key."""
    canvas = Canvas(66, 42, centred=True)
    for x, outline in ((-20, _DASHES[stroke]), (10, _HEADS[stroke])):
        with canvas.at(x, 0, scale=0.8):
            canvas.shape(outline, _COLOURS[stroke], INK, 2.5)
    return canvas.finish()


@sprites
def _part(outline: str, stroke: Stroke, angle: int) -> Image.Image:
    side = 72 if outline == _HEADS[stroke] else 36
    canvas = Canvas(side, side, centred=True)
    with canvas.at(turn=angle):
        canvas.shape(outline, _COLOURS[stroke], INK, 2.5)
    return canvas.finish()


def _middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def _to_edge(box: Box, angle: float) -> float:
    """How far it is from the middle of the box to its edge."""
    x, y = paths.polar(1, angle)
    return min((box[2] - box[0]) / 2 / max(abs(x), 1e-6), (box[3] - box[1]) / 2 / max(abs(y), 1e-6))
