"""The small signs that sit around a counter or on an empty hex."""

from PIL import Image

from core.m44.sides import Side
from core.m44.unit_kinds import UnitType
from renderers import paths
from renderers.cache import sprites
from renderers.canvas import Canvas
from renderers.m44.counters import UNIT_ART
from renderers.m44.side_styles import SIDE_STYLES, paint_emblem
from renderers.palette import BLUE, BRASS, GOLD, GREEN, INK, PAPER, RED, WHITE, Colour, darker, lighter
from renderers.silhouettes.pen import Pen, Silhouette
from renderers.text import Weight

_MOST_PIPS = 6


@sprites
def strength(figures: int, weakened: bool, zoom: int = 1) -> Image.Image:
    canvas = Canvas(40, 40, centred=True, zoom=zoom)
    canvas.circle((0, 0), 18, "#b3201c" if weakened else GOLD, WHITE if weakened else INK, 2)
    canvas.text((0, 0), str(figures), 34 if figures < 10 else 25, WHITE if weakened else INK, Weight.BLACK)
    return canvas.finish()


@sprites
def pips(figures: int, full: int) -> Image.Image:
    """The figures that are left, and the places of those lost."""
    shown = min(full, _MOST_PIPS)
    step = min(10, 40 / shown)
    canvas = Canvas(52, 16, centred=True)
    canvas.box((-step * shown / 2 - 2, -6, step * shown / 2 + 2, 6), INK, radius=6)
    for number in range(shown):
        spot = (step * (number - (shown - 1) / 2), 0)
        canvas.circle(spot, step * 0.35, GOLD if number < figures * shown / full else "#6b6459")
    return canvas.finish()


@sprites
def dice_count(dice: int) -> Image.Image:
    canvas = Canvas(44, 44, centred=True)
    canvas.shape("M-18 -12 L-11 -20 L20 -20 L20 11 L13 18 Z", darker(PAPER, 0.2), INK, 1.8)
    for pip in ((-6, -16.5), (2, -16.5), (10, -16.5), (16.5, -7), (16.5, 5)):
        canvas.circle(pip, 1.8, INK)
    canvas.box((-19, -13, 13, 19), WHITE, INK, 2, radius=4)
    canvas.text((-3, 3), str(dice), 31, RED, Weight.BLACK)
    return canvas.finish()


@sprites
def loss(figures: int) -> Image.Image:
    canvas = Canvas(48, 48, centred=True)
    canvas.shape(paths.star((0, 0), 22, 10, 0.78), "#e0401f", WHITE, 1.6)
    canvas.text((0, 0), f"−{figures}", 26, WHITE, Weight.BLACK)
    return canvas.finish()


@sprites
def gain(figures: int) -> Image.Image:
    canvas = Canvas(44, 36, centred=True)
    canvas.box((-20, -15, 20, 15), "#17864a", WHITE, 2, radius=8)
    canvas.text((0, 0), f"+{figures}", 26, WHITE, Weight.BLACK)
    return canvas.finish()


@sprites
def medal(side: Side | None, won: bool, worth: int = 1, scale: float = 1) -> Image.Image:
    """In the shape of the side that can win it, or has. Once won it shines."""
    canvas = Canvas(round(48 * scale), round(48 * scale), centred=True)
    with canvas.at(scale=scale):
        if won:
            canvas.shape(paths.star((0, 1), 22, 12, 0.76), GOLD, INK, 1.2)
        else:
            canvas.shape("M-12 -21 L12 -21 L8 -6 L-8 -6 Z", RED, INK, 1.2)
            canvas.box((-3, -20.4, 3, -6), WHITE)
        with canvas.at(0, 1 if won else 5, scale=0.76):
            if side is None:
                canvas.shape(paths.star((0, 0), 21, 8, 0.84), GOLD, INK, 1.5)
                canvas.shape(paths.star((0, 0), 13), BRASS)
            else:
                paint_emblem(canvas, side, WHITE if won else GOLD)
        if worth > 1:
            canvas.text((10, 14), f"×{worth}", 18, INK, Weight.BLACK, halo=WHITE)
    return canvas.finish()


@sprites
def victory_flag(side: Side) -> Image.Image:
    """On the hexes that win the battle at once."""
    canvas = Canvas(40, 44, centred=True)
    canvas.shape("M-15 -19 L18 -19 L13 -6 L18 7 L-15 7 Z", GOLD, INK, 1.6)
    canvas.line("M-15 -19 L-15 19", INK, 3.4)
    with canvas.at(-1, -6, scale=0.55):
        paint_emblem(canvas, side)
    return canvas.finish()


@sprites
def exit_sign(side: Side, heading: int, scale: float = 1) -> Image.Image:
    canvas, side_style = Canvas(round(40 * scale), round(40 * scale), centred=True), SIDE_STYLES[side]
    with canvas.at(scale=0.8 * scale, turn=heading):
        canvas.shape(
            "M-20 -9 L0 -9 L0 -19 L22 0 L0 19 L0 9 L-20 9 Z", side_style.ground, side_style.figure, 3
        )
    return canvas.finish()


@sprites
def mine_sign(side: Side | None, dice: int | None, scale: float = 1) -> Image.Image:
    """With its strength once that is known, and the emblem of the side that laid it."""
    canvas = Canvas(round(44 * scale), round(44 * scale), centred=True)
    with canvas.at(scale=scale):
        canvas.shape("M-19 -15 L19 -15 L0 19 Z", RED, WHITE, 2)
        canvas.text((0, -4), "?" if dice is None else str(dice), 21, WHITE, Weight.BLACK)
        if side:
            with canvas.at(13, 10, scale=0.38):
                paint_emblem(canvas, side)
    return canvas.finish()


@sprites
def owner(side: Side, scale: float = 0.62) -> Image.Image:
    canvas = Canvas(round(42 * scale), round(42 * scale), centred=True)
    with canvas.at(scale=scale):
        paint_emblem(canvas, side, SIDE_STYLES[side].figure)
    return canvas.finish()


@sprites
def roundel(picture: Silhouette, fill: Colour, ink: Colour = WHITE) -> Image.Image:
    canvas = Canvas(34, 34, centred=True)
    canvas.circle((0, 0), 15, fill, WHITE if ink == WHITE else INK, 1.8)
    with canvas.at(scale=0.42):
        picture(Pen(canvas, ink, fill))
    return canvas.finish()


def passenger(side: Side, unit_type: UnitType) -> Image.Image:
    return roundel(UNIT_ART[unit_type], SIDE_STYLES[side].ground, SIDE_STYLES[side].figure)


@sprites
def pace(hexes: int, zoom: int = 1) -> Image.Image:
    """How far a slow unit may move and still battle."""
    canvas = Canvas(36, 28, centred=True, zoom=zoom)
    canvas.shape("M-15 -11 L5 -11 L16 0 L5 11 L-15 11 Z", PAPER, INK, 1.6)
    canvas.text((-3, 0), str(hexes), 21, INK, Weight.BLACK)
    return canvas.finish()


def leader() -> Image.Image:
    return roundel(_officers_cap, GOLD, INK)


def crosshairs() -> Image.Image:
    return roundel(_sights, RED)


def steadfast() -> Image.Image:
    return roundel(_shield, BLUE)


def done() -> Image.Image:
    return roundel(_tick, GREEN)


def may_supply() -> Image.Image:
    return roundel(_plus, GREEN)


def moved() -> Image.Image:
    return roundel(_onward, lighter(GOLD, 0.5), INK)


@sprites
def may_battle() -> Image.Image:
    canvas = Canvas(48, 48, centred=True)
    canvas.circle((0, 0), 21, WHITE, INK, 1.6)
    with canvas.at(scale=0.64):
        _sights(Pen(canvas, RED, WHITE))
    return canvas.finish()


@sprites
def ready() -> Image.Image:
    canvas = Canvas(28, 28, centred=True)
    canvas.circle((0, 0), 11, GOLD, INK, 2.4)
    return canvas.finish()


def _officers_cap(pen: Pen) -> None:
    pen.fill("M-27 -8 Q0 -30 27 -8 L18 3 L-18 3 Z M-18 7 L18 7 Q22 20 0 21 Q-22 20 -18 7 Z")
    pen.cut.disc(0, -8, 5.5)


def _sights(pen: Pen) -> None:
    pen.canvas.circle((0, 0), 18, None, pen.ink, 6)
    pen.line("M0 -27 L0 -11 M0 11 L0 27 M-27 0 L-11 0 M11 0 L27 0", 5.5)


def _shield(pen: Pen) -> None:
    pen.fill("M0 -24 L20 -17 Q21 14 0 26 Q-21 14 -20 -17 Z")


def _plus(pen: Pen) -> None:
    pen.line("M-18 0 L18 0 M0 -18 L0 18", 12)


def _tick(pen: Pen) -> None:
    pen.line("M-18 2 L-5 15 L19 -13", 10)


def _onward(pen: Pen) -> None:
    pen.line("M-17 -15 L-3 0 L-17 15 M4 -15 L18 0 L4 15", 8)
