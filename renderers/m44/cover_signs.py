"""The sign of the terrain that a counter hides, where that terrain costs an attacker dice.

On a phone a sign is a dozen pixels wide, so outline and tone alone must tell them apart.
"""

from collections.abc import Callable

from PIL import Image

from core.m44.terrain import Terrain
from renderers import paths
from renderers.cache import sprites
from renderers.canvas import Canvas, Outline
from renderers.palette import INK, WHITE, Colour

Sign = Callable[[Canvas], None]

_LEAF, _ROOF, _EARTH, _ROCK = "#14501e", "#b8301c", "#f5c46e", "#3c4048"


def _cut_out(canvas: Canvas, outline: Outline, fill: Colour) -> None:
    """A dark sign needs a broad white rim, to stand out from a dark counter."""
    canvas.shape(outline, WHITE, INK, 13)
    canvas.shape(outline, WHITE, WHITE, 10)
    canvas.shape(outline, fill)


def _tree(canvas: Canvas) -> None:
    _cut_out(canvas, "M0 -23 L9 -7 L6 -7 L14 8 L3 8 L3 15 L-3 15 L-3 8 L-14 8 L-6 -7 L-9 -7 Z", _LEAF)


def _hedge(canvas: Canvas) -> None:
    _cut_out(canvas, paths.rounded((-13, -11, 13, 15), 6), _LEAF)
    canvas.box((-6, -4, 6, 8), "#f3e9a0", radius=2)


def _house(canvas: Canvas) -> None:
    canvas.shape("M-15 -2 L15 -2 L15 20 L-15 20 Z", WHITE, INK, 3)
    canvas.shape("M-21 -1 L0 -21 L21 -1 Z", _ROOF, INK, 3)
    canvas.box((-4, 7, 4, 20), INK)


def _hill(canvas: Canvas) -> None:
    canvas.shape("M-21 19 Q-17 -11 0 -11 Q17 -11 21 19 Z", _EARTH, INK, 4)
    canvas.line("M-8 18 Q-5 4 5 4 Q12 4 15 12", "#8a5a1c", 2.4)


def _mountain(canvas: Canvas) -> None:
    _cut_out(canvas, "M-15 14 L-6 -17 L2 -1 L8 -9 L15 14 Z", _ROCK)


def _trench(canvas: Canvas) -> None:
    _cut_out(canvas, "M-15 -4 L-6 -4 L-6 6 L6 6 L6 -4 L15 -4 L15 14 L-15 14 Z", "#4a2c12")


def _fort(canvas: Canvas) -> None:
    wall = "M-17 -17 L-9 -17 L-9 -8 L-4 -8 L-4 -17 L4 -17 L4 -8 L9 -8 L9 -17 L17 -17 L17 19 L-17 19 Z"
    canvas.shape(wall, "#e4e2da", INK, 3)
    canvas.box((-5, 4, 5, 19), INK)


def _on_a_hill(sign: Sign) -> Sign:
    def paint(canvas: Canvas) -> None:
        canvas.shape("M-22 21 Q-16 2 0 2 Q16 2 22 21 Z", _EARTH, INK, 3)
        with canvas.at(0, -6, scale=0.72):
            sign(canvas)

    return paint


_TERRAINS: dict[Sign, tuple[Terrain, ...]] = {
    _tree: (Terrain.FOREST, Terrain.PALM_FOREST, Terrain.JUNGLE, Terrain.OASIS),
    _hedge: (Terrain.HEDGEROW,),
    _house: (
        *(Terrain.TOWN, Terrain.STATION, Terrain.BARRACKS, Terrain.FACTORY, Terrain.LIGHTHOUSE),
        *(Terrain.POWER_PLANT, Terrain.CHURCH, Terrain.PRISON_CAMP, Terrain.LABOR_CAMP),
        Terrain.RADAR_STATION,
    ),
    _hill: (Terrain.HILL, Terrain.STEEP_HILL, Terrain.BLUFF, Terrain.CLIFF, Terrain.RIDGE, Terrain.HILL_CAVE),
    _mountain: (Terrain.MOUNTAIN, Terrain.MOUNTAIN_CAVE),
    _trench: (Terrain.TRENCHES, Terrain.WADI),
    _fort: (Terrain.FORTRESS, Terrain.CITY_RUINS),
    _on_a_hill(_tree): (Terrain.FORESTED_HILL,),
    _on_a_hill(_house): (Terrain.HILL_VILLAGE,),
}
SIGNS = {terrain: sign for sign, terrains in _TERRAINS.items() for terrain in terrains}


@sprites
def cover_sign(sign: Sign) -> Image.Image:
    canvas = Canvas(50, 62, centred=True)
    sign(canvas)
    return canvas.finish()
