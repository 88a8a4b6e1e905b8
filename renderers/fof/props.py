"""What the scenes are made of, seen from the air. Light falls from the top, so a scene may be mirrored."""

import math
import random
from collections.abc import Sequence
from itertools import pairwise

from renderers import paths
from renderers.canvas import Canvas
from renderers.palette import Colour, darker, lighter, mix
from renderers.paths import Box, Point

# Scenes are laid out on a square of this side.
SIDE = 300

MEADOW = "#a6be6e"
LEAF = "#4c8a3c"
DEEP_LEAF = "#2c6336"
LANE = "#e9dab0"
STONE = "#c2bcaa"
SHADE = "#14200c48"
_SHADES = 3
_TUFTS = ("#14110c21", "#fffbea33")


def ground(canvas: Canvas, colour: Colour) -> None:
    canvas.cover(colour)
    canvas.repeat((SIDE / 2, SIDE / 2), SIDE / 2, _grass)


def _grass(canvas: Canvas) -> None:
    """See-through, so that it suits any ground."""
    scatter = random.Random(0)
    for _ in range(70):
        x, y = scatter.uniform(-SIDE / 2, SIDE / 2), scatter.uniform(-SIDE / 2, SIDE / 2)
        canvas.repeat((x, y), 4, _tuft, scatter.choice(_TUFTS))


def _tuft(canvas: Canvas, colour: Colour) -> None:
    canvas.line([(-2.5, -3), (0, 0), (2.5, -3)], colour, 1.1, round_ends=False)


def crop(canvas: Canvas, box: Box, colour: Colour, *, upright: bool) -> None:
    left, top, right, bottom = map(int, box)
    canvas.box(box, colour, darker(colour, 0.2), 1.5, radius=5)
    if upright:
        furrows = [((x, top + 5), (x, bottom - 5)) for x in range(left + 7, right - 3, 9)]
    else:
        furrows = [((left + 5, y), (right - 5, y)) for y in range(top + 7, bottom - 3, 9)]
    for furrow in furrows:
        canvas.line(furrow, darker(colour, 0.11), 2.6, round_ends=False)


def lane(canvas: Canvas, course: str, width: float, colour: Colour = LANE) -> None:
    canvas.line(course, darker(colour, 0.25), width + 3)
    canvas.line(course, colour, width)


def trees(
    canvas: Canvas, scatter: random.Random, crowns: Sequence[tuple[Point, float]], leaf: Colour
) -> None:
    """Each is its place and its radius. Those lower down stand in front."""
    for at, radius in sorted(crowns, key=lambda crown: crown[0][1]):
        # In few shades and sizes, so that most have been drawn before.
        size = round(radius) if radius < 24 else round(radius / 3) * 3
        canvas.repeat(at, 1.3 * size + 1, _tree, leaf, scatter.randrange(_SHADES), size)


def _tree(canvas: Canvas, leaf: Colour, depth: int, radius: int) -> None:
    colour = mix(leaf, DEEP_LEAF, 0.6 * (depth + 0.5) / _SHADES)
    for drop, size, turn, shade in (
        (0.3 * radius, radius, 0, SHADE),
        (0, radius, 0, darker(colour, 0.45)),
        (-0.3, radius - 1.3, 0, darker(colour, 0.14)),
        (-0.14 * radius, 0.76 * radius, 20, colour),
        (-0.3 * radius, 0.42 * radius, 45, mix(colour, "#d9ec8a", 0.26)),
    ):
        with canvas.at(0, drop, scale=size, turn=17 * depth + 29 * radius + turn):
            canvas.shape(_CROWN, shade)


def hedge(canvas: Canvas, scatter: random.Random, course: Sequence[Point]) -> None:
    """An earth bank, grown over."""
    canvas.line(course, "#7d7a45", 22)
    crowns = []
    for start, end in pairwise(course):
        bushes = round(math.dist(start, end) / 16)
        for bush in range(bushes + 1):
            size = scatter.choice((10, 11, 12, 13, 17))
            crowns.append((paths.between(start, end, bush / bushes), size))
    trees(canvas, scatter, crowns, LEAF)


def house(
    canvas: Canvas,
    at: Point,
    length: float,
    depth: float,
    roof: Colour,
    turn: float = 0,
    *,
    chimney: bool = True,
) -> None:
    """A hipped roof, each slope lit by the way that it faces."""
    x, y = length / 2, depth / 2
    ridge = x - y
    with canvas.at(at[0], at[1] + 7, turn=turn):
        canvas.box((-x - 1, -y - 1, x + 1, y + 1), SHADE)
    slopes = {
        -90: [(-x, -y), (x, -y), (ridge, 0), (-ridge, 0)],
        0: [(x, -y), (x, y), (ridge, 0)],
        90: [(-x, y), (x, y), (ridge, 0), (-ridge, 0)],
        180: [(-x, -y), (-x, y), (-ridge, 0)],
    }
    with canvas.at(*at, turn=turn):
        for facing, slope in slopes.items():
            shade = 0.5 + 0.5 * math.sin(math.radians(facing + turn + 25))
            canvas.shape(slope, mix(lighter(roof, 0.24), darker(roof, 0.28), shade), darker(roof, 0.4), 0.8)
        canvas.box((-x, -y, x, y), None, darker(roof, 0.65), 1.6)
        if chimney and ridge > 8:
            canvas.box((ridge - 9, -3.5, ridge - 3, 3.5), STONE, darker(roof, 0.65), 1)


def haystack(canvas: Canvas, x: float, y: float) -> None:
    canvas.circle((x, y + 3), 8, SHADE)
    canvas.circle((x, y), 8, "#d9b95c", "#8a6f2e", 1.2)
    canvas.circle((x, y - 2), 4, "#f0db8f")


# A scalloped outline.
_CROWN = [paths.polar(0.85 + 0.15 * abs(math.sin(math.pi * step / 5)), step * 360 / 35) for step in range(35)]
