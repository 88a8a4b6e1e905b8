"""Ground that Normandy has not, for other theatres."""

import random

from renderers import paths
from renderers.canvas import Canvas
from renderers.fof.props import DEEP_LEAF, LEAF, MEADOW, SIDE, STONE, ground, trees
from renderers.palette import darker, lighter, mix

_FLOODED = "#8dbfb4"
_DIKE = "#a58d5c"
_SAND = "#e9d5a0"
_SNOW = "#d5e1ec"
_EARTH = "#b3a284"


def paddies(canvas: Canvas, scatter: random.Random) -> None:
    ground(canvas, _DIKE)
    with canvas.at(-20, -8, turn=-5):
        for row in range(5):
            for column in range(4):
                x, y = 104 * column - 46 * (row % 2), 76 * row
                colour = mix(_FLOODED, MEADOW, scatter.choice((0, 0.25, 0.8)))
                canvas.box((x, y, x + 95, y + 67), colour, darker(_DIKE, 0.25), 2, radius=12)
                for across in range(14, 90, 17):
                    for down in (18, 36, 54):
                        with canvas.at(x + across, y + down):
                            canvas.line("M-3 -7 L0 0 L3 -7", darker(LEAF, 0.1), 1.8)


def rocks(canvas: Canvas, scatter: random.Random) -> None:
    ground(canvas, _EARTH)
    for size in (*[7] * 40, *[16] * 12, *[28] * 7):
        with canvas.at(scatter.uniform(0, SIDE), scatter.uniform(0, SIDE)):
            corners = [
                paths.polar(size * scatter.uniform(0.75, 1.15), angle, (0, 0)) for angle in range(0, 360, 60)
            ]
            canvas.shape([(x + size / 5, y + size / 4) for x, y in corners], darker(_EARTH, 0.35))
            canvas.shape(corners, darker(STONE, scatter.uniform(0.1, 0.3)), darker(STONE, 0.6), 1.6)
            canvas.shape([(0, 0), *corners[3:]], lighter(STONE, 0.15))


def jungle(canvas: Canvas, scatter: random.Random) -> None:
    ground(canvas, darker(DEEP_LEAF, 0.3))
    spots = [(scatter.uniform(0, SIDE), scatter.uniform(0, SIDE)) for _ in range(40)]
    trees(canvas, scatter, [(at, scatter.uniform(22, 32)) for at in spots], DEEP_LEAF)
    for row in range(4):
        for column in range(4):
            x, y = 84 * column + 36 * (row % 2) + scatter.uniform(-12, 12), 80 * row + scatter.uniform(15, 45)
            for angle in range(scatter.randrange(45), 360, 45):
                with canvas.at(x, y, turn=angle):
                    canvas.shape("M0 0 Q18 -12 38 2 Q18 5 0 0 Z", lighter(LEAF, 0.2), darker(LEAF, 0.5), 1.2)


def sand(canvas: Canvas, scatter: random.Random) -> None:
    _drifts(canvas, scatter, _SAND)


def snow(canvas: Canvas, scatter: random.Random) -> None:
    _drifts(canvas, scatter, _SNOW)


def _drifts(canvas: Canvas, scatter: random.Random, colour: str) -> None:
    ground(canvas, colour)
    for row in range(7):
        for x in range(-60 * (row % 2), int(SIDE), 120):
            with canvas.at(x + scatter.uniform(-14, 14), 46 * row + scatter.uniform(8, 26), turn=-8):
                canvas.shape("M0 0 Q45 -26 96 0 Q45 -10 0 0 Z", darker(colour, 0.16))
