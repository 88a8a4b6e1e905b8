"""A campaign's roster: every unit of the company, two to a row."""

from msgspec import Struct
from PIL import Image

from renderers.cache import sprites
from renderers.canvas import Canvas, stamp
from renderers.fof.pieces import Counter, piece_sprite
from renderers.palette import GOLD, INK, MUTED, PANEL, PAPER, RED, TABLE
from renderers.sheet import Sheet
from renderers.text import Weight, lettering, wrapped

_WIDTH = 900
_MARGIN = 14
_GAP = 8
_CELL = (_WIDTH - 2 * _MARGIN - _GAP) // 2
_TEXT = 104
_ROOM = _CELL - _TEXT - 8
_LETTERS, _LINE = 25, 28
_HEADING = 52


class Soldier(Struct, frozen=True, omit_defaults=True):
    counter: Counter
    name: str
    experience: str
    # 1 for Green, 3 for Veteran.
    chevrons: int
    steps: int
    full: int
    # What is new, and its skills.
    news: str = ""
    history: str = ""


class Platoon(Struct, frozen=True):
    heading: str
    units: tuple[Soldier, ...]


class CompanySheet(Sheet, frozen=True):
    kind = "fof.company"

    title: str
    subtitle: str
    platoons: tuple[Platoon, ...]

    def draw(self) -> Image.Image:
        strips = [_words(self.title, 44, PAPER, 70), _words(self.subtitle, 28, MUTED, 34)]
        for platoon in self.platoons:
            strips.append(_words(platoon.heading, 32, GOLD, _HEADING))
            strips += (_row(platoon.units[index : index + 2]) for index in range(0, len(platoon.units), 2))
        image = Image.new("RGB", (_WIDTH, sum(strip.height for strip in strips) + _MARGIN), TABLE)
        top = 0
        for strip in strips:
            image.paste(strip, (0, top))
            top += strip.height
        return image


def _words(text: str, size: int, colour: str, height: int) -> Image.Image:
    image = Image.new("RGB", (_WIDTH, height), TABLE)
    stamp(image, lettering(text, size, colour, width=_WIDTH - 2 * _MARGIN), (_MARGIN, height * 0.55), "left")
    return image


def _lines(unit: Soldier) -> list[tuple[str, str]]:
    texts = ((unit.news, GOLD), (unit.history, "#d5d6c6"))
    return [
        (line, colour)
        for text, colour in texts
        if text
        for line in wrapped(text, _ROOM, _LETTERS, Weight.MEDIUM)
    ]


def _row(units: tuple[Soldier, ...]) -> Image.Image:
    height = max(100, 80 + _LINE * max(len(_lines(unit)) for unit in units))
    image = Image.new("RGB", (_WIDTH, height + _GAP), TABLE)
    for index, unit in enumerate(units):
        left = _MARGIN + index * (_CELL + _GAP)
        image.paste(PANEL, (left, 0, left + _CELL, height))
        stamp(image, piece_sprite(unit.counter, 1.3), (left + _TEXT / 2, 50))
        pips = _pips(unit.steps, unit.full)
        stamp(image, pips, (left + _CELL - 8, 25), "right")
        name = lettering(unit.name, 32, PAPER if unit.steps else MUTED, width=_ROOM - pips.width - 6)
        stamp(image, name, (left + _TEXT, 24), "left")
        chevrons = _chevrons(unit.chevrons)
        stamp(image, chevrons, (left + _TEXT, 58), "left")
        level = lettering(unit.experience, _LETTERS, PAPER, Weight.MEDIUM, width=_ROOM - chevrons.width - 6)
        stamp(image, level, (left + _TEXT + chevrons.width + 6, 58), "left")
        for number, (line, colour) in enumerate(_lines(unit)):
            words = lettering(line, _LETTERS, colour, Weight.MEDIUM, width=_ROOM + 4)
            stamp(image, words, (left + _TEXT, 58 + _LINE * (number + 1)), "left")
    return image


@sprites
def _pips(steps: int, full: int) -> Image.Image:
    canvas = Canvas(26 * full, 26)
    for pip in range(full):
        if pip < steps:
            canvas.circle((13 + 26 * pip, 13), 10, PAPER, INK, 1.5)
        else:
            canvas.circle((13 + 26 * pip, 13), 9, None, RED, 3)
    return canvas.finish()


@sprites
def _chevrons(number: int) -> Image.Image:
    canvas = Canvas(max(1, 24 * number), 24)
    for left in range(0, 24 * number, 24):
        canvas.line([(left + 3, 18), (left + 12, 7), (left + 21, 18)], GOLD, 5)
    return canvas.finish()
