"""Moves, shots and lines of sight, put together from a few small sprites however long they are."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image

from renderers.cache import sprites
from renderers.canvas import Canvas, stamp
from renderers.m44.scenery.ground import HEX_WIDTH
from renderers.palette import INK, WHITE, Colour
from renderers.paths import Point, bearing, between

# How far from the middle of a hex an arrow ends: on its edge, between the badges.
_RIM = 54
_DASH_STEP = 24
_ANGLE_STEP = 4


def draw_route(image: Image.Image, points: Sequence[Point], colour: Colour) -> None:
    """The shaft of a move. Its head is drawn apart, so that it can lie over the counters."""
    steps = list(pairwise(points))
    for shade, width in ((WHITE, 16), (colour, 10)):
        stamp(image, _dot(shade, width + 12), points[0])
        for number, (start, end) in enumerate(steps, 1):
            if math.dist(start, end) > HEX_WIDTH + 2:
                draw_dashes(image, start, end, colour)
                continue
            end = between(start, end, 0.5) if number == len(steps) else end
            bar = _bar(round(end[0] - start[0]), round(end[1] - start[1]), shade, width)
            stamp(image, bar, between(start, end, 0.5))


def draw_dashed_route(image: Image.Image, points: Sequence[Point], colour: Colour, rim: Colour) -> None:
    steps = list(pairwise(points))
    for number, (start, end) in enumerate(steps, 1):
        dash = _dash(_rounded(bearing(start, end)), colour, rim)
        for share in (0.125, 0.375) if number == len(steps) else (0.125, 0.375, 0.625, 0.875):
            stamp(image, dash, between(start, end, share))


def draw_dashes(
    image: Image.Image, start: Point, end: Point, colour: Colour, rim: Colour = WHITE, clear: float = 0
) -> None:
    """From `clear` pixels past the start, to the rim of the hex at the end."""
    length = math.dist(start, end)
    dash = _dash(_rounded(bearing(start, end)), colour, rim)
    for along in range(round(length - _RIM - 14), round(clear) - 1, -_DASH_STEP):
        stamp(image, dash, between(start, end, along / length))


def draw_head(image: Image.Image, start: Point, end: Point, colour: Colour, rim: Colour = WHITE) -> None:
    if length := math.dist(start, end):
        stamp(image, _head(_rounded(bearing(start, end)), colour, rim), between(end, start, _RIM / length))


def draw_coupling(image: Image.Image, start: Point, end: Point) -> None:
    """What joins a locomotive to its car."""
    stamp(image, _bar(round(end[0] - start[0]), round(end[1] - start[1]), INK, 16), between(start, end, 0.5))


def _rounded(degrees: float) -> int:
    return round(degrees / _ANGLE_STEP) * _ANGLE_STEP


@sprites
def _bar(across: int, down: int, colour: Colour, width: int) -> Image.Image:
    canvas = Canvas(abs(across) + width + 2, abs(down) + width + 2, centred=True)
    canvas.line([(-across / 2, -down / 2), (across / 2, down / 2)], colour, width)
    return canvas.finish()


@sprites
def _dot(colour: Colour, diameter: int) -> Image.Image:
    canvas = Canvas(diameter + 2, diameter + 2, centred=True)
    canvas.circle((0, 0), diameter / 2, colour)
    return canvas.finish()


@sprites
def _dash(heading: int, colour: Colour, rim: Colour) -> Image.Image:
    canvas = Canvas(24, 24, centred=True)
    with canvas.at(turn=heading):
        canvas.line("M-5 0 L5 0", rim, 12)
        canvas.line("M-5 0 L5 0", colour, 8)
    return canvas.finish()


@sprites
def _head(heading: int, colour: Colour, rim: Colour) -> Image.Image:
    canvas = Canvas(46, 46, centred=True)
    with canvas.at(turn=heading):
        canvas.shape("M16 0 L-13 -15 L-8 0 L-13 15 Z", colour, rim, 2.6)
    return canvas.finish()
