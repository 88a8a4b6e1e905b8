"""Lettering: the font, and making words fit their room."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import font_roboto
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from renderers.cache import sprites
from renderers.installed_fonts import file_with, has_letter, installed_font
from renderers.palette import INK, Colour, premultiplied
from renderers.sprite import SPRITE, cut_out, lay
from renderers.symbols import SYMBOLS, symbol_mask

LINE_HEIGHT = 1.16
# The height of a capital letter, as a share of the font's size.
CAP_HEIGHT = 0.711

# Before a space, after a hyphen between letters, or between Chinese or Japanese characters.
_BREAKS = re.compile(r"(?= )|(?<=[^\W\d]-)(?=[^\W\d])|(?<=[\u3001-\u9fff])(?=[\u3041-\u9fff])")
_VARIATIONS = re.compile("[\ufe00-\ufe0f]")
# In place of a font's file: our own font, and a symbol or stand-in that is drawn.
_OURS, _DRAWN = "", "drawn"


class Weight(StrEnum):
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
    """One line, without the characters that have no shape in any font."""
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    text = _VARIATIONS.sub("", unicodedata.normalize("NFC", text))
    if not text.isprintable():
        text = "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def _source(character: str) -> str:
    if character in SYMBOLS:
        return _DRAWN
    return _OURS if character.isspace() or has_letter(font(24), character) else file_with(character) or _DRAWN


def _runs(text: str) -> list[tuple[str, str]]:
    """Each stretch with its source."""
    if text.isascii():
        return [(text, _OURS)]
    sources = [_source(character) for character in text]
    for at in range(1, len(text) - 1):
        # Words that run from right to left must be set together.
        if text[at] == " " and sources[at - 1] == sources[at + 1] != _DRAWN:
            sources[at] = sources[at - 1]
    return [
        ("".join(character for character, _ in run), source)
        for source, run in groupby(zip(text, sources, strict=True), key=lambda pair: pair[1])
    ]


@lru_cache(maxsize=8192)
def _advance(character: str, size: int, weight: Weight) -> float:
    return font(size, weight).getlength(character)


def _run_width(run: str, source: str, size: int, weight: Weight) -> float:
    if source == _OURS:
        return sum([_advance(character, size, weight) for character in run])
    return len(run) * size if source == _DRAWN else installed_font(source, size).getlength(run)


def width_of(text: str, size: int, weight: Weight = Weight.BOLD) -> float:
    return sum([_run_width(run, source, size, weight) for run, source in _runs(text)])


@lru_cache(maxsize=128)
def _drawn(character: str, side: int) -> Image.Image:
    """A stand-in is a box with the character's number, so that different names never look alike."""
    if character in SYMBOLS:
        return symbol_mask(character, side)
    mask, digits = Image.new("L", (100, 100)), f"{ord(character):04X}"
    pen = ImageDraw.Draw(mask)
    pen.rounded_rectangle((2, 2, 97, 97), 12, outline=255, width=6)
    for line, y in ((digits[:-2], 31), (digits[-2:], 69)):
        pen.text((50, y), line, 255, font(40), "mm")
    return mask.resize((side, side), Image.Resampling.LANCZOS)


def write(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    colour: Colour,
    size: int,
    weight: Weight,
    *,
    rim: int = 0,
    halo: Colour | None = None,
) -> None:
    """One printable line, with `at` at the start of its baseline.

    It is set from letters that are kept, since FreeType would hint and outline each anew in every word. Our
    font has no kerning in the basic layout. Other fonts may join their letters, so a run stays whole.
    """
    runs = _runs(text)
    for ink, spread in ((halo or colour, rim), (colour, 0)) if rim else ((colour, 0),):
        x, y = at
        for run, source in runs:
            for piece in run if source in (_OURS, _DRAWN) else (run,):
                sprite = _piece(piece, source, size, weight, ink, spread)
                left, top = sprite.info["corner"]
                lay(image, sprite, (round(x + left), round(y + top)))
                x += sprite.info["advance"]


@sprites
def _piece(text: str, source: str, size: int, weight: Weight, colour: Colour, rim: int) -> Image.Image:
    """Its `info` has the place of its corner, from the start of its baseline, and its advance."""
    advance = _run_width(text, source, size, weight)
    if source == _DRAWN:
        mask = _drawn(text, side := max(1, round(size * 0.88)))
        if rim:
            mask = mask.crop((-rim, -rim, side + rim, side + rim)).filter(ImageFilter.MaxFilter(2 * rim + 1))
        left, top = (size - mask.width) / 2, -(size * CAP_HEIGHT + mask.height) / 2
    else:
        face = font(size, weight) if source == _OURS else installed_font(source, size)
        # `ImageDraw` would need its size first, and measuring a letter takes as long as drawing it.
        pixels, (left, top) = face.getmask2(text, "L", anchor="ls", stroke_width=rim, stroke_filled=True)
        mask = Image.Image()._new(pixels)
    sprite = cut_out(Image.new(SPRITE, mask.size, premultiplied(colour)), mask)
    sprite.info = {"corner": (left, top), "advance": advance}
    return sprite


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
    rim = _rim(size) if halo else 0
    if width is not None:
        text, size = fitted_line(text, size, weight, width - 2 * rim)
    return _line(text, size, colour, weight, halo, rim)


def line_width(text: str, size: int, weight: Weight, *, halo: bool) -> int:
    """Of the sprite that `lettering` would draw."""
    return int(width_of(printable(text), size, weight)) + (2 * _rim(size) if halo else 0) + 2


def _rim(size: int) -> int:
    return max(2, size // 9)


@lru_cache(maxsize=1024)
def fitted_line(text: str, size: int, weight: Weight, width: int) -> tuple[str, int]:
    """The words and their size. Sprites are kept by these, since most widths give the same."""
    lines, size = fitted(printable(text), width - 2, 0, size, weight, round(size * 0.75))
    return "".join(lines), size


@sprites
def _line(text: str, size: int, colour: Colour, weight: Weight, halo: Colour | None, rim: int) -> Image.Image:
    text = printable(text)
    image = Image.new(SPRITE, (line_width(text, size, weight, halo=bool(halo)), round(size * 1.3) + 2 * rim))
    baseline = round((image.height + size * CAP_HEIGHT) / 2)
    write(image, (rim + 1, baseline), text, colour, size, weight, rim=rim, halo=halo)
    return image
