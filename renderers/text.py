"""Lettering: the font, and making words fit their room."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

import font_roboto
from PIL import Image, ImageDraw, ImageFont

from renderers.cache import sprites
from renderers.palette import INK, Colour, channels

LINE_HEIGHT = 1.16
# The height of a capital letter, as a share of the font's size.
CAP_HEIGHT = 0.711

_NO_SUCH_LETTER = "\uffff"
# Before a space, or after a hyphen between letters.
_BREAKS = re.compile(r"(?= )|(?<=[^\W\d]-)(?=[^\W\d])")


class Weight(Enum):
    REGULAR = "Roboto"
    MEDIUM = "RobotoMedium"
    BOLD = "RobotoBold"
    BLACK = "RobotoBlack"
    ITALIC = "RobotoBoldItalic"


class Fitted(NamedTuple):
    lines: tuple[str, ...]
    size: int


@lru_cache(maxsize=32)
def font(size: int, weight: Weight = Weight.BOLD) -> ImageFont.FreeTypeFont:
    # The basic layout gives the same picture on every machine.
    return ImageFont.truetype(
        font_roboto.font_files[weight.value], size, layout_engine=ImageFont.Layout.BASIC
    )


def printable(text: str) -> str:
    """One line, without the characters that the font would show as empty boxes."""
    kept = "".join(c for c in unicodedata.normalize("NFC", text) if c.isspace() or _in_font(c))
    return " ".join(kept.split())


@lru_cache(maxsize=4096)
def _in_font(character: str) -> bool:
    def shape(letter: str) -> bytes:
        return bytes(font(24).getmask(letter))

    return character.isprintable() and shape(character) != shape(_NO_SUCH_LETTER)


def width_of(text: str, size: int, weight: Weight = Weight.BOLD) -> float:
    return font(size, weight).getlength(text)


def shortened(text: str, width: float, size: int, weight: Weight = Weight.BOLD) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`."""
    if width_of(text, size, weight) <= width:
        return text
    # No letter is narrower than a fifth of the size, so the rest need not be measured.
    text = text[: int(5 * width / size)]
    while text and width_of(text + "…", size, weight) > width:
        text = text[:-1].rstrip()
    return text + "…"


def wrapped(text: str, width: float, size: int, weight: Weight = Weight.BOLD) -> list[str]:
    """Lines broken at spaces, hyphens and newlines. A single word may still be too wide."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        line = ""
        for piece in _BREAKS.split(printable(paragraph)):
            if line and width_of(line + piece, size, weight) > width:
                lines.append(line)
                line = piece.lstrip()
            else:
                line += piece
        if line:
            lines.append(line)
    return lines


@lru_cache(maxsize=1024)
def fitted(
    text: str, width: float, height: float, size: int, weight: Weight = Weight.BOLD, smallest: int = 0
) -> Fitted:
    """The text wrapped at the largest size that fits. Below `smallest` (60% unless given) it is cut short."""
    smallest = min(size, smallest or round(size * 0.6))
    for trial in (*range(size, smallest, -max(1, size // 24)), smallest):
        lines = wrapped(text, width, trial, weight)
        room = max(1, int(height / (trial * LINE_HEIGHT)))
        if len(lines) <= room and all(width_of(line, trial, weight) <= width for line in lines):
            return Fitted(tuple(lines), trial)
    if len(lines) > room:
        lines[room - 1 :] = [
            "".join(line if line.endswith("-") else line + " " for line in lines[room - 1 :]).rstrip()
        ]
    return Fitted(tuple(shortened(line, width, smallest, weight) for line in lines), smallest)


def lettering(
    text: str,
    size: int,
    colour: Colour = INK,
    weight: Weight = Weight.BOLD,
    *,
    width: int | None = None,
    halo: Colour | None = None,
) -> Image.Image:
    """One line as a sprite with its capitals centred, shrunk and then cut short to fit `width`."""
    rim = max(2, size // 9) if halo else 0
    if width is not None:
        text, size = fitted_line(text, size, weight, width - 2 * rim)
    return _line(text, size, colour, weight, halo, rim)


@lru_cache(maxsize=1024)
def fitted_line(text: str, size: int, weight: Weight, width: int) -> tuple[str, int]:
    """The words and their size. Sprites are kept by these, since most widths give the same."""
    lines, size = fitted(printable(text), width - 2, 0, size, weight, round(size * 0.75))
    return "".join(lines), size


@sprites
def _line(text: str, size: int, colour: Colour, weight: Weight, halo: Colour | None, rim: int) -> Image.Image:
    text = printable(text)
    image = Image.new(
        "RGBA",
        (int(width_of(text, size, weight)) + 2 * rim + 2, round(size * 1.3) + 2 * rim),
        (*channels(halo or colour)[:3], 0),
    )
    baseline = round((image.height + size * CAP_HEIGHT) / 2)
    ImageDraw.Draw(image).text(
        (rim + 1, baseline), text, colour, font(size, weight), "ls", stroke_width=rim, stroke_fill=halo
    )
    return image
