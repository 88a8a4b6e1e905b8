"""One card of the map, and where everything on it goes. A crowded card grows, so nothing ever overlaps."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from PIL import Image

from renderers.cache import sprites
from renderers.canvas import Canvas
from renderers.fof.face import BORDER, FOOT, HEAD, Face
from renderers.fof.glyphs import draw_glyph
from renderers.fof.pieces import (
    BADGE_HEIGHT,
    COUNTER_HEIGHT,
    COUNTER_WIDTH,
    EARTH,
    Badge,
    Contact,
    Counter,
    badge_sprite,
    badge_width,
    piece_sprite,
)
from renderers.palette import GOLD, INK, PAPER, faded
from renderers.paths import Point
from renderers.silhouettes.pen import Pen
from renderers.text import Weight

# The part of a cover marker that shows its kind and value, beside the units under it.
_TAB = 38
_TRAY_MARGIN = 4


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
    # The middle of the sprite, from the middle of the card's width and the top of its contents.
    at: Point


class Contents(NamedTuple):
    placed: list[Placed]
    height: int

    @property
    def card_height(self) -> int:
        return HEAD + self.height + FOOT


def contents(tile: Tile, width: int) -> Contents:
    """Badges first, then each group, in lines that fit a card of that width."""
    room = width - 2 * BORDER
    placed: list[Placed] = []
    top = 0
    for badges in _lines_of_badges(tile.badges, room):
        x = -sum(map(badge_width, badges)) / 2
        for badge in badges:
            placed.append(Placed(badge_sprite(badge), (x + badge_width(badge) / 2, top + BADGE_HEIGHT / 2)))
            x += badge_width(badge)
        top += BADGE_HEIGHT
    for group in tile.groups:
        top += _place_group(group, room, top, placed)
    return Contents(placed, top)


def _place_group(group: Group, room: int, top: int, placed: list[Placed]) -> int:
    tab, margin = (_TAB, _TRAY_MARGIN) if group.cover else (0, 0)
    across = max(1, min(len(group.pieces), (room - tab - margin) // COUNTER_WIDTH))
    lines = [group.pieces[start : start + across] for start in range(0, len(group.pieces), across)]
    height = len(lines) * COUNTER_HEIGHT + 2 * margin
    if group.cover:
        tray = _tray(group.cover, group.letter, tab + across * COUNTER_WIDTH + margin, height)
        placed.append(Placed(tray, (0, top + height / 2)))
    for number, line in enumerate(lines):
        first = (tab - margin - (len(line) - 1) * COUNTER_WIDTH) / 2
        y = top + margin + (number + 0.5) * COUNTER_HEIGHT
        placed += (
            Placed(piece_sprite(piece), (first + n * COUNTER_WIDTH, y)) for n, piece in enumerate(line)
        )
    return height


def _lines_of_badges(badges: Sequence[Badge], room: int) -> Iterator[list[Badge]]:
    line: list[Badge] = []
    for badge in badges:
        if line and sum(map(badge_width, (*line, badge))) > room:
            yield line
            line = []
        line.append(badge)
    if line:
        yield line


@sprites
def _tray(cover: Badge, letter: str, width: int, height: int) -> Image.Image:
    canvas = Canvas(width, height)
    canvas.box((1, 2, width - 1, height - 2), faded(EARTH, 0.94), INK, 2, radius=10)
    x, y = _TAB / 2 + 2, height / 2 + (10 if letter else 0)
    if letter:
        canvas.text((x, y - 38), letter, 26, GOLD, Weight.BLACK)
    if cover.glyph:
        with canvas.at(x, y - (11 if letter else 16), scale=0.78 if letter else 0.88):
            draw_glyph(Pen(canvas, PAPER, EARTH), cover.glyph)
    canvas.text((x, y + 17), cover.text, 26, PAPER, Weight.BLACK)
    return canvas.finish()
