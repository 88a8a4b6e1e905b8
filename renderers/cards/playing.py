"""The playing cards."""

from PIL import Image

from core.cards.poker import ACE, JACK, KING, QUEEN, PokerCard, Suit
from renderers.cache import sprites
from renderers.canvas import Canvas, stamp
from renderers.palette import BLUE, BRASS, GOLD, INK, PARCHMENT, RED, TABLE, Colour, lighter
from renderers.paths import Point, star
from renderers.sheet import Sheet
from renderers.sprite import lay
from renderers.text import Weight

WIDTH, HEIGHT, MARGIN = 400, 560, 14

_CARD = "#fffcf2"
_SKIN = "#f3d2ad"
_STEM = "M0 5 Q3 40 19 50 L-19 50 Q-3 40 0 5 Z"
# Each is about 100 high, around the origin.
_PIPS = {
    Suit.HEARTS: "M0 50 C-14 24 -47 4 -47 -22 C-47 -54 -8 -58 0 -24 C8 -58 47 -54 47 -22 C47 4 14 24 0 50 Z",
    Suit.DIAMONDS: "M0 -52 Q18 -22 41 0 Q18 22 0 52 Q-18 22 -41 0 Q-18 -22 0 -52 Z",
    Suit.SPADES: "M0 -52 C-14 -28 -45 -12 -45 12 C-45 40 -10 42 0 16 "
    "C10 42 45 40 45 12 C45 -12 14 -28 0 -52 Z",
}


def _sides(*heights: float) -> list[Point]:
    return [(x, y) for y in heights for x in (-1, 1)]


_THIRDS = _sides(-1, -1 / 3, 1 / 3, 1)
_LAYOUTS: dict[int, list[Point]] = {
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: _sides(-1, 1),
    5: [*_sides(-1, 1), (0, 0)],
    6: _sides(-1, 0, 1),
    7: [*_sides(-1, 0, 1), (0, -0.5)],
    8: [*_sides(-1, 0, 1), (0, -0.5), (0, 0.5)],
    9: [*_THIRDS, (0, 0)],
    10: [*_THIRDS, (0, -2 / 3), (0, 2 / 3)],
}


class PlayingCardSheet(Sheet, frozen=True):
    kind = "cards.playing"

    card: PokerCard

    def draw(self) -> Image.Image:
        return on_table(_face(self.card))


def on_table(sprite: Image.Image) -> Image.Image:
    image = Image.new("RGB", (sprite.width + 2 * MARGIN, sprite.height + 2 * MARGIN), TABLE)
    stamp(image, sprite, (image.width / 2, image.height / 2))
    return image


@sprites
def _face(card: PokerCard) -> Image.Image:
    canvas = Canvas(WIDTH, HEIGHT, centred=True, samples=2)
    canvas.box((-WIDTH / 2, -HEIGHT / 2, WIDTH / 2, HEIGHT / 2), _CARD, radius=26)
    if card.is_joker:
        _joker(canvas, card.suit)
    elif card.rank == ACE:
        canvas.circle((0, 0), 132, None, BRASS, 2)
        canvas.shape(star((0, 0), 125, 32, 0.9), lighter(PARCHMENT, 0.4))
        _pip(canvas, card.suit, (0, 0), 1.7)
    elif card.rank >= JACK:
        _court(canvas, card)
    else:
        for x, y in _LAYOUTS[card.rank]:
            _pip(canvas, card.suit, (x * 72, y * 176), 0.72, upside_down=y > 0)
    image = canvas.finish()
    corner = _corner(card)
    lay(image, corner)
    lay(image, corner.rotate(180), (WIDTH - corner.width, HEIGHT - corner.height))
    return image


def _ink(suit: Suit) -> Colour:
    return RED if suit.red else INK


def _corner(card: PokerCard) -> Image.Image:
    canvas = Canvas(96, 270)
    if card.is_joker:
        for place, letter in enumerate("JOKER"):
            canvas.text((42, 46 + 44 * place), letter, 48, _ink(card.suit), Weight.BLACK)
    else:
        canvas.text((48, 54), card.index, 66 if card.rank == 10 else 78, _ink(card.suit), Weight.BLACK)
        _pip(canvas, card.suit, (48, 124), 0.52)
    return canvas.finish()


def _pip(
    canvas: Canvas, suit: Suit, at: Point, scale: float, *, upside_down: bool = False, colour: Colour = ""
) -> None:
    colour = colour or _ink(suit)
    with canvas.at(*at, scale=scale, turn=180 if upside_down else 0):
        if suit is Suit.CLUBS:
            for centre, radius in (((0, -27), 24), ((-25, 11), 24), ((25, 11), 24), ((0, 0), 13)):
                canvas.circle(centre, radius, colour)
        else:
            canvas.shape(_PIPS[suit], colour)
        if not suit.red:
            canvas.shape(_STEM, colour)


def _court(canvas: Canvas, card: PokerCard) -> None:
    """The same half figure both ways up, as on a real card."""
    robe, trim = (RED, BLUE) if card.suit.red else (BLUE, RED)
    frame = (-108, -232, 108, 232)
    canvas.box(frame, lighter(PARCHMENT, 0.4), radius=12)
    for turn in (0, 180):
        with canvas.at(turn=turn):
            _hair(canvas, card.rank)
            canvas.shape("M-107 0 Q-104 -66 -34 -84 L34 -84 Q104 -66 107 0 Z", robe, INK, 2.5)
            canvas.shape("M-52 -78 L-30 -88 L0 -50 L30 -88 L52 -78 L22 0 L-22 0 Z", GOLD, INK, 2.5)
            canvas.shape("M-30 -88 L0 -50 L30 -88 Z", _SKIN if card.rank == QUEEN else trim, INK, 2.5)
            for x in (-66, 66):
                _pip(canvas, card.suit, (x, -31), 0.3, colour=_CARD)
            with canvas.at(0, -128):
                _head(canvas, card.rank)
                _headgear(canvas, card.rank, robe, trim)
    canvas.circle((0, 0), 33, _CARD, INK, 2.5)
    _pip(canvas, card.suit, (0, 0), 0.42)
    canvas.box(frame, None, INK, 3, radius=12)


def _hair(canvas: Canvas, rank: int) -> None:
    colour, length = {KING: ("#d9d6cc", -90), QUEEN: ("#b5651d", -64), JACK: ("#6b4423", -100)}[rank]
    outline = f"M-38 -164 Q-56 -130 -60 {length - 10} Q-50 {length + 4} 0 {length} "
    canvas.shape(outline + f"Q50 {length + 4} 60 {length - 10} Q56 -130 38 -164 Z", colour, INK, 2.5)


def _head(canvas: Canvas, rank: int) -> None:
    canvas.oval((-35, -44, 35, 44), _SKIN, INK, 2.5)
    if rank == KING:
        canvas.shape("M-35 4 Q-36 50 0 68 Q36 50 35 4 Q22 22 0 14 Q-22 22 -35 4 Z", "#eceae2", INK, 2.5)
    for mirror in (False, True):
        with canvas.at(mirror=mirror):
            canvas.circle((14, -6), 3.6, INK)
            canvas.line("M7 -16 Q15 -21 23 -15", INK, 2.2)
            if rank != KING:
                canvas.circle((21, 12), 7, "#eaa994")
    canvas.line("M1 -4 L-4 10 L2 11", INK, 2)
    canvas.line("M-10 24 Q0 31 10 24", RED if rank == QUEEN else INK, 4 if rank == QUEEN else 2.5)


def _headgear(canvas: Canvas, rank: int, robe: Colour, trim: Colour) -> None:
    if rank == JACK:
        canvas.shape("M14 -52 Q34 -98 88 -88 Q70 -52 14 -52 Z", _CARD, INK, 2.5)
        canvas.line("M20 -54 Q46 -78 78 -84", INK, 1.5)
        canvas.shape("M-40 -36 Q-76 -56 -34 -72 Q20 -84 48 -58 Q52 -44 40 -36 Z", trim, INK, 2.5)
    else:
        tips = ((-50, -78), (0, -88), (50, -78)) if rank == KING else ((-44, -62), (0, -80), (44, -62))
        canvas.shape(
            [(-39, -36), tips[0], (-20, -54), tips[1], (20, -54), tips[2], (39, -36)], GOLD, INK, 2.5
        )
        for tip in tips:
            canvas.circle(tip, 7, robe if rank == KING else _CARD, INK, 2)
    canvas.box((-42, -42, 42, -27), GOLD if rank == JACK else trim, INK, 2.5, radius=5)


def _joker(canvas: Canvas, suit: Suit) -> None:
    colour = _ink(suit)
    with canvas.at(0, 30, scale=1.5):
        canvas.shape(star((0, 38), 66, 9, 0.62), colour, INK, 2)
        _head(canvas, JACK)
        canvas.shape("M-18 20 Q0 44 18 20 Z", _CARD, INK, 2)
        for mirror in (False, True):
            with canvas.at(mirror=mirror):
                canvas.shape("M0 -34 Q22 -104 70 -52 Q44 -62 38 -32 Z", colour, INK, 2)
                canvas.circle((70, -46), 7, GOLD, INK, 2)
        canvas.shape("M-20 -34 Q-22 -100 16 -124 Q6 -84 20 -34 Z", GOLD, INK, 2)
        canvas.circle((19, -127), 7, colour, INK, 2)
        canvas.box((-41, -42, 41, -27), _CARD, INK, 2, radius=5)
