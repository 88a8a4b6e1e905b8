"""The small labels on a card and in the header: a sign, a few letters, or both."""

from enum import StrEnum
from functools import lru_cache

from msgspec import Struct
from PIL import Image

from renderers.cache import sprites
from renderers.canvas import Canvas
from renderers.fof.glyphs import Glyph, draw_glyph
from renderers.palette import GOLD, INK, ORANGE, PAPER, RED, WHITE, Colour
from renderers.silhouettes.pen import Pen
from renderers.text import CAP_HEIGHT, Weight, printable, shortened, width_of, write

EARTH = "#6a4a2a"
BADGE_HEIGHT = 33
_LETTERS = 22
_WIDEST_TEXT = 280


class Tone(StrEnum):
    """A badge's colours, by what it stands for."""

    PLAIN = "plain"
    DARK = "dark"
    US_FIRE = "us"
    ENEMY_FIRE = "enemy"
    DANGER = "danger"
    CONTROL = "control"
    COVER = "cover"
    EMPTY_COVER = "empty"
    MEDICAL = "medical"


# The ground, and the ink on it.
_TONES: dict[Tone, tuple[Colour, Colour]] = {
    Tone.PLAIN: (PAPER, INK),
    Tone.DARK: (INK, PAPER),
    Tone.US_FIRE: ("#a6d8fb", "#0d2c52"),
    Tone.ENEMY_FIRE: (RED, WHITE),
    Tone.DANGER: (ORANGE, INK),
    Tone.CONTROL: (GOLD, INK),
    Tone.COVER: (EARTH, PAPER),
    Tone.EMPTY_COVER: ("#dfc294", "#4a3016"),
    Tone.MEDICAL: (WHITE, RED),
}


class Badge(Struct, tag=True, frozen=True, omit_defaults=True):
    glyph: Glyph | None
    text: str = ""
    tone: Tone = Tone.PLAIN


@lru_cache(maxsize=1024)
def badge_width(badge: Badge) -> int:
    words = round(width_of(_text(badge), _LETTERS, Weight.BLACK))
    if badge.glyph is None:
        return words + 16
    return BADGE_HEIGHT + (words + 4 if words else 0)


@sprites
def badge_sprite(badge: Badge, scale: float = 1) -> Image.Image:
    sprite = _plate(badge_width(badge), badge.glyph, badge.tone, scale).copy()
    size, left = round(_LETTERS * scale), 30 if badge.glyph else 8
    # Letters do not grow quite in proportion, so they are centred in their room.
    room = width_of(_text(badge), _LETTERS, Weight.BLACK) * scale
    start = left * scale + (room - width_of(_text(badge), size, Weight.BLACK)) / 2
    baseline = (sprite.height + size * CAP_HEIGHT) / 2
    write(sprite, (start, baseline), printable(_text(badge)), _TONES[badge.tone][1], size, Weight.BLACK)
    return sprite


@sprites
def _plate(width: int, glyph: Glyph | None, tone: Tone, scale: float) -> Image.Image:
    """The enemy's fire has cut corners, like its counters."""
    height = BADGE_HEIGHT
    canvas = Canvas(round(width * scale), round(height * scale))
    ground, ink = _TONES[tone]
    with canvas.at(scale=scale):
        if tone is Tone.ENEMY_FIRE:
            top = [(1.5, 9), (9, 1.5), (width - 9, 1.5), (width - 1.5, 9)]
            canvas.shape([*top, *((x, height - y) for x, y in reversed(top))], ground, INK, 1.6)
        else:
            canvas.box((1.5, 1.5, width - 1.5, height - 1.5), ground, INK, 1.6, radius=7)
        if glyph:
            with canvas.at(height / 2, height / 2, scale=0.7):
                draw_glyph(Pen(canvas, ink, ground), glyph)
    return canvas.finish()


def _text(badge: Badge) -> str:
    return shortened(badge.text, _WIDEST_TEXT, _LETTERS, Weight.BLACK)
