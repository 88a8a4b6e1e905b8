"""The board without its pieces: tiles, section lines and hex names."""

import math
from collections.abc import Mapping

from PIL import Image

from core.m44.board import BOARDS, DIRECTIONS, BoardSize, Face, Hex, col_row
from core.m44.scenario import Fixture, Map, Tile
from core.m44.terrain import Terrain
from renderers.cache import backdrops, sprites
from renderers.canvas import Canvas, stamp
from renderers.m44 import layout
from renderers.m44.scenery.ground import EDGES
from renderers.m44.tiles import CROSSING_ART, RIVERS, TileLook, tile
from renderers.palette import INK, PAPER, RED, TABLE, channels, faded
from renderers.paths import bearing
from renderers.text import Weight, lettering

NAME_RISE = 43

_NAME_HEIGHT = 28
# These come in a few variants, so that a stretch of them does not look stamped.
_WIDESPREAD = frozenset({Terrain.OPEN, Terrain.BEACH, Terrain.OCEAN, Terrain.FOREST, Terrain.HILL})
_VARIANTS = 3
_OPEN_WATER = frozenset({Terrain.OCEAN, Terrain.LAKE, Terrain.PIER, Terrain.DAM})
_JUNCTIONS = frozenset({Terrain.TOWN, Terrain.STATION, Terrain.LEVEL_CROSSING})
_SEALED = {Terrain.HILL_CAVE: Terrain.HILL, Terrain.MOUNTAIN_CAVE: Terrain.MOUNTAIN}
# Red, green and blue by moonlight. The table keeps its colour.
_NIGHT = [
    round(table + (level - table) * share)
    for table, share in zip(channels(TABLE), (0.5, 0.58, 0.84), strict=False)
    for level in range(256)
]


@backdrops
def backdrop(ground: Map, flooded: bool, sealed: tuple[Hex, ...], night: bool) -> Image.Image:
    image = _bare_board(ground.size, ground.face, flooded).copy()
    tiles = {placed.at: placed for placed in ground.tiles}
    bridged = {fixture.at for fixture in ground.fixtures if fixture.obstacle in CROSSING_ART}
    # A tile in the sea moves the shore of the hexes around it.
    shores = {
        near
        for at in tiles
        for near in ground.board.neighbours[at]
        if ground.bare_ground(near) is Terrain.OCEAN
    }
    for at in sorted(tiles.keys() | shores):
        look = _look(ground, tiles, at, flooded, at in bridged)
        if at in sealed:
            look = look._replace(terrain=_SEALED.get(look.terrain, look.terrain))
        stamp(image, tile(look), layout.centre(at))
    if night:
        image = image.point(_NIGHT)
    lines = ground.board.lines
    for number, col in enumerate(lines, 1):
        between_flanks = number % ((len(lines) + 1) // 3) == 0
        stamp(image, _section_line(image.height, between_flanks), (layout.col_x(col), image.height / 2))
    for at, name in ground.board.names.items():
        x, y = layout.centre(at)
        col, row = col_row(at)
        # A name reaches a little into the hexes above, or over the board's edge.
        behind = (at, at + DIRECTIONS[1], at + DIRECTIONS[2]) if len(name) > 2 else (at,)
        plain = row > 0 and col not in ground.board.lines and tiles.keys().isdisjoint(behind)
        busy = not plain or ground.bare_ground(at) is Terrain.OCEAN
        stamp(image, hex_name(name, busy or night), (x, y - NAME_RISE))
    return image


@sprites
def hex_name(name: str, haloed: bool = True) -> Image.Image:
    """Without a halo it is quieter, where the ground is plain enough. A haloed name covers a plain one."""
    letters = lettering(
        name, 26, INK if haloed else "#3b3a2c", Weight.BLACK, halo="#f3eedb" if haloed else None
    )
    margin = (letters.height - _NAME_HEIGHT) // 2
    return letters.crop((0, margin, letters.width, letters.height - margin))


def deck_heading(ground: Map, fixture: Fixture) -> int:
    """Degrees clockwise from east: along the road, else as the scenario says, else across the river."""
    tiles = {placed.at: placed for placed in ground.tiles}
    here = tiles.get(fixture.at, Tile(fixture.at, Terrain.OPEN))
    road, rail = _joined(tiles, here)
    if route := rail or road:
        heading = _heading(route)
    elif fixture.bearing is not None:
        heading = fixture.bearing - 90
    else:
        heading = _heading(here.course or (0,)) + 90
    return round(heading / 15) * 15 % 180


def _heading(exits: tuple[int, ...]) -> float:
    if len(exits) == 1:
        return bearing((0, 0), EDGES[exits[0]])
    return bearing(
        *max(((EDGES[a], EDGES[b]) for a in exits for b in exits), key=lambda ends: math.dist(*ends))
    )


@backdrops
def _bare_board(size: BoardSize, face: Face, flooded: bool) -> Image.Image:
    image = Image.new("RGB", layout.board_size(BOARDS[size]), TABLE)
    ground = Map(size, face)
    for at in ground.board.hexes:
        stamp(image, tile(_look(ground, {}, at, flooded, False)), layout.centre(at))
    return image


def _look(ground: Map, tiles: Mapping[Hex, Tile], at: Hex, flooded: bool, bridged: bool) -> TileLook:
    def terrain_at(place: Hex) -> Terrain:
        return tiles[place].terrain if place in tiles else ground.bare_ground(place, flooded)

    def is_dry(direction: int) -> bool:
        """Whether land lies that way, with no river that leads here."""
        place = at + DIRECTIONS[direction]
        flows_in = place in tiles and (direction + 3) % 6 in tiles[place].course
        return place in ground.board and terrain_at(place) not in _OPEN_WATER and not flows_in

    here = tiles.get(at) or Tile(at, terrain_at(at))
    road, rail = _joined(tiles, here) if bridged or here.terrain in _JUNCTIONS else (here.road, here.rail)
    course = here.course
    if here.terrain in (Terrain.OCEAN, Terrain.LAKE):
        course = tuple(filter(is_dry, range(6)))
    elif here.terrain is Terrain.AIRFIELD:
        course = course or (0, 3)
    col, row = col_row(at)
    varied = here.terrain in _WIDESPREAD and not (road or rail or course)
    return TileLook(
        here.terrain,
        Face.COUNTRY if ground.face is Face.BEACH else ground.face,
        road,
        rail,
        course,
        ground.bare_ground(at) is not Terrain.OPEN,
        here.impassable,
        here.blocks_artillery,
        (col * col * 7 + row * 13 + col * row) // 2 % _VARIANTS if varied else 0,
        tuple(filter(is_dry, course)) if here.terrain in RIVERS else (),
    )


def _joined(tiles: Mapping[Hex, Tile], here: Tile) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The tile's road and track, with whatever points into it from next door."""
    road, rail = set(here.road), set(here.rail)
    for direction, step in enumerate(DIRECTIONS):
        if neighbour := tiles.get(here.at + step):
            if (direction + 3) % 6 in neighbour.road:
                road.add(direction)
            if (direction + 3) % 6 in neighbour.rail:
                rail.add(direction)
    return tuple(sorted(road)), tuple(sorted(rail))


@sprites
def _section_line(height: int, between_flanks: bool) -> Image.Image:
    """Dashed, or only dotted where it parts the two sections of one Overlord general."""
    canvas = Canvas(10, height)
    step, length = (31, 17) if between_flanks else (15, 1)
    for y in range(4, height - length - 4, step):
        canvas.line([(5, y), (5, y + length)], faded(PAPER, 0.7), 8)
        canvas.line([(5, y), (5, y + length)], RED, 4.6)
    return canvas.finish()
