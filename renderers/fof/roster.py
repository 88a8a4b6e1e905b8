"""Pieces listed with their particulars: a close-up of a card, the command display, an entry of the rules."""

from msgspec import Struct
from PIL import Image

from renderers.cache import sprites
from renderers.canvas import Canvas, stamp
from renderers.fof import frame
from renderers.fof.badges import Badge, badge_sprite
from renderers.fof.face import BOARD, Face, draw_name, face_image, name_plate
from renderers.fof.pieces import Piece, piece_sprite
from renderers.palette import GOLD, INK, MUTED, PANEL, PAPER, TABLE
from renderers.sheet import Sheet
from renderers.text import Weight, lettering, wrapped

_WIDTH = 900
_MARGIN = 24
_FACE = (440, 380)
_PIECE_COLUMN = 136
_HEADING = 64
_TITLE, _DETAIL = 40, 33
_DETAIL_LETTERS = 27
_PIP = 30


class Gauge(Struct, frozen=True):
    """So many out of so many, as pips."""

    full: int
    most: int


class Entry(Struct, frozen=True, omit_defaults=True):
    piece: Piece
    title: str
    detail: str = ""
    gauge: Gauge | None = None


class Section(Struct, frozen=True, omit_defaults=True):
    heading: str
    entries: tuple[Entry, ...] = ()
    badge: Badge | None = None


class RosterSheet(Sheet, frozen=True):
    kind = "fof.roster"

    title: str
    sections: tuple[Section, ...]
    # A terrain card at the top, with its name and a few facts beside it.
    face: Face | None = None
    name: str = ""
    facts: tuple[str, ...] = ()

    def draw(self) -> Image.Image:
        strips = [self._top()]
        for section in self.sections:
            if section.heading:
                strips.append(_heading(section))
            strips += map(_entry, section.entries)
        image = Image.new("RGB", (_WIDTH, sum(strip.height for strip in strips) + _MARGIN), TABLE)
        top = 0
        for strip in strips:
            image.paste(strip, (0, top))
            top += strip.height
        return image

    def _top(self) -> Image.Image:
        left = _FACE[0] + 2 * _MARGIN + 18 if self.face else _MARGIN
        room = _WIDTH - left - _MARGIN
        facts = [wrapped(fact, room, 28, Weight.MEDIUM) for fact in self.facts]
        height = 92 + sum(len(lines) * _DETAIL + 12 for lines in facts)
        image = Image.new("RGB", (_WIDTH, max(height, _FACE[1] + 2 * _MARGIN if self.face else 0)), TABLE)
        if self.face:
            image.paste(BOARD, (0, 0, _FACE[0] + 2 * _MARGIN, image.height))
            plate, corner = name_plate(self.name, 2), _MARGIN - 2 * frame.MARGIN
            image.paste(face_image(self.face, plate.width, _FACE, scale=2), (corner, corner))
            draw_name(image, plate, (_MARGIN, _MARGIN), 2)
        stamp(image, lettering(self.title, 44, PAPER, Weight.BLACK, width=room), (left, 50), "left")
        y = 104
        for lines in facts:
            for line in lines:
                stamp(image, lettering(line, 28, PAPER, Weight.MEDIUM, width=room + 4), (left, y), "left")
                y += _DETAIL
            y += 12
        return image


class PieceSheet(Sheet, frozen=True):
    """One counter or marker, large, with its name."""

    kind = "fof.piece"

    piece: Piece
    name: str

    def draw(self) -> Image.Image:
        image = Image.new("RGB", (720, 400), BOARD)
        image.paste(TABLE, (0, 316, 720, 400))
        stamp(image, piece_sprite(self.piece, 3.8), (360, 160))
        stamp(image, lettering(self.name, 44, PAPER, Weight.BLACK, width=680), (360, 358))
        return image


def _heading(section: Section) -> Image.Image:
    image = Image.new("RGB", (_WIDTH, _HEADING), TABLE)
    left = _MARGIN
    if section.badge:
        sprite = badge_sprite(section.badge, 1.3)
        stamp(image, sprite, (left, 36), "left")
        left += sprite.width + 10
    stamp(image, lettering(section.heading, 32, GOLD, width=_WIDTH - left - _MARGIN), (left, 36), "left")
    return image


def _entry(entry: Entry) -> Image.Image:
    left, right = _MARGIN + _PIECE_COLUMN, _WIDTH - _MARGIN - 14
    sprite = piece_sprite(entry.piece, 1.45)
    left = max(left, _MARGIN + sprite.width + 24)
    lines = wrapped(entry.detail, right - left, _DETAIL_LETTERS, Weight.REGULAR)
    words = _TITLE + len(lines) * _DETAIL
    height = max(sprite.height + 8, words + 18)
    image = Image.new("RGB", (_WIDTH, height + 6), TABLE)
    image.paste(PANEL, (_MARGIN, 0, _WIDTH - _MARGIN, height))
    stamp(image, sprite, ((_MARGIN + left) / 2, height / 2))
    y = (height - words + _TITLE) / 2
    room = right - left
    if entry.gauge:
        pips = _pips(entry.gauge)
        stamp(image, pips, (right, y), "right")
        room -= pips.width + 10
    stamp(image, lettering(entry.title, 32, PAPER, width=room), (left, y), "left")
    for number, line in enumerate(lines):
        detail = lettering(line, _DETAIL_LETTERS, "#d5d6c6", Weight.REGULAR, width=right - left + 4)
        stamp(image, detail, (left, y + 36 + number * _DETAIL), "left")
    return image


@sprites
def _pips(gauge: Gauge) -> Image.Image:
    count = max(gauge.most, gauge.full, 1)
    step = min(_PIP, 380 / count)
    canvas = Canvas(round(count * step) + 2, _PIP)
    for pip in range(count):
        at = 1 + (pip + 0.5) * step, _PIP / 2
        if pip < gauge.full:
            canvas.circle(at, step * 0.42, GOLD, INK, 1.5)
        else:
            canvas.circle(at, step * 0.36, None, MUTED, 2)
    return canvas.finish()
