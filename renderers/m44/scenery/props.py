"""Trees, houses and other small things that many tiles share. Each stands on its point."""

import math

from renderers.canvas import Canvas
from renderers.m44.scenery.ground import OUTLINE, SHADE, SNOW, TIMBER, Plot
from renderers.palette import Colour, darker, lighter, mix
from renderers.paths import Point, polar

WALL = "#f3e9d2"
WINDOW = "#4a4640"

_YELLOWING = (0.04, 0.15, 0.26)
_CROWN = [polar(0.84 + 0.18 * abs(math.sin(math.radians(turn * 3.5))), turn) for turn in range(0, 360, 9)]


def tree(plot: Plot, at: Point, size: float = 1) -> None:
    """The tree that grows in this climate."""
    grow = conifer if plot.climate.snowy else palm if plot.climate.arid else broadleaf
    grow(plot, at, size)


def broadleaf(plot: Plot, at: Point, size: float = 1) -> None:
    # In few sizes and shades, so that most have been drawn before.
    size = round(size * 8) / 8
    plot.canvas.repeat((at[0], at[1] - 14 * size), 20 * size, _broadleaf, size, *_greens(plot))


def _broadleaf(canvas: Canvas, size: float, leaves: Colour, tip: Colour) -> None:
    with canvas.at(0, 14 * size, scale=size):
        canvas.oval((-10, -5, 17, 5), SHADE)
        canvas.shape("M-2.6 1 L-1.5 -9 L1.5 -9 L2.6 1 Z", darker(TIMBER))
        with canvas.at(0, -17):
            _crown(canvas, 13.5, leaves, tip)


def bush(plot: Plot, at: Point, radius: float) -> None:
    radius = round(radius * 2) / 2
    plot.canvas.repeat(at, 1.2 * radius + 1, _crown, radius, *_greens(plot))


def _greens(plot: Plot) -> tuple[Colour, Colour]:
    """Of the leaves, and of those that catch the sun."""
    leaves = mix(plot.climate.leaves, "#8fa832", _YELLOWING[int(plot.scatter.random() * len(_YELLOWING))])
    return leaves, SNOW if plot.climate.snowy else mix(leaves, "#d6e67a", 0.5)


def _crown(canvas: Canvas, radius: float, leaves: Colour, tip: Colour) -> None:
    """Ever smaller and lighter, toward the sun. That is quicker than an outline."""
    for shift, share, colour in (
        (0, 1.1, darker(leaves, 0.62)),
        (0, 1, darker(leaves, 0.22)),
        (0.14, 0.8, lighter(leaves, 0.04)),
        (0.36, 0.42, tip),
    ):
        with canvas.at(-shift * radius * 0.8, -shift * radius, scale=share * radius):
            canvas.shape(_CROWN, colour)


def conifer(plot: Plot, at: Point, size: float = 1) -> None:
    canvas, leaves = plot.canvas, plot.climate.leaves
    with canvas.at(*at, scale=size):
        canvas.oval((-9, -4, 16, 3), SHADE)
        canvas.line("M0 0 L0 -6", darker(TIMBER), 3.4)
        outline = "M0 -34 L8 -21 L5 -21 L11 -12 L8 -12 L14 -3 L-14 -3 L-8 -12 L-11 -12 L-5 -21 L-8 -21 Z"
        canvas.shape(outline, leaves, darker(leaves, 0.5), 1.2)
        canvas.shape("M0 -33 L4 -26 L-6.5 -22 Z M-4 -20 L3 -18 L-9 -13 Z M-7 -11 L2 -9 L-12 -4 Z", SNOW)


def palm(plot: Plot, at: Point, size: float = 1) -> None:
    canvas = plot.canvas
    with canvas.at(*at, scale=size):
        canvas.oval((-6, -3, 16, 3), SHADE)
        canvas.line("M0 0 Q-2 -12 2 -22", darker(TIMBER, 0.1), 3.6)
        for turn, mirror in ((25, False), (25, True), (-15, False), (-15, True), (-60, False), (-55, True)):
            with canvas.at(2, -22, mirror=mirror), canvas.at(turn=turn):
                canvas.shape("M0 0 Q9 -9 17 3 Q8 -1 0 0 Z", "#4f9440", "#244d24", 1)


def reeds(plot: Plot, at: Point, colour: Colour) -> None:
    with plot.canvas.at(*at):
        plot.canvas.line("M0 0 L0 -7 M-2 0 L-5 -5 M2 0 L5 -5", colour, 1.5)


def house(plot: Plot, at: Point, size: float = 1, roof: Colour | None = None, length: float = 20) -> None:
    """A gabled house, or a flat-roofed one in the desert."""
    if plot.climate.arid and roof is None:
        block(plot, at, 28 * size, 19 * size, plot.climate.roof)
        return
    canvas, roof = plot.canvas, roof or plot.climate.roof
    with canvas.at(at[0] - (length - 16) * size / 2, at[1], scale=size):
        canvas.shape([(-14, 3), (length + 4, 3), (length + 6, -8), (0, -8)], SHADE)
        canvas.box((0, -13, length, 0), darker(WALL, 0.16), OUTLINE, 1.1)
        canvas.shape("M-16 0 L-16 -13 L-8 -24 L0 -13 L0 0 Z", WALL, OUTLINE, 1.1)
        canvas.shape([(-8, -25), (length - 6, -25), (length + 2, -12), (1, -12)], roof, OUTLINE, 1.1)
        if plot.climate.snowy:
            canvas.shape([(-7, -24.5), (length - 6.5, -24.5), (length - 2.5, -18), (-3, -19)], SNOW)
        canvas.box((-10.5, -8, -5.5, 0), WINDOW)
        for x in range(4, int(length) - 3, 8):
            canvas.box((x, -9, x + 4, -4.5), WINDOW)


def block(plot: Plot, at: Point, width: float, height: float, wall: Colour) -> None:
    """A flat-roofed building."""
    canvas, half = plot.canvas, width / 2
    with canvas.at(*at):
        canvas.shape([(-half, 3), (half + 6, 3), (half + 10, -8), (0, -8)], SHADE)
        side = [(half, 0), (half + 5, -5), (half + 5, -height - 5), (half, -height)]
        canvas.shape(side, darker(wall, 0.25), OUTLINE, 1.1)
        top = [(-half, -height), (5 - half, -height - 5), (half + 5, -height - 5), (half, -height)]
        canvas.shape(top, SNOW if plot.climate.snowy else lighter(wall, 0.4), OUTLINE, 1.1)
        canvas.box((-half, -height, half, 0), wall, OUTLINE, 1.1)
        for x in range(int(4 - half), int(half) - 5, 8):
            canvas.box((x, 4 - height, x + 4, 9 - height), WINDOW)


def tent(plot: Plot, at: Point, cloth: Colour, size: float = 1) -> None:
    canvas = plot.canvas
    with canvas.at(*at, scale=size):
        canvas.shape("M-24 3 L30 3 L32 -6 L0 -8 Z", SHADE)
        canvas.shape("M-12 -24 L16 -24 L27 0 L1 0 Z", darker(cloth, 0.15), OUTLINE, 1.1)
        canvas.shape("M-25 0 L-12 -24 L1 0 Z", cloth, OUTLINE, 1.1)
        canvas.shape("M-16 0 L-12 -14 L-8 0 Z", WINDOW)


def crate(plot: Plot, at: Point) -> None:
    with plot.canvas.at(*at):
        plot.canvas.box((-9, -17, 9, 0), "#c8985a", OUTLINE, 1.3)
        plot.canvas.line("M-8 -16 L8 -1 M8 -16 L-8 -1", darker(TIMBER), 1.3)


def pennant(plot: Plot, at: Point, colour: Colour) -> None:
    with plot.canvas.at(*at):
        plot.canvas.shape("M0 -26 L17 -21 L0 -15 Z", colour, OUTLINE, 1.1)
        plot.canvas.line("M0 0 L0 -27", OUTLINE, 1.8)
