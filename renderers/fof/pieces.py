"""What lies on a terrain card: counters, contact markers and badges."""

from enum import StrEnum
from functools import lru_cache

from msgspec import Struct
from PIL import Image

from renderers.cache import sprites
from renderers.canvas import Canvas, shadowed
from renderers.fof.figures import Figure, draw_figure
from renderers.fof.glyphs import Glyph, draw_glyph
from renderers.palette import GOLD, INK, ORANGE, PAPER, RED, WHITE, Colour, darker
from renderers.silhouettes.pen import Pen
from renderers.text import Weight, shortened, width_of

US_COLOUR = "#3d5a23"
ENEMY_COLOUR = "#3c4654"
US_FIRE_COLOUR = "#58b4f0"
ENEMY_FIRE_COLOUR = "#f0483c"
EARTH = "#6a4a2a"

COUNTER_WIDTH, COUNTER_HEIGHT = 80, 78
BADGE_HEIGHT = 42
_FADED = "#55594f"
_BADGE_LETTERS = 27
_WIDEST_BADGE_TEXT = 190
# Of a badge that has words alone, as in the map's header.
_WIDEST_WORDS = 340
_ENEMY_SHAPE = "M-21 -34 L21 -34 L37 -13 L37 22 L27 34 L-27 34 L-37 22 L-37 -13 Z"


class Tone(StrEnum):
    """A badge's colours, by what it stands for."""

    PLAIN = "plain"
    DARK = "dark"
    US_FIRE = "us"
    ENEMY_FIRE = "enemy"
    DANGER = "danger"
    CONTROL = "control"
    COVER = "cover"
    MEDICAL = "medical"


# The ground, and the ink on it.
_TONES: dict[Tone, tuple[Colour, Colour]] = {
    Tone.PLAIN: (PAPER, INK),
    Tone.DARK: (INK, PAPER),
    Tone.US_FIRE: ("#1f62a8", WHITE),
    Tone.ENEMY_FIRE: (RED, WHITE),
    Tone.DANGER: (ORANGE, INK),
    Tone.CONTROL: (GOLD, INK),
    Tone.COVER: (EARTH, PAPER),
    Tone.MEDICAL: (WHITE, RED),
}


class Counter(Struct, tag=True, frozen=True, omit_defaults=True):
    """A unit. Without a figure it stands for the unspotted enemies on a card."""

    label: str
    figure: Figure | None
    enemy: bool = False
    # Shown as pips, for units that can have several.
    steps: int = 0
    pinned: bool = False
    exposed: bool = False
    chosen: bool = False
    # It has no part in the question being asked.
    faded: bool = False


class Contact(Struct, tag=True, frozen=True):
    """A potential contact marker. Its letter is "?" while it lies face down."""

    letter: str


class Badge(Struct, tag=True, frozen=True, omit_defaults=True):
    glyph: Glyph | None
    text: str = ""
    tone: Tone = Tone.PLAIN


@sprites
def counter_sprite(counter: Counter, scale: float = 1) -> Image.Image:
    """Ours are square with a light strip. The enemy's have cut corners and a dark one."""
    canvas = Canvas(round((COUNTER_WIDTH + 8) * scale), round((COUNTER_HEIGHT + 8) * scale), centred=True)
    ground = ENEMY_COLOUR if counter.enemy else US_COLOUR
    with canvas.at(scale=scale):
        _blank(canvas, counter, ground)
        if counter.figure is None:
            canvas.text((0, 0), "?", 54, PAPER, Weight.BLACK)
        elif not counter.label and not counter.pinned:
            with canvas.at(-4 if counter.steps else 0, 0, scale=0.88, mirror=counter.enemy):
                draw_figure(Pen(canvas, PAPER, ground), counter.figure)
        else:
            with canvas.at(-4 if counter.steps else 0, -14, scale=0.72, mirror=counter.enemy):
                draw_figure(Pen(canvas, PAPER, ground), counter.figure)
            _name_strip(canvas, counter)
        for step in range(counter.steps):
            canvas.circle((28, 0 - 10 * step if not counter.enemy else 1 - 9 * step), 3.9, GOLD)
        if counter.exposed:
            canvas.shape("M-28 -41 L-15 -17 L-41 -17 Z", GOLD, INK, 2)
            with canvas.at(-28, -26, scale=0.42):
                draw_glyph(Pen(canvas, INK, GOLD), Glyph.EXPOSED)
    sprite = canvas.finish()
    if counter.faded:
        grey = Image.new("RGBA", sprite.size, _FADED)
        grey.putalpha(sprite.getchannel("A"))
        sprite = Image.blend(sprite, grey, 0.4)
    return shadowed(sprite, round(2 * scale), 1.5 * scale)


def _blank(canvas: Canvas, counter: Counter, ground: Colour) -> None:
    rim = GOLD if counter.chosen else ENEMY_FIRE_COLOUR if counter.enemy else PAPER
    thickness = 6 if counter.chosen else 2.5
    if counter.enemy:
        canvas.shape(_ENEMY_SHAPE, ground, INK, thickness + 3)
        canvas.shape(_ENEMY_SHAPE, ground, rim, thickness + 0.5)
    else:
        canvas.box((-37, -35, 37, 35), ground, INK, thickness + 2.5, radius=7)
        canvas.box((-37, -35, 37, 35), ground, rim, thickness, radius=7)


def _name_strip(canvas: Canvas, counter: Counter) -> None:
    """A pinned unit's strip is red, and has teeth so that it differs in shape too."""
    if counter.pinned:
        teeth = [(-36 + 9 * n, 8 if n % 2 == 0 else 1) for n in range(9)]
        foot = [(36, 22), (27, 33), (-27, 33), (-36, 22)] if counter.enemy else [(36, 34), (-36, 34)]
        canvas.shape([*teeth, *foot], "#d8261c")
    elif not counter.enemy:
        canvas.box((-36, 7, 36, 34), GOLD if counter.chosen else PAPER, radius=4)
    ink = WHITE if counter.pinned or counter.enemy else INK
    room = 60 if counter.enemy else 68
    size = next((n for n in range(28, 17, -1) if width_of(counter.label, n, Weight.BLACK) <= room), 17)
    canvas.text((0, 20), shortened(counter.label, room, size, Weight.BLACK), size, ink, Weight.BLACK)


@sprites
def contact_sprite(contact: Contact, scale: float = 1) -> Image.Image:
    canvas = Canvas(round((COUNTER_WIDTH + 8) * scale), round((COUNTER_HEIGHT + 8) * scale), centred=True)
    ground = {"A": "#f2705c", "B": "#f5a142", "C": "#f7dd72"}.get(contact.letter, "#d9d5c5")
    with canvas.at(scale=scale):
        with canvas.at(turn=45):
            canvas.box((-29, -29, 29, 29), ground, INK, 3, radius=7)
            canvas.box((-24, -24, 24, 24), None, darker(ground, 0.3), 1.5, radius=4)
        canvas.text((0, 0), contact.letter, 40, INK, Weight.BLACK)
    return shadowed(canvas.finish(), round(2 * scale), 1.5 * scale)


@lru_cache(maxsize=1024)
def badge_width(badge: Badge) -> int:
    text = _badge_text(badge)
    words = round(width_of(text, _BADGE_LETTERS, Weight.BLACK)) + 5 if text else 0
    return (42 if badge.glyph else 15) + words + (2 if text else 0)


@sprites
def badge_sprite(badge: Badge, scale: float = 1) -> Image.Image:
    """The enemy's fire has cut corners, like its counters."""
    width, height = badge_width(badge), BADGE_HEIGHT
    canvas = Canvas(round(width * scale), round(height * scale))
    ground, ink = _TONES[badge.tone]
    with canvas.at(scale=scale):
        if badge.tone is Tone.ENEMY_FIRE:
            top = [(2, 12), (11, 2), (width - 11, 2), (width - 2, 12)]
            canvas.shape([*top, *((x, height - y) for x, y in reversed(top))], ground, INK, 2)
        else:
            canvas.box((2, 2, width - 2, height - 2), ground, INK, 2, radius=9)
        if badge.glyph:
            with canvas.at(21, height / 2, scale=0.88):
                draw_glyph(Pen(canvas, ink, ground), badge.glyph)
        at = 39 if badge.glyph else 11, height / 2
        canvas.text(at, _badge_text(badge), _BADGE_LETTERS, ink, Weight.BLACK, align="left")
    return canvas.finish()


def _badge_text(badge: Badge) -> str:
    widest = _WIDEST_BADGE_TEXT if badge.glyph else _WIDEST_WORDS
    return shortened(badge.text, widest, _BADGE_LETTERS, Weight.BLACK)


def piece_sprite(piece: Counter | Contact | Badge, scale: float = 1) -> Image.Image:
    if isinstance(piece, Counter):
        return counter_sprite(piece, scale)
    return contact_sprite(piece, scale) if isinstance(piece, Contact) else badge_sprite(piece, scale)
