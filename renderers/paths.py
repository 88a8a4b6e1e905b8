"""Outlines as lists of points: from SVG path data, and the regular figures."""

import math
import re
from functools import cache, lru_cache
from itertools import pairwise
from operator import mul

Point = tuple[float, float]
Box = tuple[float, float, float, float]

_STEPS_PER_CURVE = 14
_POINTS_PER_COMMAND = {"M": 1, "L": 1, "Q": 2, "C": 3}


@lru_cache(maxsize=1024)
def traced(path: str) -> tuple[tuple[Point, ...], ...]:
    """The outlines of SVG path data that uses only the absolute commands M, L, Q, C and Z."""
    outlines: list[list[Point]] = []
    for command, text in re.findall(r"([A-Za-z])([^A-Za-z]*)", path):
        if command == "Z":
            outlines[-1].append(outlines[-1][0])
            continue
        numbers = [float(number) for number in re.findall(r"-?\d*\.?\d+", text)]
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if command == "M":
            outlines.append([points.pop(0)])
        count = _POINTS_PER_COMMAND[command]
        for start in range(0, len(points), count):
            controls = points[start : start + count]
            outlines[-1] += controls if count == 1 else _just_smooth(outlines[-1][-1], *controls)[1:]
    return tuple(map(tuple, outlines))


def _just_smooth(*controls: Point) -> list[Point]:
    """A short curve needs few points."""
    length = sum(math.dist(a, b) for a, b in pairwise(controls))
    return curve(*controls, steps=min(_STEPS_PER_CURVE, 2 + 2 * int(math.sqrt(length) * 0.7)))


def curve(*controls: Point, steps: int = _STEPS_PER_CURVE) -> list[Point]:
    """Points along a Bézier curve, both ends included."""
    spots = [complex(*control) for control in controls]
    along = (sum(map(mul, weights, spots), 0j) for weights in _weights(len(spots) - 1, steps))
    return [(spot.real, spot.imag) for spot in along]


@cache
def _weights(degree: int, steps: int) -> list[list[float]]:
    """At each step, the share of each control point."""
    return [
        [math.comb(degree, n) * share**n * (1 - share) ** (degree - n) for n in range(degree + 1)]
        for share in (step / steps for step in range(steps + 1))
    ]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def polar(radius: float, degrees: float, centre: Point = (0, 0)) -> Point:
    """Angles run clockwise from east, as they do on a screen."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    steps = max(2, round(abs(end - start) / 6))
    return [polar(radius, start + (end - start) * step / steps, centre) for step in range(steps + 1)]


def oval(box: Box) -> list[Point]:
    left, top, right, bottom = box
    x, y = (left + right) / 2, (top + bottom) / 2
    return [(x + (right - x) * dx, y + (bottom - y) * dy) for dx, dy in _UNIT_CIRCLE]


def rounded(box: Box, radius: float) -> list[Point]:
    left, top, right, bottom = box
    if not radius:
        return [(left, top), (right, top), (right, bottom), (left, bottom)]
    left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
    centres = (right, bottom), (left, bottom), (left, top), (right, top)
    return [
        (x + dx * radius, y + dy * radius)
        for (x, y), corner in zip(centres, _CORNERS, strict=True)
        for dx, dy in corner
    ]


def star(centre: Point, radius: float, points: int = 5, waist: float = 0.42) -> list[Point]:
    return [
        polar(radius * (waist if corner % 2 else 1), -90 + 180 * corner / points, centre)
        for corner in range(2 * points)
    ]


_UNIT_CIRCLE = arc((0, 0), 1, 0, 354)
_CORNERS = [[polar(1, start + turn) for turn in range(0, 91, 15)] for start in (0, 90, 180, 270)]
