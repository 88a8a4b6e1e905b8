"""Where a picture cuts through the board, the board fades out, to show that there is more of it."""

from PIL import Image

from core.m44.board import Board
from renderers.cache import sprites
from renderers.m44 import layout
from renderers.palette import TABLE, premultiplied
from renderers.sprite import SPRITE, cut_out, lay

DEPTH = 30


def fade_cuts(image: Image.Image, top: int, window: layout.Window, board: Board) -> None:
    """Like the board itself, the fading spills over the window's room below."""
    board_width, board_height = layout.board_size(board)
    width, height = window.right - window.left, window.bottom - window.top
    for cut, turn, corner, length in (
        (window.top > 0, 180, (0, top), board_width),
        (window.bottom < board_height, 0, (0, top + height - DEPTH), board_width),
        (window.left > 0, 270, (0, top), board_height),
        (window.right < board_width, 90, (width - DEPTH, top), board_height),
    ):
        if cut:
            lay(image, _fade(length, turn), corner)


@sprites
def _fade(length: int, turn: int) -> Image.Image:
    """Opaque at the bottom, before it is turned anticlockwise."""
    levels = bytes(round(255 * (row / DEPTH) ** 1.6) for row in range(1, DEPTH + 1))
    strip = Image.frombytes("L", (1, DEPTH), levels).resize((length, DEPTH), Image.Resampling.NEAREST)
    mask = strip.rotate(turn, expand=True)
    return cut_out(Image.new(SPRITE, mask.size, premultiplied(TABLE)), mask)
