"""Each kind of terrain as seen from the air."""

import random
from collections.abc import Callable
from enum import StrEnum

from PIL import Image

from renderers import paths
from renderers.cache import sprites
from renderers.canvas import Canvas
from renderers.palette import Colour, darker, faded, lighter, mix
from renderers.paths import Box, Point

# Scenes are laid out on a square of this side, and drawn larger so that a close-up stays sharp.
_SIDE = 300
_PIXELS = 660

_MEADOW = "#b3bf7a"
_WHEAT = "#dcc983"
_PLOUGH = "#bfa172"
_LEAF = "#587f40"
_LANE = "#e2d5ab"
_STONE = "#b9b4a4"
_WATER = "#84b0b0"
_TILE = "#b5603f"
_SLATE = "#6d7580"
_SHADE = "#1c241240"


class Scenery(StrEnum):
    FIELDS = "fields"
    ORCHARD = "orchard"
    WOODS = "woods"
    MARSH = "marsh"
    GULLY = "gully"
    GULLY_ACROSS = "gully across"
    HEDGEROW = "hedgerow"
    FARM = "farm"
    VILLAGE = "village"
    CHURCH = "church"
    CEMETERY = "cemetery"
    HILL = "hill"
    STAGING = "staging"
    UNKNOWN = "unknown"


@sprites
def scenery(kind: Scenery) -> Image.Image:
    """A square RGB picture."""
    canvas = Canvas(_PIXELS, _PIXELS, samples=2)
    with canvas.at(scale=_PIXELS / _SIDE):
        _SCENES[kind](canvas, random.Random(kind.value))
    return canvas.finish_opaque()


def _fields(canvas: Canvas, scatter: random.Random) -> None:
    _ground(canvas, scatter, _MEADOW)
    _crop(canvas, (-10, -10, 168, 128), _WHEAT, upright=False)
    _crop(canvas, (176, -10, 310, 176), mix(_MEADOW, _WHEAT, 0.45), upright=True)
    _crop(canvas, (-10, 136, 104, 310), mix(_PLOUGH, _WHEAT, 0.5), upright=True)
    _crop(canvas, (112, 184, 310, 310), lighter(_WHEAT, 0.12), upright=False)
    for x, y in ((128, 152), (150, 166)):
        canvas.circle((x + 2, y + 2), 7, _SHADE)
        canvas.circle((x, y), 7, _WHEAT, darker(_WHEAT), 1)


def _orchard(canvas: Canvas, scatter: random.Random) -> None:
    _ground(canvas, scatter, lighter(_MEADOW, 0.08))
    for row in range(5):
        canvas.box((0, 16 + row * 60, _SIDE, 44 + row * 60), mix(_MEADOW, _LEAF, 0.14))
        for column in range(5):
            x, y = 30 + column * 60, 30 + row * 60
            _tree(canvas, scatter, (x, y), 18, "#73994a")
            for _ in range(4):
                canvas.circle((x + scatter.uniform(-10, 10), y + scatter.uniform(-10, 10)), 1.9, "#d6553c")


def _woods(canvas: Canvas, scatter: random.Random) -> None:
    _ground(canvas, scatter, "#5f7d47")
    for row in range(7):
        for column in range(7):
            x = column * 48 + row % 2 * 24 + scatter.uniform(-9, 9)
            at = x, row * 48 + scatter.uniform(-3, 15)
            _tree(canvas, scatter, at, scatter.uniform(23, 31), mix(_LEAF, "#35623f", scatter.random()))


def _marsh(canvas: Canvas, scatter: random.Random) -> None:
    _ground(canvas, scatter, "#98ac7c")
    for pool in (
        "M-5 70 C40 30 120 50 130 85 C140 125 70 115 50 140 C30 160 -10 140 -5 70 Z",
        "M165 120 C190 70 270 80 305 100 L305 175 C260 200 240 160 205 175 C170 185 152 150 165 120 Z",
        "M60 215 C90 180 150 195 180 220 C225 225 225 280 170 275 C130 268 40 285 60 215 Z",
        "M165 20 C190 0 250 5 250 30 C245 55 160 55 165 20 Z",
    ):
        canvas.line(pool, "#7f976f", 9)
        canvas.shape(pool, _WATER, lighter(_WATER), 1.5)
    for _ in range(46):
        with canvas.at(scatter.uniform(0, _SIDE), scatter.uniform(0, _SIDE)):
            canvas.line("M0 0 L0 -13 M-2 0 L-7 -9 M2 0 L7 -10", "#506b3c", 1.6)
            canvas.line("M0 -10 L0 -15", "#74532f", 2.8)


def _gully(canvas: Canvas, scatter: random.Random) -> None:
    _ground(canvas, scatter, _MEADOW)
    course = "M150 -20 C110 60 195 110 155 170 C125 220 160 260 148 320"
    for width, colour in ((128, "#c9bd85"), (104, "#b09566"), (72, "#927750"), (40, "#756040"), (9, _WATER)):
        canvas.line(course, colour, width)
    for x, y in ((52, 60), (66, 190), (40, 250), (246, 48), (258, 140), (240, 240)):
        _tree(canvas, scatter, (x, y), scatter.uniform(11, 16), _LEAF)


def _gully_across(canvas: Canvas, scatter: random.Random) -> None:
    with canvas.at(0, _SIDE, turn=-90):
        _gully(canvas, scatter)


def _hedgerow(canvas: Canvas, scatter: random.Random) -> None:
    _ground(canvas, scatter, _MEADOW)
    _crop(canvas, (-10, -10, 118, 110), mix(_MEADOW, _WHEAT, 0.6), upright=True)
    _crop(canvas, (190, 205, 310, 310), mix(_PLOUGH, _MEADOW, 0.4), upright=False)
    for start, end in (
        ((-5, 116), (122, 108)),
        ((116, -5), (126, 200)),
        ((126, 72), (305, 84)),
        ((-5, 214), (305, 196)),
        ((186, 204), (194, 305)),
    ):
        canvas.line((start, end), darker(_PLOUGH, 0.2), 20)
        bushes = round((abs(end[0] - start[0]) + abs(end[1] - start[1])) / 14)
        for bush in range(bushes + 1):
            at = paths.between(start, end, bush / bushes)
            _tree(canvas, scatter, at, scatter.uniform(9, 13), mix(_LEAF, "#35623f", scatter.random()))


def _farm(canvas: Canvas, scatter: random.Random) -> None:
    _ground(canvas, scatter, _MEADOW)
    _crop(canvas, (-10, 226, 130, 310), _PLOUGH, upright=False)
    _crop(canvas, (176, 226, 310, 310), _WHEAT, upright=True)
    canvas.line("M152 200 L154 310", _LANE, 20)
    canvas.box((60, 66, 244, 208), _LANE, darker(_STONE), 4, radius=4)
    _house(canvas, (140, 84), 120, 48, _TILE)
    _house(canvas, (226, 152), 92, 42, "#a98c55", turn=90)
    _house(canvas, (78, 166), 62, 36, _SLATE, turn=90)
    canvas.circle((152, 156), 8, _WATER, darker(_STONE), 3)
    for at in ((26, 50), (24, 130), (270, 40), (280, 100)):
        _tree(canvas, scatter, at, 19, _LEAF)


def _village(canvas: Canvas, scatter: random.Random) -> None:
    _ground(canvas, scatter, mix(_MEADOW, _STONE, 0.4))
    streets = "M-10 160 Q150 140 310 156 M146 -10 Q160 150 144 310"
    canvas.line(streets, darker(_STONE, 0.12), 36)
    canvas.line(streets, lighter(_STONE, 0.35), 30)
    for x, y, length, turn, roof in (
        (36, 112, 58, -4, _TILE),
        (104, 94, 70, 88, _SLATE),
        (102, 24, 50, 88, _TILE),
        (196, 40, 62, 88, _TILE),
        (210, 108, 70, 0, _TILE),
        (278, 112, 48, 3, _SLATE),
        (40, 200, 56, -4, _SLATE),
        (106, 208, 64, 91, _TILE),
        (102, 274, 46, 93, _TILE),
        (196, 202, 58, 91, _SLATE),
        (260, 196, 62, 3, _TILE),
        (192, 268, 52, 93, _TILE),
    ):
        _house(canvas, (x, y), length, 38, roof, turn)
    for at in ((38, 46), (262, 48), (36, 262), (258, 258)):
        _tree(canvas, scatter, at, 20, _LEAF)


def _church(canvas: Canvas, scatter: random.Random) -> None:
    _ground(canvas, scatter, _MEADOW)
    canvas.box((30, 62, 274, 244), lighter(_STONE, 0.3), darker(_STONE), 4, radius=22)
    canvas.line("M74 240 L70 310", lighter(_STONE, 0.3), 24)
    canvas.circle((232, 152), 26, darker(_SLATE, 0.1), darker(_SLATE, 0.5), 1.5)
    _house(canvas, (160, 152), 146, 58, _SLATE)
    _house(canvas, (186, 152), 134, 44, _SLATE, turn=90)
    canvas.shape("M52 180 L104 180 L150 222 L104 232 Z", _SHADE)
    with canvas.at(78, 152):
        for quarter, shade in enumerate((0.0, 0.3, 0.45, 0.12)):
            with canvas.at(turn=90 * quarter):
                canvas.shape("M0 0 L-29 -29 L29 -29 Z", darker("#97a0a8", shade), darker(_SLATE, 0.5), 1.5)
        canvas.line("M0 -12 L0 13 M-8 -4 L8 -4", "#f3d877", 4)
    for at in ((30, 30), (140, 28), (266, 32), (160, 276), (262, 272)):
        _tree(canvas, scatter, at, 20, _LEAF)


def _cemetery(canvas: Canvas, scatter: random.Random) -> None:
    _ground(canvas, scatter, _MEADOW)
    canvas.box((28, 34, 272, 268), mix(_MEADOW, _LEAF, 0.2), _STONE, 6, radius=3)
    canvas.line("M150 90 L150 310", _LANE, 18)
    _house(canvas, (150, 66), 46, 36, _SLATE, turn=90)
    for y in range(72, 250, 42):
        for x in (54, 84, 114, 186, 216, 246):
            with canvas.at(x, y):
                canvas.box((-7, 0, 7, 19), mix(_PLOUGH, _MEADOW, 0.3), radius=3)
                canvas.line("M2 -11 L2 7 M-4 -4 L8 -4", darker(_MEADOW, 0.4), 3.5)
                canvas.line("M0 -13 L0 5 M-6 -6 L6 -6", "#f1eee2", 3.5)


def _hill(canvas: Canvas, scatter: random.Random) -> None:
    _ground(canvas, scatter, _MEADOW)
    for step in range(5):
        with canvas.at(150 + 3 * step, 150 - 3 * step, scale=1 - 0.19 * step):
            canvas.shape(
                "M-135 0 C-140 -90 -50 -140 20 -125 C110 -120 145 -50 130 20 "
                "C120 110 40 135 -25 125 C-90 120 -130 70 -135 0 Z",
                mix(_MEADOW, "#e6cf96", (step + 1) / 5),
                "#8d7a4a",
                2 + step,
            )


def _staging(canvas: Canvas, scatter: random.Random) -> None:
    _ground(canvas, scatter, "#8d9070")
    for y in (138, 162):
        canvas.line([(-5, y), (305, y)], "#9fa07e", 9)


def _unknown(canvas: Canvas, scatter: random.Random) -> None:
    canvas.box((0, 0, _SIDE, _SIDE), "#4d574c")
    for offset in range(-_SIDE, _SIDE, 24):
        canvas.line([(offset, 0), (offset + _SIDE, _SIDE)], "#566155", 2)
        canvas.line([(offset, _SIDE), (offset + _SIDE, 0)], "#566155", 2)


def _ground(canvas: Canvas, scatter: random.Random, colour: Colour) -> None:
    canvas.box((0, 0, _SIDE, _SIDE), colour)
    for _ in range(110):
        x, y = scatter.uniform(0, _SIDE), scatter.uniform(0, _SIDE)
        tuft = scatter.choice((darker(colour, 0.09), lighter(colour, 0.14)))
        canvas.line([(x, y), (x + scatter.uniform(3, 8), y)], tuft, 1.6)


def _crop(canvas: Canvas, box: Box, colour: Colour, *, upright: bool) -> None:
    left, top, right, bottom = map(int, box)
    canvas.box(box, colour, darker(colour, 0.14), 1.5, radius=4)
    if upright:
        furrows = [((x, top + 5), (x, bottom - 5)) for x in range(left + 7, right - 3, 9)]
    else:
        furrows = [((left + 5, y), (right - 5, y)) for y in range(top + 7, bottom - 3, 9)]
    for furrow in furrows:
        canvas.line(furrow, darker(colour, 0.09), 2)


def _tree(canvas: Canvas, scatter: random.Random, at: Point, radius: float, colour: Colour) -> None:
    with canvas.at(*at, scale=radius / 20):
        canvas.circle((4, 5), 20, _SHADE)
        start = scatter.uniform(0, 60)
        lobes = [paths.polar(11, start + 60 * lobe) for lobe in range(6)]
        for lobe in lobes:
            canvas.circle(lobe, 10, darker(colour, 0.3))
        for x, y in ((0, 0), *lobes):
            canvas.circle((x - 0.7, y - 0.9), 8.4, colour)
        for x, y in ((-6, -6), (2, -9), (-9, 2)):
            canvas.circle((x, y), 4.6, lighter(colour, 0.14))


def _house(canvas: Canvas, at: Point, length: float, depth: float, roof: Colour, turn: float = 0) -> None:
    x, y = length / 2, depth / 2
    with canvas.at(at[0] + 4, at[1] + 5, turn=turn):
        canvas.box((-x, -y, x, y), faded(_SHADE, 0.3))
    with canvas.at(*at, turn=turn):
        canvas.box((-x, -y, x, 0), lighter(roof, 0.14))
        canvas.box((-x, 0, x, y), darker(roof, 0.14))
        for course in (-2 * y / 3, -y / 3, y / 3, 2 * y / 3):
            canvas.line([(-x, course), (x, course)], darker(roof, 0.24 if course > 0 else 0), 0.8)
        canvas.box((-x, -y, x, y), None, darker(roof, 0.55), 1.5)
        canvas.box((x - 16, -4, x - 9, 4), _STONE, darker(roof, 0.55), 1)


_SCENES: dict[Scenery, Callable[[Canvas, random.Random], None]] = {
    Scenery.FIELDS: _fields,
    Scenery.ORCHARD: _orchard,
    Scenery.WOODS: _woods,
    Scenery.MARSH: _marsh,
    Scenery.GULLY: _gully,
    Scenery.GULLY_ACROSS: _gully_across,
    Scenery.HEDGEROW: _hedgerow,
    Scenery.FARM: _farm,
    Scenery.VILLAGE: _village,
    Scenery.CHURCH: _church,
    Scenery.CEMETERY: _cemetery,
    Scenery.HILL: _hill,
    Scenery.STAGING: _staging,
    Scenery.UNKNOWN: _unknown,
}
