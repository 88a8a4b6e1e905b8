"""The key under the map."""

from collections.abc import Iterable

from msgspec import Struct
from PIL import Image

from renderers.cache import backdrops
from renderers.canvas import stamp
from renderers.fof.arrows import Stroke, arrow_sample
from renderers.fof.badges import Badge
from renderers.fof.pieces import Piece, piece_sprite
from renderers.palette import PAPER, TABLE
from renderers.text import Weight, lettering

_LINE = 36
_MARGIN = 14
_SPACE = 18


class Meaning(Struct, frozen=True):
    """An entry of the key: a piece, an arrow or both."""

    words: str
    piece: Piece | None = None
    stroke: Stroke | None = None


Lines = list[list[Image.Image]]


def key_lines(key: Iterable[Meaning], width: int) -> Lines:
    """Each entry goes on the first line that has room for it."""
    lines: Lines = []
    for entry in map(_entry, key):
        room = width - 2 * _MARGIN - entry.width
        line = next((line for line in lines if sum(one.width + _SPACE for one in line) <= room), None)
        if line is None:
            lines.append([entry])
        else:
            line.append(entry)
    return lines


def key_height(lines: Lines) -> int:
    return len(lines) * _LINE + _MARGIN if lines else 0


def draw_key(image: Image.Image, lines: Lines, top: int) -> None:
    image.paste(TABLE, (0, top, image.width, image.height))
    for number, line in enumerate(lines):
        left = _MARGIN
        for entry in line:
            image.paste(entry, (left, top + _MARGIN // 2 + number * _LINE))
            left += entry.width + _SPACE


@backdrops
def _entry(meaning: Meaning) -> Image.Image:
    parts = [arrow_sample(meaning.stroke)] if meaning.stroke else []
    if meaning.piece is not None:
        parts.append(piece_sprite(meaning.piece, 0.86 if isinstance(meaning.piece, Badge) else 0.47))
    parts.append(lettering(meaning.words, 21, PAPER, Weight.MEDIUM, width=440))
    image = Image.new("RGB", (sum(part.width + 4 for part in parts), _LINE), TABLE)
    left = 0
    for part in parts:
        stamp(image, part, (left, _LINE / 2), "left")
        left += part.width + 4
    return image
