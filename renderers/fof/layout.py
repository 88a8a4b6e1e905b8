"""Where the cards lie. The map keeps to one width, so that a counter is always readable on a phone."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from renderers.fof.badges import badge_width
from renderers.fof.face import CARD_WIDTH, HEAD, PixelBox
from renderers.fof.frame import BORDER, MARGIN
from renderers.fof.pieces import PIECE_HEIGHT, PIECE_WIDTH
from renderers.fof.tile import Block, Tile, contents

_CARD_HEIGHT, _LOWEST = 180, 52
# A row grows by half a counter at a time, so that cards come in few sizes and maps can share them.
_STEP = PIECE_HEIGHT // 2
_COLUMN_GAP = 2 * MARGIN
# Wide enough for an arrow's head, or the name of a line.
ROW_GAP = 24
_WIDEST = 1010
_NARROWEST = 720
_MOST_IN_SINGLE_FILE = 3
_STAGING_ROW = 0

Place = tuple[int, int]


class Layout(NamedTuple):
    width: int
    bottom: int
    boxes: Mapping[Place, PixelBox]
    contents: Mapping[Place, Block]


def lay_out(tiles: Sequence[Tile], rows: int, columns: int, top: int) -> Layout:
    """Each row is as tall as its most crowded card needs. Beyond the grid, it is no taller."""
    widths = _widths(tiles, columns)
    staging = _staging_widths([tile for tile in tiles if tile.row == _STAGING_ROW], widths)

    def widths_in(row: int) -> Mapping[int, int]:
        return staging if row == _STAGING_ROW else widths

    filled = {(tile.row, tile.column): contents(tile, widths_in(tile.row)[tile.column]) for tile in tiles}
    heights = {
        row: _CARD_HEIGHT if 1 <= row <= rows else _LOWEST for row in _span(tile.row for tile in tiles)
    }
    for tile in tiles:
        needed = HEAD + filled[tile.row, tile.column].height + tile.face.foot
        heights[tile.row] = max(heights[tile.row], needed + (_CARD_HEIGHT - needed) % _STEP)
    width = max(_across(widths), _NARROWEST)
    boxes: dict[Place, PixelBox] = {}
    top += ROW_GAP - MARGIN
    for row in reversed(heights):
        left = _COLUMN_GAP + (width - _across(widths)) // 2
        for column, card_width in widths_in(row).items():
            boxes[row, column] = left, top, left + card_width, top + heights[row]
            left += card_width + _COLUMN_GAP
        top += heights[row] + ROW_GAP
    return Layout(width, top - MARGIN, boxes, filled)


def _widths(tiles: Sequence[Tile], columns: int) -> dict[int, int]:
    """A column gives up one counter's width at most: those beyond the grid first, then the least crowded."""
    span = _span(tile.column for tile in tiles)
    widths = {column: CARD_WIDTH if 1 <= column <= columns else CARD_WIDTH - PIECE_WIDTH for column in span}
    crowd, least = dict.fromkeys(span, 0), dict.fromkeys(span, 0)
    for tile in tiles:
        pieces = sum(len(group.pieces) for group in tile.groups)
        crowd[tile.column] += pieces
        abreast = 2 if pieces > _MOST_IN_SINGLE_FILE else 1
        least[tile.column] = max(least[tile.column], abreast * PIECE_WIDTH, *map(badge_width, tile.badges))
    for column in sorted(span, key=lambda column: (widths[column], crowd[column])):
        narrower = widths[column] - PIECE_WIDTH
        if _across(widths) > _WIDEST and least[column] <= narrower - 2 * BORDER:
            widths[column] = narrower
    return widths


def _staging_widths(tiles: Sequence[Tile], widths: Mapping[int, int]) -> Mapping[int, int]:
    """A bare card lends the fullest one counter's width, if that lowers the row.

    No more is lent, so that the middle of each card stays under its column.
    """

    def height(tile: Tile, across: Mapping[int, int]) -> int:
        return contents(tile, across[tile.column]).height

    bare = [tile.column for tile in tiles if not (tile.groups or tile.badges or tile.face.title)]
    if not (lenders := [column for column in bare if widths[column] == CARD_WIDTH]):
        return widths
    heights = [height(tile, widths) for tile in tiles]
    fullest = tiles[heights.index(max(heights))]
    lent = dict(widths)
    lent[min(lenders, key=lambda column: abs(column - fullest.column))] -= PIECE_WIDTH
    lent[fullest.column] += PIECE_WIDTH
    return lent if all(height(tile, lent) < max(heights) for tile in tiles) else widths


def _across(widths: Mapping[int, int]) -> int:
    return sum(widths.values()) + _COLUMN_GAP * (len(widths) + 1)


def _span(numbers: Iterable[int]) -> range:
    ordered = sorted(numbers)
    return range(ordered[0], ordered[-1] + 1)
