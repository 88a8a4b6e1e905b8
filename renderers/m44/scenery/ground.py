"""The hex being painted, and the colours of each face of the board."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from renderers.canvas import Canvas
from renderers.palette import Colour
from renderers.paths import Point

HEX_WIDTH = 108
HEX_HEIGHT = 124
ROW_STEP = 93
CORNERS: tuple[Point, ...] = ((54, 31), (54, -31), (0, -62), (-54, -31), (-54, 31), (0, 62))
# The middle of each edge, by direction number: east first, then anticlockwise.
EDGES: tuple[Point, ...] = ((54, 0), (27, -46.5), (-27, -46.5), (-54, 0), (-27, 46.5), (27, 46.5))

OUTLINE = "#3a3226"
SHADE = "#1c1a1238"
SNOW = "#fbfdff"
SAND = "#efdfae"
SEA = "#72b3d3"
FOAM = "#d5ecf4"
STONE = "#a8a69c"
TIMBER = "#8a6239"


@dataclass(frozen=True)
class Climate:
    soil: Colour
    tuft: Colour
    forest_floor: Colour
    leaves: Colour
    hill: Colour
    hilltop: Colour
    street: Colour
    roof: Colour
    road: Colour
    water: Colour = "#58a5d2"
    snowy: bool = False
    arid: bool = False


TEMPERATE = Climate(
    "#b9c97e", "#93ab5c", "#456f36", "#3c7a36", "#ab8f52", "#aebf62", "#b3ab9d", "#c24e32", "#eee0b8"
)
WINTRY = Climate(
    *("#f1f5f7", "#c3d1db", "#7fa09c", "#2a5d4f", "#9fadc2", "#fbfdff", "#a9a3a0", "#a9503f", "#b9a68c"),
    snowy=True,
)
ARID = Climate(
    *("#edd7a0", "#cfb071", "#a9b264", "#4b8539", "#c4854a", "#e9bf7c", "#bfa07c", "#f7efdc", "#b99d78"),
    arid=True,
)


@dataclass(frozen=True)
class Plot:
    canvas: Canvas
    climate: Climate
    # Seeded by the tile, so that scattered things fall in the same places every time.
    scatter: Random
    # The directions in which a road, river or the like leaves the hex.
    exits: tuple[int, ...] = ()
    # The exits that lead nowhere, where a river stops short of the edge.
    dead_ends: tuple[int, ...] = ()

    def cover(self, colour: Colour) -> None:
        self.canvas.cover(colour)

    def near(self, x: float, y: float, spread: float = 3) -> Point:
        return x + self.scatter.uniform(-spread, spread), y + self.scatter.uniform(-spread, spread)


Painter = Callable[[Plot], None]


def hexagon(scale: float = 1) -> list[Point]:
    return [(x * scale, y * scale) for x, y in CORNERS]


def hex_canvas(zoom: int = 1, samples: int = 3) -> Canvas:
    return Canvas(HEX_WIDTH + 4, HEX_HEIGHT + 4, centred=True, samples=samples, zoom=zoom)
