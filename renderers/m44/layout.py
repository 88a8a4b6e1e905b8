"""Where the hexes lie in the picture."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

from core.m44.board import Board, Hex, col_row, hex_at
from renderers.m44.scenery.ground import HEX_HEIGHT, HEX_WIDTH, ROW_STEP

MARGIN = 16
COL_STEP = HEX_WIDTH // 2

# Room for what hangs from the foot of a hex in the last row.
_FOOT = 8
# Room for the board's border above the first.
_HEAD = 6
# A close-up shows at least this much, so that a player can tell where he is.
_NARROWEST = 7 * HEX_WIDTH + 2 * MARGIN
_SHALLOWEST = 4 * ROW_STEP + HEX_HEIGHT
_WIDEST = 18 * HEX_WIDTH
_SHARED = HEX_WIDTH
# Around the hexes asked for: enough to show a neighbour's counter whole.
_SIDE_ROOM = HEX_WIDTH + COL_STEP + MARGIN
_END_ROOM = ROW_STEP + HEX_HEIGHT // 2


class Window(NamedTuple):
    """The part of the board that is shown, in the board's pixels."""

    left: int
    top: int
    right: int
    bottom: int


def board_size(board: Board) -> tuple[int, int]:
    return col_x(board.last_col) + COL_STEP + MARGIN, row_y(board.rows - 1) + HEX_HEIGHT // 2 + _FOOT


def col_x(col: int) -> int:
    return MARGIN + COL_STEP * (col + 1)


def row_y(row: int) -> int:
    return _HEAD + HEX_HEIGHT // 2 + row * ROW_STEP


def centre(at: Hex) -> tuple[int, int]:
    col, row = col_row(at)
    return col_x(col), row_y(row)


def shown_at(board: Board, at: Hex, turned: bool) -> Hex:
    """The hex in whose place this one is drawn. A board that is turned by half covers the same places."""
    return hex_at(board.last_col, board.rows - 1) - at if turned else at


@cache
def centres(board: Board, turned: bool) -> Mapping[Hex, tuple[int, int]]:
    """Where each hex is drawn."""
    return {at: centre(shown_at(board, at, turned)) for at in board.hexes}


def window_on(board: Board, focus: Collection[Hex], turned: bool = False) -> Window:
    """Those hexes and their neighbours; the whole board if there are none."""
    width, height = board_size(board)
    if not focus:
        return Window(0, 0, width, height)
    xs, ys = zip(*(centres(board, turned)[at] for at in focus), strict=True)
    left, right = _span(min(xs) - _SIDE_ROOM, max(xs) + _SIDE_ROOM, _NARROWEST, COL_STEP, width)
    top, bottom = _span(min(ys) - _END_ROOM, max(ys) + _END_ROOM, _SHALLOWEST, ROW_STEP, height)
    return Window(left, top, right, bottom)


def folded(window: Window) -> tuple[Window, ...]:
    """Too wide for a phone, it comes in two halves, to stand one above the other. They share a few hexes."""
    width = window.right - window.left
    if width <= _WIDEST:
        return (window,)
    half = width // 2 + _SHARED
    return window._replace(right=window.left + half), window._replace(left=window.right - half)


def _span(start: int, end: int, least: int, step: int, limit: int) -> tuple[int, int]:
    start, end = max(0, start), min(limit, end)
    while end - start < min(least, limit):
        start, end = max(0, start - step), min(limit, end + step)
    # Rather the edge of the board than a cut just short of it.
    return 0 if start < step else start, limit if end > limit - step else end
