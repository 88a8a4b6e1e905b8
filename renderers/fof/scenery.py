"""Each kind of terrain as seen from the air."""

import random
from collections.abc import Callable
from enum import StrEnum
from itertools import pairwise

from PIL import Image, ImageChops

from renderers import paths
from renderers.cache import sprites
from renderers.canvas import Canvas
from renderers.fof import far_scenery
from renderers.fof.props import (
    DEEP_LEAF,
    LANE,
    LEAF,
    MEADOW,
    SHADE,
    SIDE,
    STONE,
    crop,
    ground,
    haystack,
    hedge,
    house,
    lane,
    trees,
)
from renderers.palette import CLEAR, darker, faded, lighter, mix

_WHEAT = "#e6cd7c"
_PLOUGH = "#b8935f"
_WATER = "#6fb0bd"
_TILE = "#c0603c"
_SLATE = "#6f7b8a"
_THATCH = "#b3934f"
_HILLSIDE = (
    "M-138 10 C-150 -60 -95 -128 -30 -122 C10 -118 30 -92 72 -102 C128 -112 150 -40 128 8 "
    "C112 44 132 84 88 112 C44 138 6 100 -34 116 C-88 134 -128 72 -138 10 Z"
)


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
    PADDIES = "paddies"
    ROCKS = "rocks"
    JUNGLE = "jungle"
    SAND = "sand"
    SNOW = "snow"
    HILL = "hill"
    STAGING = "staging"
    UNKNOWN = "unknown"


@sprites
def scenery(kind: Scenery, side: int) -> Image.Image:
    """A square RGB picture."""
    canvas, scatter = Canvas(side, side, samples=2), random.Random(kind.value)
    with canvas.at(scale=side / SIDE):
        _SCENES[kind](canvas, scatter)
    return ImageChops.overlay(canvas.finish_opaque(), _dappling(side))


@sprites
def _dappling(side: int) -> Image.Image:
    """Patches of sun and cloud keep the flat colours from looking printed."""
    patches = Image.frombytes("L", (7, 7), bytes(random.Random(0).choices(range(108, 148), k=49)))
    return patches.resize((side, side), Image.Resampling.BICUBIC).convert("RGB")


@sprites
def contours(side: int) -> Image.Image:
    """What is laid over a scene that stands on a hill."""
    canvas = Canvas(side, side, centred=True, samples=2)
    with canvas.at(scale=side / SIDE):
        canvas.box((-SIDE, -SIDE, SIDE, SIDE), "#5a3c1458")
        for step, scale in enumerate((1.12, 0.9, 0.68)):
            with canvas.at(0, -4 * step, scale=scale, turn=7 * step):
                canvas.shape(_HILLSIDE, CLEAR)
                canvas.shape(_HILLSIDE, faded("#f3d596", 0.08 + 0.13 * step), "#6b4a1fc0", 2.6 / scale)
    return canvas.finish()


def _fields(canvas: Canvas, scatter: random.Random) -> None:
    ground(canvas, MEADOW)
    with canvas.at(-14, 18, turn=-7):
        crop(canvas, (-30, -40, 166, 124), _WHEAT, upright=False)
        crop(canvas, (184, -40, 340, 150), mix(MEADOW, _WHEAT, 0.45), upright=True)
        crop(canvas, (-30, 132, 84, 330), mix(_PLOUGH, _WHEAT, 0.3), upright=True)
        crop(canvas, (184, 158, 340, 340), lighter(_WHEAT, 0.15), upright=False)
        lane(canvas, "M175 -40 L175 340", 8)
    for x, y in ((122, 166), (144, 196), (120, 226), (150, 250)):
        haystack(canvas, x, y)


def _orchard(canvas: Canvas, scatter: random.Random) -> None:
    ground(canvas, lighter(MEADOW, 0.1))
    for row in range(5):
        canvas.box((0, 18 + 60 * row, SIDE, 46 + 60 * row), mix(MEADOW, LEAF, 0.12))
    places = [
        (30 * (row % 2) + 60 * column + scatter.uniform(-3, 3), 28 + 60 * row + scatter.uniform(-2, 2))
        for row in range(5)
        for column in range(6)
    ]
    trees(canvas, scatter, [(at, scatter.uniform(18, 21)) for at in places], "#77aa45")
    for place in places:
        for angle in range(scatter.randrange(90), 360, 90):
            canvas.circle(paths.polar(scatter.uniform(6, 12), angle, place), 2, "#e2583a")


def _woods(canvas: Canvas, scatter: random.Random) -> None:
    ground(canvas, darker(DEEP_LEAF, 0.15))
    crowns = [
        (
            (column * 50 + row % 2 * 25 + scatter.uniform(-9, 9), row * 44 + scatter.uniform(-9, 9)),
            scatter.uniform(25, 34),
        )
        for row in range(8)
        for column in range(7)
    ]
    trees(canvas, scatter, crowns, LEAF)


def _marsh(canvas: Canvas, scatter: random.Random) -> None:
    ground(canvas, "#8fab72")
    for pool in (
        "M-5 70 C40 30 120 50 130 85 C140 125 70 115 50 140 C30 160 -10 140 -5 70 Z",
        "M165 120 C190 70 270 80 305 100 L305 175 C260 200 240 160 205 175 C170 185 152 150 165 120 Z",
        "M60 215 C90 180 150 195 180 220 C225 225 225 280 170 275 C130 268 40 285 60 215 Z",
        "M165 20 C190 0 250 5 250 30 C245 55 160 55 165 20 Z",
    ):
        canvas.line(pool, "#74925f", 14)
        canvas.shape(pool, _WATER, darker(_WATER, 0.35), 2)
    for x, y in ((50, 80), (84, 94), (22, 116), (216, 116), (256, 140), (196, 148), (104, 226), (150, 248)):
        canvas.line([(x - 9, y), (x + 9, y)], lighter(_WATER, 0.5), 1.8)
    for _ in range(34):
        canvas.repeat((scatter.uniform(0, SIDE), scatter.uniform(0, SIDE)), 21, _bulrush)


def _bulrush(canvas: Canvas) -> None:
    canvas.line("M0 0 L0 -15 M-2 0 L-8 -11 M2 0 L8 -12", "#3f5e30", 1.8, round_ends=False)
    canvas.line("M0 -12 L0 -18", "#6b4524", 3.4)


def _gully(canvas: Canvas, scatter: random.Random, turn: float = 0) -> None:
    ground(canvas, MEADOW)
    course = "M0 -175 C-45 -90 50 -40 5 20 C-28 70 12 110 -2 175"
    with canvas.at(SIDE / 2, SIDE / 2, turn=turn):
        for width, colour in ((132, "#7f8f4c"), (127, "#d3bd83"), (98, "#b3955f"), (66, "#8f7248")):
            canvas.line(course, colour, width)
        bed = paths.traced(course)[0]
        for here, ahead in pairwise(bed):
            for side in (-90, 90):
                across = paths.bearing(here, ahead) + side
                scar = [paths.polar(reach, across, here) for reach in (62, scatter.uniform(38, 50))]
                canvas.line(scar, "#8f7248", 2)
        canvas.line(course, "#67522f", 32)
        canvas.line(course, _WATER, 9)
    banks = ((44, 60), (58, 190), (34, 244), (250, 48), (262, 140), (244, 240))
    trees(canvas, scatter, [((y, x) if turn else (x, y), scatter.uniform(13, 19)) for x, y in banks], LEAF)


def _gully_across(canvas: Canvas, scatter: random.Random) -> None:
    _gully(canvas, scatter, -90)


def _hedgerow(canvas: Canvas, scatter: random.Random) -> None:
    ground(canvas, MEADOW)
    with canvas.at(turn=-3):
        crop(canvas, (-20, -10, 100, 108), mix(MEADOW, _WHEAT, 0.75), upright=True)
        crop(canvas, (186, 216, 310, 330), mix(_PLOUGH, MEADOW, 0.25), upright=False)
    for course in (
        ((116, 78), (210, 70), (305, 84)),
        ((-5, 112), (112, 104)),
        ((102, -5), (114, 104), (122, 208)),
        ((-5, 222), (122, 208), (305, 196)),
        ((192, 216), (200, 305)),
    ):
        hedge(canvas, scatter, course)


def _farm(canvas: Canvas, scatter: random.Random) -> None:
    ground(canvas, MEADOW)
    crop(canvas, (-10, 232, 130, 310), _PLOUGH, upright=False)
    crop(canvas, (176, 232, 310, 310), _WHEAT, upright=True)
    canvas.box((58, 72, 246, 212), LANE, darker(STONE, 0.3), 4, radius=6)
    canvas.line("M152 200 L154 310", LANE, 22)
    house(canvas, (136, 90), 124, 50, _TILE)
    house(canvas, (226, 154), 96, 44, _THATCH, turn=90)
    house(canvas, (78, 170), 64, 38, _SLATE, turn=90)
    canvas.circle((148, 160), 8, _WATER, darker(STONE, 0.35), 3.5)
    haystack(canvas, 186, 190)
    trees(canvas, scatter, [(at, 21) for at in ((26, 56), (20, 130), (70, 26), (262, 46), (284, 104))], LEAF)


def _village(canvas: Canvas, scatter: random.Random) -> None:
    ground(canvas, mix(MEADOW, STONE, 0.25))
    lane(canvas, "M-10 160 Q150 140 310 156 M146 -10 Q160 150 144 310", 30, lighter(STONE, 0.4))
    canvas.circle((152, 150), 30, lighter(STONE, 0.4))
    canvas.circle((152, 150), 9, _WATER, darker(STONE, 0.35), 3)
    for x, y, length, turn, roof in (
        (102, 24, 50, 88, _TILE),
        (196, 40, 62, 88, _TILE),
        (102, 92, 68, 88, _SLATE),
        (38, 112, 60, -4, _TILE),
        (212, 106, 68, 0, _TILE),
        (280, 110, 50, 3, _THATCH),
        (40, 200, 58, -4, _SLATE),
        (104, 208, 62, 91, _TILE),
        (198, 204, 58, 91, _SLATE),
        (260, 196, 62, 3, _TILE),
        (102, 274, 48, 93, _THATCH),
        (192, 268, 52, 93, _TILE),
    ):
        house(canvas, (x, y), length, 39, roof, turn)
    trees(canvas, scatter, [(at, 22) for at in ((40, 48), (260, 46), (38, 260), (258, 256))], LEAF)


def _church(canvas: Canvas, scatter: random.Random) -> None:
    ground(canvas, MEADOW)
    lane(canvas, "M78 240 L72 310", 22, lighter(STONE, 0.4))
    canvas.box((28, 64, 276, 244), lighter(STONE, 0.4), darker(STONE, 0.3), 4, radius=22)
    house(canvas, (186, 150), 136, 46, _SLATE, turn=90, chimney=False)
    house(canvas, (172, 150), 174, 58, _SLATE, chimney=False)
    canvas.shape("M48 176 L108 176 L78 238 Z", SHADE)
    house(canvas, (78, 150), 62, 62, lighter(_SLATE, 0.2))
    for colour, width in ((darker(_SLATE, 0.7), 7), ("#f8dc72", 4)):
        canvas.line("M78 134 L78 165 M68 144 L88 144", colour, width)
    trees(
        canvas, scatter, [(at, 22) for at in ((30, 32), (140, 28), (266, 34), (160, 276), (262, 272))], LEAF
    )


def _cemetery(canvas: Canvas, scatter: random.Random) -> None:
    ground(canvas, MEADOW)
    canvas.box((26, 34, 274, 268), mix(MEADOW, LEAF, 0.25), darker(STONE, 0.45), 8, radius=3)
    canvas.box((26, 34, 274, 268), None, STONE, 5, radius=3)
    lane(canvas, "M150 90 L150 310", 18)
    house(canvas, (150, 70), 52, 38, _SLATE, turn=90)
    for y in range(72, 250, 42):
        for x in (54, 84, 114, 186, 216, 246):
            canvas.repeat((x, y), 20, _grave)


def _grave(canvas: Canvas) -> None:
    canvas.box((-7, 0, 7, 19), mix(_PLOUGH, MEADOW, 0.2), radius=3)
    canvas.line("M0 -13 L0 5 M-6 -6 L6 -6", darker(MEADOW, 0.6), 6)
    canvas.line("M0 -13 L0 5 M-6 -6 L6 -6", "#f7f4e8", 3.6)


def _hill(canvas: Canvas, scatter: random.Random) -> None:
    ground(canvas, MEADOW)
    for step in range(5):
        with canvas.at(150 + 3 * step, 150 - 3 * step, scale=1 - 0.19 * step):
            canvas.shape(_HILLSIDE, mix(MEADOW, "#ecd08e", (step + 1) / 5), "#8d7140", 2 + step)


def _staging(canvas: Canvas, scatter: random.Random) -> None:
    ground(canvas, "#97a070")
    canvas.line([(-5, 186), (SIDE + 5, 186)], "#b7ae80", 26)
    for y in (180, 192):
        canvas.line([(-5, y), (SIDE + 5, y)], "#9d9266", 2.5)


def _unknown(canvas: Canvas, scatter: random.Random) -> None:
    """The back of a card."""
    canvas.box((0, 0, SIDE, SIDE), "#47543f")
    for step in range(1, 12):
        with canvas.at(SIDE / 2, SIDE / 2, scale=0.16 * step, turn=7 * step):
            canvas.line(_HILLSIDE, "#58674e", 12 / step)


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
    Scenery.PADDIES: far_scenery.paddies,
    Scenery.ROCKS: far_scenery.rocks,
    Scenery.JUNGLE: far_scenery.jungle,
    Scenery.SAND: far_scenery.sand,
    Scenery.SNOW: far_scenery.snow,
    Scenery.HILL: _hill,
    Scenery.STAGING: _staging,
    Scenery.UNKNOWN: _unknown,
}
