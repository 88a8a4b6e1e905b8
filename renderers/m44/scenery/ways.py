"""Roads, rivers and all else that runs from edge to edge and must meet its neighbour exactly."""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise

from renderers.m44.scenery.ground import EDGES, FOAM, OUTLINE, SNOW, TIMBER, Plot
from renderers.palette import WHITE, Colour, darker, faded, lighter
from renderers.paths import Point, bearing, between, curve


def road(plot: Plot) -> None:
    colour = plot.climate.road
    _bands(plot, (darker(colour, 0.52), 24), (colour, 19))
    for course in _courses(plot):
        for rut in (-4, 4):
            plot.canvas.line(_beside(course, rut), darker(colour, 0.13), 2)


def approaches(plot: Plot) -> None:
    """A road that stops at the water's edge, for a bridge or ford to carry on."""
    for colour, width in ((darker(plot.climate.road, 0.52), 24), (plot.climate.road, 19)):
        for direction in plot.exits:
            plot.canvas.line([_beyond(direction), between((0, 0), EDGES[direction], 0.72)], colour, width)


def river(plot: Plot) -> None:
    water = plot.climate.water
    _water(plot, darker(water, 0.1), water, 44)
    _marks(plot, 27, "M-7 -7 Q-3 -10 1 -7 M-1 8 Q3 5 7 8", FOAM, 1.5)


def wide_river(plot: Plot) -> None:
    water = darker(plot.climate.water, 0.1)
    _water(plot, water, darker(water, 0.15), 55)
    _marks(plot, 27, "M-7 -12 Q-3 -15 1 -12 M-1 13 Q3 10 7 13", FOAM, 1.5)


def stream(plot: Plot) -> None:
    """Shallow and stony, to show that it can be waded."""
    water = lighter(plot.climate.water, 0.2)
    _water(plot, water, lighter(water, 0.2), 30)
    _marks(plot, 22, "M-6 -6 L-4 -6 M4 5 L6 6", "#857f72", 5)


def frozen_river(plot: Plot) -> None:
    _water(plot, "#9cc8e0", "#bfdfee", 44)
    _marks(plot, 36, "M-10 -11 L-3 -2 L-6 8 M-3 -2 L7 1 L11 10", WHITE, 1.5)


def railway(plot: Plot) -> None:
    _bands(plot, ("#a39c8e", 26))
    _marks(plot, 9, "M0 -10 L0 10", darker(TIMBER, 0.2), 3.6)
    for course in _courses(plot):
        for offset in (-5.5, 5.5):
            plot.canvas.line(_beside(course, offset), "#2f2e30", 2.4)


def wadi(plot: Plot) -> None:
    bed = "#c79f68"
    _bands(plot, (darker(bed, 0.5), 58), (darker(bed, 0.25), 54), (lighter(bed, 0.3), 30))
    _marks(plot, 11, "M0 -26 L0 -18 M0 26 L0 18", darker(bed, 0.55), 2)


def airfield(plot: Plot) -> None:
    _bands(plot, (OUTLINE, 43), ("#85868a", 40))
    _marks(plot, 27, "M-6 0 L6 0", SNOW, 3.4)


def _water(plot: Plot, shallows: Colour, deep: Colour, width: float) -> None:
    # The whole hex is river, however little of it the water crosses.
    plot.cover(faded(plot.climate.water, 0.22))
    layers = ((darker(plot.climate.soil, 0.3), width + 6), (shallows, width), (deep, width * 0.62))
    for colour, band in layers:
        _bands(plot, (colour, band))
        if len(plot.exits) < 2:
            plot.canvas.circle((0, 0), band / 2 + 14, colour)


def _bands(plot: Plot, *layers: tuple[Colour, float]) -> None:
    courses = _courses(plot)
    for colour, width in layers:
        for course in courses:
            plot.canvas.line(course, colour, width)
        # The three curves of a Y would leave a speck of ground between them.
        if set(plot.exits) in ({0, 2, 4}, {1, 3, 5}):
            plot.canvas.circle((0, 0), width / 2, colour)


def _marks(plot: Plot, spacing: float, mark: str, colour: Colour, width: float) -> None:
    for course in _courses(plot):
        for point, heading in _along(course[1:-1], spacing):
            with plot.canvas.at(*point, turn=heading):
                plot.canvas.line(mark, colour, width)


def _courses(plot: Plot) -> list[list[Point]]:
    """Opposite exits are joined straight across, and each other exit curves to those farthest from it."""

    def gap(pair: tuple[int, int]) -> int:
        return min((pair[0] - pair[1]) % 6, (pair[1] - pair[0]) % 6)

    def end(way: int) -> list[Point]:
        """The last two points, going outward."""
        return [between((0, 0), EDGES[way], 0.5)] * 2 if way in plot.dead_ends else [EDGES[way], _beyond(way)]

    def course(a: int, b: int) -> list[Point]:
        return [end(a)[1], *curve(end(a)[0], (0, 0), end(b)[0]), end(b)[1]]

    exits = plot.exits
    if len(exits) == 1:
        return [[*reversed(end(exits[0])), (0, 0), (0, 0)]]
    pairs = list(combinations(exits, 2))
    widest = {way: max(gap(pair) for pair in pairs if way in pair) for way in exits}
    return [course(a, b) for a, b in pairs if gap((a, b)) in (widest[a], widest[b])]


def _beyond(direction: int) -> Point:
    return between((0, 0), EDGES[direction], 1.2)


def _along(course: list[Point], spacing: float) -> Iterator[tuple[Point, float]]:
    """Evenly spaced points with their headings, half a space in from each end."""
    length = sum(math.dist(a, b) for a, b in pairwise(course))
    spacing = length / max(1, round(length / spacing))
    ahead = spacing / 2
    for a, b in pairwise(course):
        step = math.dist(a, b)
        while ahead < step:
            yield between(a, b, ahead / step), bearing(a, b)
            ahead += spacing
        ahead -= step


def _beside(course: list[Point], offset: float) -> list[Point]:
    points = []
    for number, (x, y) in enumerate(course):
        heading = math.radians(bearing(course[max(0, number - 1)], course[min(len(course) - 1, number + 1)]))
        points.append((x - offset * math.sin(heading), y + offset * math.cos(heading)))
    return points
