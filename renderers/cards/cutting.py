"""Cutting an uploaded picture into cards, and putting it together again."""

import io
import math
import struct
import warnings
from collections.abc import Sequence

from PIL import Image, ImageOps

from core.engine.files import BadFile
from core.engine.phrase import phrase
from renderers.palette import WHITE
from renderers.sheet import encode

MAX_MEGAPIXELS = 25
SMALLEST_SIDE = 16

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"GIF87a", b"GIF89a")
# The longest side, quality and colour of a card. The later ones are for a deck that would not fit otherwise.
_FINENESS = ((840, 88, "4:4:4"), (700, 75, "4:2:0"), (480, 65, "4:2:0"))
# JPEG holds no more than 65,500, and Telegram shows no picture that is more than 20 times as long as wide.
_LONGEST_SIDE = 30_000
_MOST_OBLONG = 8


def is_picture(data: bytes) -> bool:
    return data.startswith(_SIGNATURES) and b"\0" in data[:1000]


def cut(data: bytes, rows: int, columns: int, count: int, room: float = math.inf) -> list[bytes]:
    """The first `count` cards as JPEG, row by row from the top left, as fine as fits in `room` bytes.

    If even the coarsest do not fit, it stops at the card that overflows.
    """
    sheet = _opened(data)
    width, height = sheet.width / columns, sheet.height / rows
    if min(width, height) < SMALLEST_SIDE or max(width, height) > _MOST_OBLONG * min(width, height):
        raise BadFile(
            phrase(
                "Each card would be {width} by {height} pixels. Check the rows and columns.",
                width=int(width),
                height=int(height),
            )
        )
    for side, quality, subsampling in _FINENESS:
        cards: list[bytes] = []
        size = 0
        while len(cards) < count and size <= room:
            row, column = divmod(len(cards), columns)
            left, top = int(column * width), int(row * height)
            card = _flattened(sheet.crop((left, top, left + int(width), top + int(height))))
            card.thumbnail((side, side))
            cards.append(encode(card, quality, subsampling))
            size += len(cards[-1])
        if size <= room:
            break
    return cards


def joined(cards: Sequence[bytes], columns: int) -> bytes:
    width, height = Image.open(io.BytesIO(cards[0])).size
    sheet = Image.new("RGB", (columns * width, math.ceil(len(cards) / columns) * height), WHITE)
    for number, card in enumerate(cards):
        row, column = divmod(number, columns)
        sheet.paste(Image.open(io.BytesIO(card)), (column * width, row * height))
    return encode(sheet)


def _opened(data: bytes) -> Image.Image:
    """The size is read from the header, so a picture that is too large is never decoded."""
    too_large = BadFile(
        phrase(
            "The picture is larger than {most} megapixels, or longer than {side} pixels. Scale it down.",
            most=MAX_MEGAPIXELS,
            side=_LONGEST_SIDE,
        )
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            sheet = Image.open(io.BytesIO(data), formats=_FORMATS)
        if sheet.width * sheet.height > MAX_MEGAPIXELS * 1_000_000 or max(sheet.size) > _LONGEST_SIDE:
            raise too_large
        ImageOps.exif_transpose(sheet, in_place=True)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, struct.error):
        raise BadFile(phrase("The picture is damaged or cut short. Save it again as PNG or JPEG.")) from None
    return sheet


def _flattened(card: Image.Image) -> Image.Image:
    """Eight bits a colour, on white, and without the file's notes on where it was made."""
    if card.mode.startswith("I"):
        card = card.point(lambda level: level / 256)
    flat, clear = Image.new("RGB", card.size, WHITE), card.convert("RGBA")
    flat.paste(clear, mask=clear)
    return flat
