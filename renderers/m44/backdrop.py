"""The board without its pieces: tiles, section lines and hex names."""

import math
from collections.abc import Mapping

from PIL import Image

from core.m44.board import BOARDS, DIRECTIONS, Board, BoardSize, Face, Hex, col_row
from core.m44.scenario import Fixture, Map, Tile
from core.m44.terrain import Terrain
from renderers.cache import backdrops, bare_boards, sprites
from renderers.canvas import Canvas, stamp
from renderers.m44 import layout, names
from renderers.m44.scenery.finish import border
from renderers.m44.scenery.ground import EDGES
from renderers.m44.tiles import CROSSING_ART, RIVERS, TileLook, tile
from renderers.palette import INK, PAPER, TABLE, channels, faded
from renderers.paths import bearing

# These come in a few variants, so that a stretch of them does not look stamped.
_WIDESPREAD = frozenset(
    {Terrain.OPEN, Terrain.BEACH, Terrain.OCEAN, Terrain.FOREST, Terrain.HILL, Terrain.TOWN}
)
_VARIANTS = 3
_OPEN_WATER = frozenset({Terrain.OCEAN, Terrain.LAKE, Terrain.PIER, Terrain.DAM})
_PLAIN = frozenset({Terrain.OPEN, Terrain.BEACH, Terrain.OCEAN, Terrain.ROAD, *RIVERS})
_JUNCTIONS = frozenset({Terrain.TOWN, Terrain.STATION, Terrain.LEVEL_CROSSING})
_SEALED = {Terrain.HILL_CAVE: Terrain.HILL, Terrain.MOUNTAIN_CAVE: Terrain.MOUNTAIN}
# Red, green and blue by moonlight. The table keeps its colour.
_NIGHT = [
    round(table + (level - table) * share)
    for table, share in zip(channels(TABLE), (0.5, 0.58, 0.84), strict=False)
    for level in range(256)
]


@backdrops
def backdrop(ground: Map, flooded: bool, sealed: tuple[Hex, ...], night: bool, turned: bool) -> Image.Image:
    image = _bare_board(ground.size, ground.face, flooded, turned).copy()
    tiles = {placed.at: placed for placed in ground.tiles}
    bridged = {fixture.at for fixture in ground.fixtures if fixture.obstacle in CROSSING_ART}
    # A tile in the sea moves the shore of the hexes around it.
    around = (
        {near for at in tiles for near in ground.board.neighbours[at]} if ground.face is Face.BEACH else ()
    )
    shores = {at for at in around if ground.bare_ground(at) is Terrain.OCEAN}
    redrawn = tiles.keys() | shores
    for at in sorted(redrawn):
        look = _look(ground, tiles, at, flooded, at in bridged)
        if at in sealed:
            look = look._replace(terrain=_SEALED.get(look.terrain, look.terrain))
        _lay(image, ground.board, at, look, turned)
    if night:
        image = image.point(_NIGHT)
    _draw_section_lines(image, ground.board)
    for at in ground.board.hexes if night else redrawn:
        plain = at not in tiles or tiles[at].terrain in _PLAIN
        _print_name(image, ground.board, at, turned, on_plain_ground=plain and not night)
    return image


def _lay(image: Image.Image, board: Board, at: Hex, look: TileLook, turned: bool) -> None:
    """On a turned board the ways out of a tile turn too, but its trees and houses stay upright."""
    if turned:
        road, rail, course, dead_ends = (
            tuple(sorted((direction + 3) % 6 for direction in ways))
            for ways in (look.road, look.rail, look.course, look.dead_ends)
        )
        look = look._replace(road=road, rail=rail, course=course, dead_ends=dead_ends)
    stamp(image, tile(look), layout.centres(board, turned)[at])


def _print_name(image: Image.Image, board: Board, at: Hex, turned: bool, *, on_plain_ground: bool) -> None:
    names.print_name(
        image, board.names[at], layout.centres(board, turned)[at], on_plain_ground=on_plain_ground
    )


def _draw_section_lines(image: Image.Image, board: Board) -> None:
    """Dark, so as not to be taken for fire, and broken where they would cross a name."""
    for number, col in enumerate(board.lines, 1):
        between_flanks = number % ((len(board.lines) + 1) // 3) == 0
        for row in range(board.rows):
            stroke = _section_stroke(through_hex=(col + row) % 2 == 0, dotted=not between_flanks)
            stamp(image, stroke, (layout.col_x(col), layout.row_y(row)))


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


@bare_boards
def _bare_board(size: BoardSize, face: Face, flooded: bool, turned: bool) -> Image.Image:
    image = Image.new("RGB", layout.board_size(BOARDS[size]), TABLE)
    ground = Map(size, face)
    for at, neighbours in ground.board.neighbours.items():
        if len(neighbours) < len(DIRECTIONS):
            stamp(image, border(), layout.centre(at))
    for at in ground.board.hexes:
        _lay(image, ground.board, at, _look(ground, {}, at, flooded, False), turned)
        _print_name(image, ground.board, at, turned, on_plain_ground=True)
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
def _section_stroke(*, through_hex: bool, dotted: bool) -> Image.Image:
    """One row's share of a line. It is dotted where it parts the two sections of one Overlord general."""
    canvas = Canvas(12, 128, centred=True)
    dashes = ((-60, -52), (-14, 14), (28, 56)) if through_hex else ((-22, 22),)
    for top, bottom in dashes:
        for ends in [(y, y + 1) for y in range(top, bottom + 1, 14)] if dotted else [(top, bottom)]:
            canvas.line([(0, y) for y in ends], faded(PAPER, 0.6), 9)
            canvas.line([(0, y) for y in ends], faded(INK, 0.8), 5)
    return canvas.finish()
