"""A single hex, large."""

from collections.abc import Sequence

from PIL import Image

from core.m44.board import Face
from core.m44.obstacles import Obstacle
from core.m44.sides import Side
from core.m44.terrain import Terrain
from core.m44.unit_kinds import UNITS, UnitType
from core.m44.units import Unit
from renderers.canvas import stamp
from renderers.m44 import badges, tiles
from renderers.m44.badge_layout import STRENGTH_SPOT, Corner
from renderers.m44.counters import DROP, SLOW_KINDS, counter, look_of
from renderers.m44.scenery.ground import HEX_HEIGHT, HEX_WIDTH
from renderers.palette import PAPER, TABLE
from renderers.text import Weight, lettering

_ZOOM = 2
_WIDTH = 560
_TITLE_HEIGHT = 64
_ACROSS, _ASLANT = (0, 3), (1, 4)
_USUAL_GROUND = {UnitType.DESTROYER: Terrain.OCEAN, UnitType.AIRPLANE: Terrain.AIRFIELD} | dict.fromkeys(
    (UnitType.SUPPLY_TRAIN, UnitType.ARMORED_TRAIN), Terrain.RAILWAY
)


def large_hex(
    face: Face, terrain: Terrain | None, obstacle: Obstacle | None, unit_type: UnitType | None, side: Side
) -> Image.Image:
    if terrain is None:
        usual = _USUAL_GROUND.get(unit_type) if unit_type else None
        terrain = Terrain.RIVER if obstacle in tiles.CROSSING_ART else usual or Terrain.OPEN
    image = Image.new("RGB", (_ZOOM * (HEX_WIDTH + 12), _ZOOM * (HEX_HEIGHT + 16)), TABLE)

    def put(sprite: Image.Image, offset: tuple[int, int] = (0, 0)) -> None:
        stamp(image, sprite, (image.width / 2 + _ZOOM * offset[0], image.height / 2 + _ZOOM * offset[1]))

    put(tiles.tile(_sample(terrain, face), _ZOOM))
    if obstacle in tiles.CROSSING_ART:
        put(tiles.crossing(obstacle, 90, _ZOOM))
    elif obstacle:
        put(tiles.overlay(tiles.OBSTACLE_ART[obstacle], unit_type is not None, _ZOOM))
    if unit_type:
        kind = UNITS[unit_type]
        put(counter(look_of(Unit(0, 0, side, unit_type, kind.figures, kind.figures)), _ZOOM), (0, DROP))
        put(badges.strength(kind.figures, False, _ZOOM), STRENGTH_SPOT)
        if unit_type in SLOW_KINDS:
            put(badges.pace(kind.move_and_battle, _ZOOM), Corner.LOWER_LEFT.value)
    return image


def captioned(pictures: Sequence[Image.Image], title: str) -> Image.Image:
    step, height = pictures[0].size
    image = Image.new("RGB", (_WIDTH, height + _TITLE_HEIGHT), TABLE)
    for number, picture in enumerate(pictures):
        image.paste(picture, ((_WIDTH - step * len(pictures)) // 2 + step * number, 0))
    words = lettering(title, 38, PAPER, Weight.BLACK, width=_WIDTH - 32)
    stamp(image, words, (_WIDTH / 2, height + _TITLE_HEIGHT * 0.4))
    return image


def _sample(terrain: Terrain, face: Face) -> tiles.TileLook:
    return tiles.TileLook(
        terrain,
        face,
        road=_ASLANT if terrain in (Terrain.ROAD, Terrain.LEVEL_CROSSING) else (),
        rail=_ACROSS if terrain in (Terrain.RAILWAY, Terrain.LEVEL_CROSSING, Terrain.STATION) else (),
        course={Terrain.OCEAN: (), Terrain.LAKE: tuple(range(6))}.get(terrain, _ACROSS),
    )
