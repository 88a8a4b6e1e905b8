"""Where the cards lie. The map keeps to one width, so that a counter is always readable on a phone."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from renderers.fof.badges import badge_width
from renderers.fof.face import CARD_WIDTH, HEAD, PixelBox
from renderers.fof.frame import BORDER, MARGIN
from renderers.fof.pieces import PIECE_WIDTH
from renderers.fof.tile import Block, Tile, contents

CARD_HEIGHT = 176
COLUMN_GAP = 2 * MARGIN
# Wide enough for an arrow's head, or the name of a line.
ROW_GAP = 24
WIDEST = 1010
_NARROWEST = 720
# A card is three counters wide, or two, or one.
_NARROW, _SLIM = CARD_WIDTH - PIECE_WIDTH, CARD_WIDTH - 2 * PIECE_WIDTH

Place = tuple[int, int]


class Layout(NamedTuple):
    width: int
    bottom: int
    boxes: Mapping[Place, PixelBox]
    contents: Mapping[Place, Block]


def lay_out(tiles: Sequence[Tile], rows: int, columns: int, top: int) -> Layout:
    """Each row is as tall as its most crowded card needs. Beyond the grid, it is no taller."""
    widths = _widths(tiles, columns)
    filled = {(tile.row, tile.column): contents(tile, widths[tile.column]) for tile in tiles}
    heights = {row: CARD_HEIGHT if 1 <= row <= rows else 0 for row in _span(tile.row for tile in tiles)}
    for tile in tiles:
        needed = HEAD + filled[tile.row, tile.column].height + tile.face.foot
        heights[tile.row] = max(heights[tile.row], needed)
    width = max(_across(widths), _NARROWEST)
    boxes: dict[Place, PixelBox] = {}
    top += ROW_GAP - MARGIN
    for row in reversed(heights):
        left = COLUMN_GAP + (width - _across(widths)) // 2
        for column, card_width in widths.items():
            boxes[row, column] = left, top, left + card_width, top + heights[row]
            left += card_width + COLUMN_GAP
        top += heights[row] + ROW_GAP
    return Layout(width, top - MARGIN, boxes, filled)


def _widths(tiles: Sequence[Tile], columns: int) -> dict[int, int]:
    """Columns beyond the grid give up room first, then the grid's own, the least crowded first."""
    span = _span(tile.column for tile in tiles)
    widths = {column: CARD_WIDTH if 1 <= column <= columns else _NARROW for column in span}
    crowd, least = dict.fromkeys(span, 0), dict.fromkeys(span, 0)
    for tile in tiles:
        crowd[tile.column] += sum(len(group.pieces) for group in tile.groups)
        least[tile.column] = max([least[tile.column], *map(badge_width, tile.badges)])
    for column in sorted(span, key=lambda column: (widths[column], crowd[column])):
        narrower = _NARROW if widths[column] == CARD_WIDTH else _SLIM
        if _across(widths) > WIDEST and least[column] <= narrower - 2 * BORDER:
            widths[column] = narrower
    return widths


def _across(widths: Mapping[int, int]) -> int:
    return sum(widths.values()) + COLUMN_GAP * (len(widths) + 1)


def _span(numbers: Iterable[int]) -> range:
    ordered = sorted(numbers)
    return range(ordered[0], ordered[-1] + 1)
