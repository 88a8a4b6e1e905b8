"""The faces of the command cards, and a hand of them."""

import math
from collections.abc import Iterator, Sequence

from msgspec import Struct
from PIL import Image

from core.engine.phrase import Phrase
from core.m44.cards import ALL, CARDS, Card, CardKind
from core.m44.sides import Flank
from renderers.cache import sprites
from renderers.canvas import Canvas, stamp
from renderers.m44.scenery.ground import hexagon
from renderers.m44.scoreboard import Say
from renderers.palette import GOLD, INK, MUTED, PAPER, PARCHMENT, RED, WHITE, darker, lighter
from renderers.paths import Box, star
from renderers.silhouettes import emblems
from renderers.silhouettes.pen import Pen, Silhouette
from renderers.text import Weight

WIDTH = 240
FULL_HEIGHT = 340
# Without the text, to go under a map.
SHORT_HEIGHT = 190
GAP = 14

TACTIC_ART: dict[Card, Silhouette] = {
    Card.DIRECT_FROM_HQ: emblems.radio,
    Card.MOVE_OUT: emblems.move_out,
    Card.ARMOR_ASSAULT: emblems.armor_assault,
    Card.INFANTRY_ASSAULT: emblems.infantry_assault,
    Card.ARTILLERY_BOMBARD: emblems.bombard,
    Card.CLOSE_ASSAULT: emblems.close_assault,
    Card.FIREFIGHT: emblems.firefight,
    Card.DIG_IN: emblems.dig_in,
    Card.BEHIND_ENEMY_LINES: emblems.behind_lines,
    Card.MEDICS: emblems.medics,
    Card.FINEST_HOUR: emblems.laurels,
    Card.BARRAGE: emblems.barrage,
    Card.AIR_POWER: emblems.air_power,
    Card.AMBUSH: emblems.ambush,
    Card.COUNTER_ATTACK: emblems.counter_attack,
}

_SECTION_COLOUR = "#44652c"
_TACTIC_COLOUR = "#7d2f27"
_TITLE_BOTTOM = 76


class CardFace(Struct, frozen=True, omit_defaults=True):
    card: Card
    title: str
    text: str = ""
    # How many units it could order now.
    units: int | None = None
    # For the player at the top: his left is then on the right, as it is on the map.
    from_top: bool = False
    # Picked already, or under the commissar's chip.
    chosen: bool = False


def card_face(
    card: Card,
    say: Say,
    *,
    units: int | None = None,
    from_top: bool = False,
    chosen: bool = False,
    summary: Phrase | None = None,
) -> CardFace:
    """With the card's own text, unless it reads otherwise on this board."""
    kind = CARDS[card]
    return CardFace(card, say(kind.name), say(summary or kind.summary), units, from_top, chosen)


def hand_height(cards: int, width: int, card_height: int) -> int:
    return math.ceil(cards / _columns(width)) * (card_height + GAP) + GAP if cards else 0


def card_tops(count: int, width: int, top: int, card_height: int) -> Iterator[tuple[float, float]]:
    """The middle of each card's upper edge. They lie in rows of even length, each centred."""
    for number in range(count):
        per_row = math.ceil(count / math.ceil(count / _columns(width)))
        row, place = divmod(number, per_row)
        in_row = min(per_row, count - row * per_row)
        yield width / 2 + (place - (in_row - 1) / 2) * (WIDTH + GAP), top + GAP + row * (card_height + GAP)


def draw_hand(image: Image.Image, top: int, faces: Sequence[CardFace], card_height: int) -> None:
    for face, (x, y) in zip(faces, card_tops(len(faces), image.width, top, card_height), strict=True):
        text = face.text if card_height == FULL_HEIGHT else ""
        if face.chosen:
            stamp(image, _halo(card_height), (x, y + card_height / 2))
        # A tactic card looks the same to both players, so one sprite is kept for both.
        turned = face.from_top and not CARDS[face.card].tactic
        card = card_sprite(face.card, face.title, text, turned, card_height, badged=face.units is not None)
        stamp(image, card, (x, y + card_height / 2))
        if face.units is not None:
            stamp(image, _unit_count(face.units), (x + WIDTH / 2 - 32, y + 39))


def _columns(width: int) -> int:
    return max(1, (width - GAP) // (WIDTH + GAP))


@sprites
def card_sprite(
    card: Card, title: str, text: str, from_top: bool, height: int, *, badged: bool = False, zoom: int = 1
) -> Image.Image:
    kind = CARDS[card]
    colour = _TACTIC_COLOUR if kind.tactic else _SECTION_COLOUR
    canvas = Canvas(WIDTH, height, samples=2, zoom=zoom)
    canvas.box((0, 0, WIDTH, height), PAPER, radius=14)
    canvas.box((7, 7, WIDTH - 7, SHORT_HEIGHT - 7), colour, radius=9)
    canvas.paragraph((14, 8, WIDTH - (64 if badged else 14), _TITLE_BOTTOM), title, 32, WHITE, Weight.BLACK)
    picture = (12, _TITLE_BOTTOM, WIDTH - 12, SHORT_HEIGHT - 12)
    if kind.tactic:
        _paint_emblem(canvas, picture, TACTIC_ART[card])
    else:
        _paint_sections(canvas, picture, kind, from_top)
    if text:
        canvas.paragraph(
            (13, SHORT_HEIGHT, WIDTH - 13, height - 8), text, 24, INK, Weight.MEDIUM, smallest=13
        )
    return canvas.finish()


def _paint_emblem(canvas: Canvas, box: Box, emblem: Silhouette) -> None:
    left, top, right, bottom = box
    canvas.box(box, PARCHMENT, radius=6)
    with canvas.at((left + right) / 2, (top + bottom) / 2):
        canvas.shape([(x * 2.1, y) for x, y in star((0, 0), 49, 14, 0.78)], lighter(PARCHMENT, 0.7))
        with canvas.at(scale=1.62):
            emblem(Pen(canvas, darker(_TACTIC_COLOUR, 0.6), lighter(PARCHMENT, 0.7)))


def _paint_sections(canvas: Canvas, box: Box, kind: CardKind, from_top: bool) -> None:
    """A little board, with an arrow in each section that gets orders."""
    left, top, right, bottom = box
    third, middle = (right - left) / 3, (top + bottom) / 2
    for place, flank in enumerate(reversed(Flank) if from_top else Flank):
        ordered = flank in kind.flanks
        x = left + third * (place + 0.5)
        ground = "#d5df9f" if ordered else darker(_SECTION_COLOUR, 0.3)
        canvas.box((x - third / 2 + 1.5, top, x + third / 2 - 1.5, bottom), ground, radius=5)
        with canvas.at(x, middle, turn=180 if from_top else 0):
            if not ordered:
                for spot in ((-14, -24), (14, -24), (0, 0), (-14, 24), (14, 24)):
                    with canvas.at(*spot):
                        canvas.shape(hexagon(0.26), None, _SECTION_COLOUR, 1.6)
                continue
            canvas.shape(
                "M0 -45 L31 -12 L21 -12 L21 44 L-21 44 L-21 -12 L-31 -12 Z", RED, darker(RED, 0.4), 1.6
            )
            if kind.orders == ALL:
                canvas.line("M-12 0 L0 -11 L12 0 M-12 16 L0 5 L12 16 M-12 32 L0 21 L12 32", WHITE, 6)
            else:
                canvas.text((0, 12), str(kind.orders), 52, WHITE, Weight.BLACK)


@sprites
def _unit_count(units: int) -> Image.Image:
    """In the shape of a hex, to tell it from the number that is printed on the card."""
    canvas = Canvas(60, 66, centred=True)
    canvas.shape(hexagon(0.47), GOLD if units else MUTED, INK, 3)
    canvas.text((0, 0), str(units), 38 if units < 10 else 33, INK, Weight.BLACK)
    return canvas.finish()


@sprites
def _halo(height: int) -> Image.Image:
    canvas = Canvas(WIDTH + 12, height + 12, samples=2)
    canvas.box((0, 0, WIDTH + 12, height + 12), GOLD, radius=19)
    return canvas.finish()
