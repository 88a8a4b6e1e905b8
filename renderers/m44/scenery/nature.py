"""Open ground, woods and wetlands."""

from renderers.m44.scenery import props
from renderers.m44.scenery.ground import ARID, FOAM, SAND, SEA, Plot, hexagon
from renderers.palette import Colour, darker, faded, lighter, mix
from renderers.paths import between

# Back to front, so that nearer trees hide farther ones.
_GROVE = (
    *((-30, -14), (30, -14), (0, -8), (-38, 10), (38, 10), (-15, 14)),
    *((15, 16), (-31, 35), (31, 35), (-10, 44), (11, 49)),
)
_SPOTS = ((-33, -16), (28, -14), (-4, 2), (-30, 22), (32, 18), (2, 40))


def open_ground(plot: Plot) -> None:
    climate = plot.climate
    plot.cover(mix(climate.soil, climate.tuft, plot.scatter.uniform(0, 0.2)))
    for spot in plot.scatter.sample(_SPOTS, 3):
        if climate.snowy or climate.arid:
            with plot.canvas.at(*plot.near(*spot, 6)):
                plot.canvas.line("M-11 2 Q-3 -4 3 -1 Q7 2 12 0", climate.tuft, 1.7)
        else:
            props.reeds(plot, plot.near(*spot, 7), climate.tuft)


def beach(plot: Plot) -> None:
    plot.cover(darker(SAND, plot.scatter.uniform(0, 0.035)))
    for _ in range(26):
        plot.canvas.circle(plot.near(0, 8, 46), plot.scatter.uniform(0.7, 1.5), darker(SAND, 0.17))


def ocean(plot: Plot) -> None:
    plot.cover(darker(SEA, plot.scatter.uniform(0, 0.05)))
    _waves(plot, 4, lighter(SEA, 0.4))
    _shore(plot, (lighter(SEA, 0.2), 40), (FOAM, 19), (SAND, 10))


def lake(plot: Plot) -> None:
    plot.cover(darker(plot.climate.water, 0.12))
    _waves(plot, 3, FOAM)
    _shore(plot, (plot.climate.water, 34), (darker(plot.climate.soil, 0.3), 17), (plot.climate.soil, 11))


def _shore(plot: Plot, *layers: tuple[Colour, float]) -> None:
    """Along each edge that the plot names as an exit, which here means that land lies beyond it."""
    for colour, width in layers:
        for direction in plot.exits:
            with plot.canvas.at(turn=-60 * direction):
                plot.canvas.line("M54 -31 Q49 -20 53 -10 Q57 0 53 10 Q49 20 54 31", colour, width)


def _waves(plot: Plot, count: int, colour: Colour) -> None:
    for spot in plot.scatter.sample(_SPOTS, count):
        with plot.canvas.at(*plot.near(*spot)):
            plot.canvas.line("M-12 0 Q-8 3 -4 -2 Q0 3 4 -2 Q8 3 12 0", colour, 1.7)


def forest(plot: Plot) -> None:
    plot.cover(plot.climate.forest_floor)
    props.tree(plot, (0, -28))
    for spot in _GROVE:
        props.tree(plot, plot.near(*spot, 2.5), plot.scatter.uniform(0.95, 1.15))


def palm_forest(plot: Plot) -> None:
    plot.cover(ARID.forest_floor)
    for spot in _GROVE[:2] + _GROVE[3:-1]:
        props.palm(plot, plot.near(*spot))


def jungle(plot: Plot) -> None:
    plot.cover("#2a5a38")
    for number, spot in enumerate(_GROVE):
        (props.broadleaf if number % 3 == 2 else props.palm)(plot, plot.near(*spot), 1.05)


def oasis(plot: Plot) -> None:
    plot.cover("#b4c271")
    plot.canvas.shape(
        "M-42 20 Q-38 2 0 3 Q44 2 42 22 Q26 46 0 45 Q-30 42 -42 20 Z", plot.climate.water, FOAM, 2.5
    )
    for spot in ((-33, 6), (32, 4), (-4, 6)):
        props.palm(plot, spot, 1.1)


def hedgerow(plot: Plot) -> None:
    """A ploughed field in a ring of bushes, which shows around a counter."""
    field = "#dde3e2" if plot.climate.snowy else "#c9c066"
    plot.cover(field)
    for x in range(-60, 50, 10):
        plot.canvas.line([(x, 50), (x + 26, -50)], darker(field, 0.16), 2.4)
    ring = hexagon(0.85)
    plot.canvas.shape(ring, None, darker(plot.climate.leaves, 0.3), 13)
    bushes = [between(ring[side - 1], ring[side], step / 4) for side in range(6) for step in range(4)]
    for spot in sorted(bushes, key=lambda point: point[1]):
        props.bush(plot, plot.near(*spot, 1), 8)


def marsh(plot: Plot) -> None:
    plot.cover("#b4c6c2" if plot.climate.snowy else "#839c6c")
    for spot in _SPOTS:
        with plot.canvas.at(*plot.near(*spot)):
            pool = "M-17 1 Q-14 -7 -2 -5 Q14 -9 17 0 Q12 8 0 6 Q-12 9 -17 1 Z"
            plot.canvas.shape(pool, "#79b2bd", "#567a66", 1.2)
            with plot.canvas.at(-8, 1, scale=1.5):
                props.reeds(plot, (0, 0), "#3d5226")
                plot.canvas.line("M0 -7 L0 -10", "#5d3b1e", 2.4)


def rice_paddy(plot: Plot) -> None:
    plot.cover("#8fc3b0")
    for y in range(-22, 56, 15):
        for x in range(-42, 50, 14):
            props.reeds(plot, (x, y), "#39792f")
    plot.canvas.line("M-56 -3 Q0 -9 56 -1 M-56 28 Q0 22 56 29 M7 -62 L7 -5 M-7 25 L-7 62", "#9c8250", 4)


def fish_pond(plot: Plot) -> None:
    plot.cover("#9c8250")
    plot.canvas.shape(hexagon(0.88), "#6fb3bb")
    for x, y, mirror in ((-17, -10, False), (19, 9, True), (-8, 29, False)):
        with plot.canvas.at(x, y, mirror=mirror):
            plot.canvas.shape("M13 0 Q2 -10 -8 -1 L-14 -6 L-14 6 L-8 1 Q2 10 13 0 Z", "#2f6672")


def flooded_field(plot: Plot) -> None:
    plot.cover("#93bdb6")
    for y in range(-45, 60, 15):
        plot.canvas.line([(-56, y + 5), (56, y - 5)], faded("#7f9f62", 0.6), 3)
    _waves(plot, 3, FOAM)


def high_ground(plot: Plot) -> None:
    plot.cover(darker(plot.climate.tuft, 0.12))
    plot.canvas.shape(hexagon(0.88), lighter(plot.climate.soil, 0.2))
    for spot in _SPOTS:
        props.reeds(plot, plot.near(*spot), plot.climate.tuft)
