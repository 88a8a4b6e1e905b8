"""A player's page: his rating as a plot, and his record as bars."""

import math

from msgspec import Struct
from PIL import Image

from renderers.canvas import Canvas, stamp
from renderers.club.frame import HEADING, MARGIN, WIDTH, page
from renderers.palette import GOLD, INK, MUTED, PANEL, PAPER, RED, WHITE, mix
from renderers.sheet import Sheet
from renderers.text import Weight, lettering

_PLOT, _SECTION, _ROW = 290, 62, 50
_BAR_LEFT = 380
# Room for the figure on the shortest part of a bar.
_DIGIT = 20
_COLOURS = (GOLD, "#7d8076", RED)


class Line(Struct, frozen=True):
    label: str
    won: int
    drawn: int
    lost: int


class Section(Struct, frozen=True):
    heading: str
    lines: tuple[Line, ...]


class PlayerSheet(Sheet, frozen=True):
    kind = "club.player"

    name: str
    subtitle: str
    # His rating before the first of the games plotted, and after each.
    ratings: tuple[int, ...]
    sections: tuple[Section, ...]
    # The words for won, drawn and lost.
    key: tuple[str, str, str]

    def draw(self) -> Image.Image:
        plot = _PLOT if len(self.ratings) > 1 else 0
        records = sum(_SECTION + len(section.lines) * _ROW for section in self.sections)
        image = page(self.name, self.subtitle, plot + records + _ROW)
        if plot:
            image.paste(_plot(self.ratings), (MARGIN, HEADING))
        top = HEADING + plot
        for section in self.sections:
            heading = lettering(section.heading, 32, GOLD, width=WIDTH - 2 * MARGIN)
            stamp(image, heading, (MARGIN, top + 38), "left")
            top += _SECTION
            for line in section.lines:
                _bar(image, line, top)
                top += _ROW
        x = _BAR_LEFT
        for word, colour in zip(self.key, _COLOURS, strict=True):
            image.paste(colour, (x, top + 18, x + 24, top + 42))
            sprite = lettering(word, 26, MUTED, Weight.MEDIUM)
            stamp(image, sprite, (x + 30, top + 30), "left")
            x += sprite.width + 54
        return image


def _bar(image: Image.Image, line: Line, top: int) -> None:
    y, counts = top + _ROW / 2 - 3, (line.won, line.drawn, line.lost)
    label = lettering(line.label, 32, PAPER, Weight.MEDIUM, width=_BAR_LEFT - MARGIN - 10)
    stamp(image, label, (MARGIN, y), "left")
    least = [(len(str(count)) + 1) * _DIGIT if count else 0 for count in counts]
    left, spare = float(_BAR_LEFT), WIDTH - MARGIN - _BAR_LEFT - sum(least)
    for count, room, colour in zip(counts, least, _COLOURS, strict=True):
        if count:
            right = left + room + spare * count / sum(counts)
            image.paste(colour, (round(left), top, round(right) - 2, top + _ROW - 6))
            stamp(image, lettering(str(count), 30, INK if colour == GOLD else WHITE), ((left + right) / 2, y))
            left = right


def _plot(ratings: tuple[int, ...]) -> Image.Image:
    width, left, top, bottom = WIDTH - 2 * MARGIN, 96, 28, _PLOT - 28
    step = 50 * math.ceil((max(ratings) - min(ratings) + 1) / 150)
    low, high = min(ratings) // step * step, (max(ratings) // step + 1) * step

    def height_of(rating: int) -> float:
        return bottom - (bottom - top) * (rating - low) / (high - low)

    across = (width - left - 26) / (len(ratings) - 1)
    points = [(left + number * across, height_of(rating)) for number, rating in enumerate(ratings)]
    canvas = Canvas(width, _PLOT, samples=2)
    canvas.box((0, 0, width, _PLOT), PANEL)
    canvas.shape([(left, bottom), *points, (points[-1][0], bottom)], mix(PANEL, GOLD, 0.16))
    for rating in range(low, high + 1, step):
        y = height_of(rating)
        canvas.line([(left, y), (points[-1][0], y)], mix(PANEL, MUTED, 0.35), 2)
        canvas.text((left - 14, y), str(rating), 28, MUTED, Weight.MEDIUM, align="right")
    canvas.line(points, GOLD, 6)
    canvas.circle(points[-1], 11, GOLD, INK, 3)
    return canvas.finish_opaque()
