"""Bridges, bunkers and obstacles. One that a unit stands on moves to the rim, clear of its figure."""

import math

from renderers.canvas import Canvas
from renderers.m44.scenery.ground import FOAM, OUTLINE, SHADE, STONE, TIMBER
from renderers.palette import CLEAR, INK, RED, WHITE, darker, faded, lighter
from renderers.paths import Point, bearing, curve

_CONCRETE = "#8b8d88"
_STEEL = "#33363b"
_BURLAP = "#e0c58a"
_LOWER_RIM = curve((-48, 22), (-28, 55), (28, 55), (48, 22))


# Bridges are drawn with their deck from west to east, and turned by the caller.
def bridge(canvas: Canvas) -> None:
    canvas.box((-40, -17, 42, 24), SHADE)
    canvas.shape("M-50 -18 Q0 -12 50 -18 L50 18 Q0 12 -50 18 Z", "#e9ddbd")
    for parapet in ("M-46 -19 Q0 -12 46 -19", "M-46 19 Q0 12 46 19"):
        canvas.line(parapet, OUTLINE, 9)
        canvas.line(parapet, STONE, 6)
    for x in (-45, 45):
        for y in (-19, 19):
            canvas.box((x - 5, y - 5, x + 5, y + 5), lighter(STONE, 0.3), OUTLINE, 1.4)


def long_bridge(canvas: Canvas) -> None:
    """From edge to edge, to meet the next span."""
    canvas.box((-54, -17, 54, 24), SHADE)
    canvas.box((-54, -16, 54, 16), "#e9ddbd")
    for side in (-1, 1):
        canvas.line(curve((-53, side * 16), (0, side * 44), (53, side * 16)), _STEEL, 4)
        canvas.line([(-54, side * 16), (54, side * 16)], _STEEL, 5, round_ends=False)
        for x in range(-36, 37, 12):
            canvas.line([(x, side * 16), (x, side * (30 - x * x / 200))], _STEEL, 2)


def broken_bridge(canvas: Canvas) -> None:
    bridge(canvas)
    canvas.shape("M-24 -30 L-16 -8 L-25 2 L-14 30 L22 30 L14 9 L24 -3 L16 -30 Z", CLEAR)
    canvas.shape("M-8 -8 L2 -11 L3 -3 L-5 -1 Z M0 8 L8 6 L7 14 L1 13 Z", STONE, OUTLINE, 1.2)


def rail_bridge(canvas: Canvas) -> None:
    canvas.box((-48, -18, 48, 18), "#6f665a")
    for x in range(-45, 46, 9):
        canvas.line([(x, -10), (x, 10)], darker(TIMBER, 0.4), 3.6)
    canvas.line("M-54 -5.5 L54 -5.5 M-54 5.5 L54 5.5", INK, 2.4)
    for side in (-1, 1):
        truss = [(x, side * (15 if x % 24 == 0 else 26)) for x in range(-48, 49, 12)]
        canvas.line([*truss, (-48, side * 15)], "#8c3a28", 3.4)
        canvas.line([(-36, side * 26), (36, side * 26)], "#8c3a28", 3.4)


def pontoon(canvas: Canvas) -> None:
    for x in (-22, 0, 22):
        canvas.box((x - 7, -28, x + 7, 28), "#59614a", OUTLINE, 1.3, radius=7)
    for x in range(-48, 48, 8):
        canvas.box((x, -14, x + 8, 14), lighter(TIMBER, 0.4), darker(TIMBER), 1)


def ford(canvas: Canvas) -> None:
    canvas.box((-36, -19, 36, 19), faded("#e6dcb4", 0.65), radius=15)
    for x, y in ((-27, -6), (-13, 7), (0, -7), (13, 7), (27, -6)):
        canvas.oval((x - 9, y - 7, x + 9, y + 8), FOAM)
        canvas.oval((x - 7, y - 5.5, x + 7, y + 5.5), STONE, OUTLINE, 1.2)


def bunker(canvas: Canvas, manned: bool) -> None:
    with canvas.at(0, 0 if manned else 4, scale=1 if manned else 0.84):
        walls = "M-50 -22 L-38 -33 L38 -33 L50 -22 L50 28 L22 51 L-22 51 L-50 28 Z"
        canvas.shape(walls, darker(_CONCRETE, 0.3), INK, 2)
        canvas.shape("M-46 -21 L-36 -30 L36 -30 L46 -21 L46 14 L22 34 L-22 34 L-46 14 Z", _CONCRETE)
        canvas.circle((0, 0), 15, lighter(_CONCRETE, 0.25), darker(_CONCRETE, 0.4), 2)
        canvas.line("M-16 43 L16 43 M-43 27 L-29 38 M43 27 L29 38", "#0e0d0b", 5)


def field_bunker(canvas: Canvas, manned: bool) -> None:
    with canvas.at(0, 0 if manned else 4, scale=1 if manned else 0.84):
        canvas.shape("M-50 -20 L50 -20 L50 28 L24 51 L-24 51 L-50 28 Z", darker(TIMBER, 0.3), INK, 2)
        for y in range(-26, 31, 11):
            canvas.box((-50, y - 5.5, 50, y + 5.5), lighter(TIMBER, 0.2), OUTLINE, 1.3, radius=5.5)
        canvas.line("M-18 43 L18 43", "#0e0d0b", 5)


def sandbags(canvas: Canvas, manned: bool) -> None:
    for drop, first in ((4, 1), (-3, 0)):
        for number in range(first, len(_LOWER_RIM), 2):
            x, y = _LOWER_RIM[number]
            heading = bearing(
                _LOWER_RIM[max(0, number - 1)], _LOWER_RIM[min(number + 1, len(_LOWER_RIM) - 1)]
            )
            with canvas.at(x * 0.96, y + drop, turn=heading):
                canvas.box((-9, -5, 9, 5), darker(_BURLAP, 0.12 * first), OUTLINE, 1.4, radius=4.5)


def sea_wall(canvas: Canvas, manned: bool) -> None:
    wall = "M-49 27 L0 54 L49 27"
    canvas.line(wall, OUTLINE, 16, round_ends=False)
    canvas.line(wall, lighter(STONE, 0.35), 13, round_ends=False)
    for x in range(-40, 41, 10):
        canvas.line([(x, 47 - abs(x) * 0.55), (x, 61 - abs(x) * 0.55)], darker(STONE, 0.4), 1.3)


def wire(canvas: Canvas, manned: bool) -> None:
    for x, y, half in ((-3, 43, 30),) if manned else ((0, -8, 42), (0, 24, 36)):
        turns = round(half / 6.5)
        coil = [
            (x - half + 2 * half * step / (16 * turns) + 6 * math.sin(angle), y + 9 * math.cos(angle))
            for step in range(16 * turns + 1)
            for angle in [step * math.pi / 8]
        ]
        canvas.line(coil, faded(WHITE, 0.55), 4.6)
        canvas.line(coil, _STEEL, 2.2)
        for barb in coil[8::16]:
            with canvas.at(*barb):
                canvas.line("M-3 -3.5 L3 3.5 M3 -3.5 L-3 3.5", _STEEL, 1.5)
        for post in (x - half, x + half):
            canvas.line([(post, y - 11), (post, y + 11)], darker(TIMBER), 3.6)


def hedgehogs(canvas: Canvas, manned: bool) -> None:
    for x, y in _three_places(manned):
        with canvas.at(x, y, scale=0.75 if manned else 1):
            fire_lines = "M-14 12 L13 -13 M14 12 L-13 -13 M-2 -16 L2 16"
            canvas.line(fire_lines, faded(WHITE, 0.5), 9)
            canvas.line(fire_lines, _STEEL, 5.4, round_ends=False)


def dragons_teeth(canvas: Canvas, manned: bool) -> None:
    for x, y in _three_places(True) if manned else ((-30, -6), (0, -8), (30, -6), (-16, 26), (16, 26)):
        with canvas.at(x, y, scale=0.8 if manned else 1):
            canvas.shape("M-14 9 L-4 -13 L4 -13 L14 9 L2 14 Z", lighter(_CONCRETE, 0.55), OUTLINE, 1.5)
            canvas.shape("M1 -12 L3.5 -12 L13 8.5 L2 13 Z", _CONCRETE)


def road_block(canvas: Canvas, manned: bool) -> None:
    with canvas.at(0, 42 if manned else 6, scale=0.75 if manned else 1):
        canvas.line("M-36 17 L-20 -13 M-20 17 L-36 -13 M36 17 L20 -13 M20 17 L36 -13", darker(TIMBER), 5)
        canvas.box((-42, -7, 42, 7), WHITE)
        for x in range(-38, 30, 20):
            canvas.shape([(x, 7), (x + 6, -7), (x + 16, -7), (x + 10, 7)], RED)
        canvas.box((-42, -7, 42, 7), None, OUTLINE, 1.6)


def minefield(canvas: Canvas, manned: bool) -> None:
    if not manned:
        for x, y in ((-32, 16), (32, 16), (0, 40)):
            canvas.oval((x - 12, y - 6, x + 12, y + 8), _STEEL)
            canvas.oval((x - 12, y - 8, x + 12, y + 4), "#68705c", INK, 1.2)
            canvas.oval((x - 4, y - 5, x + 4, y), INK)


def smoke(canvas: Canvas, manned: bool) -> None:
    puffs = ((-32, -10, 19), (30, -12, 20), (0, -8, 24), (-30, 18, 20), (31, 17, 20), (0, 30, 26))
    for x, y, radius in puffs:
        canvas.circle((x, y), radius + 1.5, "#7d8085")
    for colour, shift, shrink in (("#c3c5c8", 0, 0), ("#e9eaea", -3, 6)):
        for x, y, radius in puffs:
            canvas.circle((x + shift, y + shift), radius - shrink, colour)


def _three_places(manned: bool) -> tuple[Point, ...]:
    return ((-40, 30), (-19, 43), (7, 48)) if manned else ((-25, -4), (25, -4), (0, 28))
