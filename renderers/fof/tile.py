"""One card of the map, and where everything on it goes. A crowded card grows, so nothing ever overlaps."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from PIL import Image

from renderers.cache import backdrops, sprites
from renderers.canvas import Canvas
from renderers.fof.badges import EARTH, Badge, badge_sprite
from renderers.fof.face import Face
from renderers.fof.frame import BORDER
from renderers.fof.glyphs import draw_glyph
from renderers.fof.pieces import PIECE_HEIGHT, PIECE_WIDTH, Contact, Counter, piece_sprite
from renderers.palette import GOLD, INK, PAPER
from renderers.paths import Point
from renderers.silhouettes.pen import Pen
from renderers.sprite import lay
from renderers.text import Weight

# The top of a cover marker, which shows its kind and value above the units under it.
_TAB = 25
_RIM = 2


class Emphasis(StrEnum):
    NONE = "none"
    # The card that a question starts from, those that answer it, and the rest.
    ORIGIN = "origin"
    CHOICE = "choice"
    DIMMED = "dimmed"


class Group(Struct, frozen=True, omit_defaults=True):
    """The pieces in the open, or under one cover marker."""

    pieces: tuple[Counter | Contact, ...]
    cover: Badge | None = None
    # What tells this cover marker from the card's others.
    letter: str = ""


class Tile(Struct, frozen=True, omit_defaults=True):
    row: int
    column: int
    name: str
    face: Face
    groups: tuple[Group, ...] = ()
    badges: tuple[Badge, ...] = ()
    emphasis: Emphasis = Emphasis.NONE
    night: bool = False


class Placed(NamedTuple):
    sprite: Image.Image
    # The middle of the sprite, from the middle of its block.
    at: Point
    # A unit's tag, if it is a counter.
    name: str = ""


class Block(NamedTuple):
    """Sprites that stay together, and the room that they take."""

    placed: Sequence[Placed]
    width: int
    height: int


def contents(tile: Tile, card_width: int) -> Block:
    """Badges first, then the pieces in the open and the cover markers, in lines that fit the card."""
    if not (tile.badges or tile.groups):
        return Block((), 0, 0)
    room = card_width - 2 * BORDER
    badges = (Block([Placed(sprite, (0, 0))], *sprite.size) for sprite in map(badge_sprite, tile.badges))
    pieces: list[Block] = []
    for group in tile.groups:
        loose = [
            Block([Placed(piece_sprite(one), (0, 0), _name(one))], PIECE_WIDTH, PIECE_HEIGHT)
            for one in group.pieces
        ]
        pieces += [_under_cover(loose, group.cover, group.letter, room)] if group.cover else loose
    return _stacked([*_lines(badges, room), *_lines(pieces, room)])


def _name(piece: Counter | Contact) -> str:
    return piece.label if isinstance(piece, Counter) else ""


def _under_cover(pieces: Sequence[Block], cover: Badge, letter: str, room: int) -> Block:
    held = _stacked(list(_lines(pieces, room - 2 * _RIM)))
    width, height = held.width + 2 * _RIM, held.height + _TAB + _RIM
    placed = [Placed(sprite, (x, y + (_TAB - _RIM) / 2), name) for sprite, (x, y), name in held.placed]
    return Block([Placed(_tray(cover, letter, width, height), (0, 0)), *placed], width, height)


def _lines(blocks: Iterable[Block], room: int) -> Iterator[list[Block]]:
    line: list[Block] = []
    used = 0
    for block in blocks:
        if line and used + block.width > room:
            yield line
            line, used = [], 0
        line.append(block)
        used += block.width
    if line:
        yield line


def _stacked(lines: Sequence[Sequence[Block]]) -> Block:
    """Each line is centred, and its blocks stand on its foot."""
    widths = [sum(block.width for block in line) for line in lines]
    heights = [max(block.height for block in line) for line in lines]
    placed: list[Placed] = []
    foot = -sum(heights) / 2
    for line, width, height in zip(lines, widths, heights, strict=True):
        left, foot = -width / 2, foot + height
        for block in line:
            across, down = left + block.width / 2, foot - block.height / 2
            placed += (Placed(sprite, (across + x, down + y), name) for sprite, (x, y), name in block.placed)
            left += block.width
    return Block(placed, max(widths, default=0), sum(heights))


@backdrops
def _tray(cover: Badge, letter: str, width: int, height: int) -> Image.Image:
    tray, tab = _empty_tray(width, height).copy(), _tab(cover, letter)
    lay(tray, tab, ((width - tab.width) // 2, 2))
    return tray


@sprites
def _empty_tray(width: int, height: int) -> Image.Image:
    canvas = Canvas(width, height, samples=2)
    canvas.box((1, 1.5, width - 1, height - 1), EARTH, INK, 1.6, radius=8)
    return canvas.finish()


@sprites
def _tab(cover: Badge, letter: str) -> Image.Image:
    canvas = Canvas(PIECE_WIDTH, _TAB, centred=True)
    shift = 6 if letter else 0
    if letter:
        canvas.text((-26, -1), letter, 21, GOLD, Weight.BLACK)
    if cover.glyph:
        with canvas.at(shift - 14, 0, scale=0.6):
            draw_glyph(Pen(canvas, PAPER, EARTH), cover.glyph)
    canvas.text((shift - 2, 0), cover.text, 21, PAPER, Weight.BLACK, align="left")
    return canvas.finish()
