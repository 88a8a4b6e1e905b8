"""Counters and contact markers. A counter is put together from parts, since there are thousands of them."""

from msgspec import Struct
from PIL import Image

from renderers import paths
from renderers.cache import backdrops, sprites
from renderers.canvas import Canvas, shadowed
from renderers.fof.badges import Badge, badge_sprite
from renderers.fof.figures import Figure, draw_figure
from renderers.fof.glyphs import Glyph, draw_glyph
from renderers.palette import GOLD, INK, PAPER, RED, WHITE, Colour, darker, lighter
from renderers.silhouettes.pen import Pen
from renderers.sprite import cut_out, lay
from renderers.text import Weight, lettering, width_of

# As in Memoir '44, our figures are light on green and the enemy's dark on grey-blue.
US_COLOUR = "#33521b"
_ENEMY_COLOUR = "#b7c9e0"
_ENEMY_INK = "#18222f"
_PINNED_COLOUR = "#d0241a"
_CONTACT_COLOURS = {"A": "#f2705c", "B": "#f5a142", "C": "#f7dd72"}

# The room that a piece takes on a card. Its sprite is larger, for the shadow.
PIECE_WIDTH, PIECE_HEIGHT = 66, 68
_SPRITE_SIDE = 76
_OUTLINES: dict[bool, list[paths.Point]] = {
    False: paths.rounded((-30.5, -31, 30.5, 31), 6),
    True: [(-16, -31), (16, -31), (31, -16), (31, 22), (22, 31), (-22, 31), (-31, 22), (-31, -16)],
}


class Counter(Struct, tag=True, frozen=True, omit_defaults=True):
    """A unit. Without a figure it stands for the unspotted enemies on a card."""

    label: str
    figure: Figure | None
    enemy: bool = False
    # Shown for units that can have several.
    steps: int = 0
    pinned: bool = False
    exposed: bool = False
    chosen: bool = False
    # It has no part in the question being asked.
    faded: bool = False
    # It has lost a step.
    reduced: bool = False
    # Since the last report.
    hit: bool = False


class Contact(Struct, tag=True, frozen=True):
    """A potential contact marker. Its letter is "?" while it lies face down."""

    letter: str


Piece = Counter | Contact | Badge


def piece_sprite(piece: Piece, scale: float = 1) -> Image.Image:
    if isinstance(piece, Counter):
        return _counter(piece, scale)
    return _contact(piece, scale) if isinstance(piece, Contact) else badge_sprite(piece, scale)


@backdrops
def _counter(counter: Counter, scale: float) -> Image.Image:
    strip = bool(counter.label) or counter.pinned
    sprite = _blank(counter.enemy, strip, counter.pinned, counter.chosen, scale).copy()

    def add(part: Image.Image, x: float, y: float) -> None:
        left, top = (sprite.width - part.width) / 2 + x * scale, (sprite.height - part.height) / 2 + y * scale
        lay(sprite, part, (round(left), round(top)))

    if counter.figure is None:
        add(lettering("?", round(48 * scale), _ENEMY_INK, Weight.BLACK), 0, 0)
    else:
        figure = _figure(counter.figure, counter.enemy, scale * (0.66 if strip else 0.8))
        add(figure, -5 if counter.steps else 0, -11.5 if strip else 0)
    if counter.label:
        add(_label(counter.label, WHITE if counter.pinned or counter.enemy else INK, scale), 0, 19)
    if counter.faded:
        add(_veil(counter.enemy, scale), 0, 0)
    if counter.steps:
        add(_strength(counter.steps, counter.reduced, scale), 21.5, -4)
    if counter.exposed:
        add(_exposed(scale), -21.5, -22)
    if counter.hit:
        add(_burst(scale), 22, -24)
    return sprite


def _canvas(side: float, scale: float) -> Canvas:
    return Canvas(round(side * scale), round(side * scale), centred=True)


@sprites
def _blank(enemy: bool, strip: bool, pinned: bool, chosen: bool, scale: float) -> Image.Image:
    """Ours are square and the enemy's have cut corners. A pinned unit's strip has teeth as well as colour."""
    canvas, outline = _canvas(_SPRITE_SIDE, scale), _OUTLINES[enemy]
    with canvas.at(scale=scale):
        canvas.shape(outline, _ENEMY_COLOUR if enemy else US_COLOUR)
        if pinned:
            teeth = [(-32 + 8 * tooth, 2 if tooth % 2 else 8) for tooth in range(9)]
            canvas.shape([*teeth, (32, 32), (-32, 32)], _PINNED_COLOUR)
        elif strip:
            canvas.box((-32, 7, 32, 32), _ENEMY_INK if enemy else GOLD if chosen else PAPER)
        canvas.clip(outline)
        if chosen:
            canvas.shape(outline, None, INK, 8)
            canvas.shape(outline, None, GOLD, 5)
        elif enemy:
            canvas.shape(outline, None, _ENEMY_INK, 3)
        else:
            canvas.shape(outline, None, INK, 4)
            canvas.shape(outline, None, PAPER, 1.8)
    return shadowed(canvas.finish(), round(2 * scale), 1.5 * scale, "#00000080")


@sprites
def _figure(figure: Figure, enemy: bool, scale: float) -> Image.Image:
    canvas = _canvas(76, scale)
    pen = Pen(canvas, _ENEMY_INK, _ENEMY_COLOUR) if enemy else Pen(canvas, PAPER, US_COLOUR)
    with canvas.at(scale=scale, mirror=enemy):
        draw_figure(pen, figure)
    return canvas.finish()


def _label(label: str, ink: Colour, scale: float) -> Image.Image:
    size = next((size for size in range(24, 17, -1) if width_of(label, size, Weight.BLACK) <= 55), 17)
    return lettering(label, round(size * scale), ink, Weight.BLACK, width=round(60 * scale))


@sprites
def _veil(enemy: bool, scale: float) -> Image.Image:
    canvas = _canvas(_SPRITE_SIDE, scale)
    with canvas.at(scale=scale):
        canvas.shape(_OUTLINES[enemy], "#5d6155")
        canvas.shape(_OUTLINES[enemy], None, "#5d6155", 3)
    veil = canvas.finish()
    return cut_out(veil, Image.new("L", veil.size, round(255 * 0.34)))


@sprites
def _strength(steps: int, reduced: bool, scale: float) -> Image.Image:
    canvas = _canvas(28, scale)
    with canvas.at(scale=scale):
        canvas.circle((0, 0), 11.5, RED if reduced else GOLD, WHITE if reduced else INK, 1.6)
        canvas.text((0, 0), str(steps), 21, WHITE if reduced else INK, Weight.BLACK)
    return canvas.finish()


@sprites
def _exposed(scale: float) -> Image.Image:
    canvas = _canvas(28, scale)
    with canvas.at(scale=scale):
        canvas.shape("M0 -12 L12 9 L-12 9 Z", GOLD, INK, 1.6)
        with canvas.at(0, 0.5, scale=0.38):
            draw_glyph(Pen(canvas, INK, GOLD), Glyph.EXPOSED)
    return canvas.finish()


@sprites
def _burst(scale: float) -> Image.Image:
    canvas = _canvas(28, scale)
    with canvas.at(scale=scale):
        canvas.shape(paths.star((0, 0), 13, 8, 0.58), "#ff4a2b", WHITE, 1.5)
        canvas.shape(paths.star((0, 0), 6.5, 8, 0.55), GOLD)
    return canvas.finish()


@sprites
def _contact(contact: Contact, scale: float) -> Image.Image:
    canvas = _canvas(_SPRITE_SIDE, scale)
    ground = _CONTACT_COLOURS.get(contact.letter, "#e4e0d0")
    with canvas.at(scale=scale):
        with canvas.at(turn=45):
            canvas.box((-24, -24, 24, 24), darker(ground, 0.12), INK, 2.4, radius=6)
            canvas.box((-19.5, -19.5, 19.5, 19.5), ground, lighter(ground, 0.6), 1.4, radius=3)
        canvas.text((0, 0), contact.letter, 33, INK, Weight.BLACK)
    return shadowed(canvas.finish(), round(2 * scale), 1.5 * scale, "#00000080")
