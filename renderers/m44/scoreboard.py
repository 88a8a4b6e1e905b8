"""Each side's bar along its own edge of the board: who it is, its medals, its cards and its sections."""

from collections import Counter
from collections.abc import Callable, Iterator

from msgspec import Struct
from PIL import Image

from core.engine.phrase import Phrase, phrase
from core.m44.cards import CARDS
from core.m44.combat.losses import FIGURES_PER_MEDAL
from core.m44.sides import FLANK_NAMES, SIDE_NAMES, BySide, Flank, Side
from core.m44.unit_kinds import UnitType
from core.m44.view import Standing, View
from renderers.cache import sprites
from renderers.canvas import Canvas, stamp
from renderers.m44 import badges, layout
from renderers.m44.counters import UNIT_ART
from renderers.m44.side_styles import SIDE_STYLES
from renderers.palette import CLEAR, GOLD, INK, MUTED, PANEL, PAPER, TABLE, WHITE, Colour, lighter
from renderers.silhouettes.pen import Pen
from renderers.sprite import lay
from renderers.text import Weight, fitted_line, lettering

Say = Callable[[Phrase], str]

BAR_HEIGHT = 60
STRIP_HEIGHT = 28
HEIGHT = BAR_HEIGHT + STRIP_HEIGHT

_GAP = 12
_MEDAL_WIDTH = 44
_SMALLEST_TAG = 110
_MOST_STAGED = 2


class Banner(Struct, frozen=True, omit_defaults=True):
    """The words on one side's bar."""

    name: str
    # Whose turn it is, or who won.
    status: str = ""
    card: str = ""


class MapWords(Struct, frozen=True):
    banners: BySide[Banner]
    # Left, center and right.
    flanks: tuple[str, ...]


def map_words(view: View, say: Say) -> MapWords:
    def banner(side: Side) -> Banner:
        if view.result:
            status = say(phrase("Victory")) if side == view.result.winner else ""
        else:
            status = (
                say(phrase("Turn {number}", number=view.turn))
                if side is view.active and not view.preparing
                else ""
            )
        trail = view.this_turn if view.this_turn.side is side else view.last_turn
        cards = trail.cards if trail and trail.side is side else ()
        names = (say(CARDS[card].name) + (f" ×{n}" if n > 1 else "") for card, n in Counter(cards).items())
        return Banner(say(SIDE_NAMES[side]), status, ", ".join(names))

    return MapWords(
        BySide(banner(Side.ALLIES), banner(Side.AXIS)), tuple(say(FLANK_NAMES[flank]) for flank in Flank)
    )


def draw_flanks(
    image: Image.Image, top: int, view: View, words: MapWords, side: Side, window: layout.Window
) -> None:
    """The strip that names the sections as that side does."""
    bottom = side is view.near_side
    image.paste(TABLE, (0, top, image.width, top + STRIP_HEIGHT))
    board = view.board
    edges = [0, *map(layout.col_x, board.lines), layout.board_size(board)[0]]
    for flank, word in zip(Flank, words.flanks, strict=True):
        sections = board.flank_sections(flank, bottom)
        left = max(edges[min(sections)], window.left) - window.left
        right = min(edges[max(sections) + 1], window.right) - window.left
        if right - left >= _SMALLEST_TAG:
            name = lettering(word.upper(), 23, MUTED, Weight.BLACK, width=right - left)
            stamp(image, name, ((left + right) / 2, top + STRIP_HEIGHT / 2))
        if left > 0:
            image.paste(MUTED, (left - 2, top + 4, left + 2, top + STRIP_HEIGHT - 4))


def draw_bar(image: Image.Image, top: int, view: View, words: MapWords, side: Side) -> None:
    banner = words.banners[side]
    image.paste("#4d4a33" if banner.status else PANEL, (0, top, image.width, top + BAR_HEIGHT))
    if banner.status:
        for y in (top, top + BAR_HEIGHT - 3):
            image.paste(GOLD, (0, y, image.width, y + 3))
    middle = top + BAR_HEIGHT / 2
    standing = view.standings[side]
    right = _draw_medals(image, middle, side, standing)
    for sprite in _counts(view, side):
        stamp(image, sprite, (right, middle), "right")
        right -= sprite.width + _GAP
    stamp(image, badges.owner(side, 1.15), (layout.MARGIN, middle), "left")
    left = layout.MARGIN + 48 + _GAP
    # With no room for its tag, the bar's gold edges still say whose turn it is.
    tags = [_tag(banner.status, GOLD, 170)] if banner.status and right - left > 270 else []
    room = right - left - sum(tag.width + _GAP for tag in tags)
    name = lettering(banner.name, 34, WHITE, Weight.BLACK, width=max(60, min(420, room) // 20 * 20))
    room -= name.width + _GAP
    if banner.card and room >= _SMALLEST_TAG:
        tags.append(_tag(banner.card, PAPER, min(700, room) // 20 * 20))
    for sprite in (name, *tags):
        stamp(image, sprite, (left, middle), "left")
        left += sprite.width + _GAP


def _draw_medals(image: Image.Image, middle: float, side: Side, standing: Standing) -> int:
    """Returns where the free part of the bar ends. A narrow picture has room only for the score."""
    right = image.width - layout.MARGIN
    score = lettering(f"{standing.medals}/{standing.needed}", 38, GOLD, Weight.BLACK)
    stamp(image, score, (right, middle), "right")
    right -= score.width + 4
    step = min(_MEDAL_WIDTH, (image.width - 1000) // max(1, standing.needed))
    if step < 24:
        stamp(image, badges.medal(side, True), (right, middle), "right")
        return right - 48 - _GAP
    left = right - step * (standing.needed - 1) - 48
    # In few sizes, since each is kept.
    won = badges.medal(side, True, 1, step // 4 * 4 / _MEDAL_WIDTH)
    for number in range(standing.needed):
        place = won if number < standing.medals else _empty_place(side, step)
        stamp(image, place, (left + 24 + step * number, middle))
    return left - _GAP


def _counts(view: View, side: Side) -> Iterator[Image.Image]:
    standing = view.standings[side]
    enemies = {unit.type for unit in view.units if unit.side is not side}
    for unit_type, tally in (
        (UnitType.TRUCK, standing.truck_tally),
        (UnitType.HALF_TRACK, standing.half_track_tally),
    ):
        if tally or unit_type in enemies:
            yield _tally(unit_type, tally)
    if not view.preparing:
        yield _hand_size(standing.cards)
    if standing.stock.air_power:
        yield _air_power_token()
    if staged := standing.stock.staged:
        yield _staging_area(side, tuple(each.recruit.type for each in staged[:_MOST_STAGED]), len(staged))
    if view.visibility is not None and side is not view.near_side:
        yield _moon(view.visibility)


def _tag(text: str, fill: Colour, width: int) -> Image.Image:
    return _fitted_tag(*fitted_line(text, 28, Weight.BLACK, width - 24), fill)


@sprites
def _fitted_tag(text: str, size: int, fill: Colour) -> Image.Image:
    words = lettering(text, size, INK, Weight.BLACK)
    canvas = Canvas(words.width + 24, 42, samples=2)
    canvas.box((0, 0, words.width + 24, 42), fill, radius=20 if fill == GOLD else 6)
    tag = canvas.finish()
    lay(tag, words, (12, (tag.height - words.height) // 2))
    return tag


@sprites
def _empty_place(side: Side, step: int) -> Image.Image:
    canvas, radius = Canvas(40, 40, centred=True), min(17, step / 2 - 2)
    canvas.shape(SIDE_STYLES[side].plate(radius, radius), TABLE, lighter(PANEL, 0.35), 2)
    return canvas.finish()


@sprites
def _tally(unit_type: UnitType, figures: int) -> Image.Image:
    canvas = Canvas(104, 48)
    canvas.box((0, 2, 104, 46), TABLE, radius=8)
    with canvas.at(29, 24, scale=0.7):
        UNIT_ART[unit_type](Pen(canvas, GOLD if figures else MUTED, TABLE))
    canvas.text((79, 24), f"{figures}/{FIGURES_PER_MEDAL}", 27, GOLD if figures else MUTED, Weight.BLACK)
    return canvas.finish()


@sprites
def _hand_size(cards: int) -> Image.Image:
    canvas = Canvas(52, 52, centred=True)
    with canvas.at(-4, 0, turn=-14):
        canvas.box((-15, -20, 15, 20), MUTED, INK, 1.4, radius=4)
    canvas.box((-11, -21, 23, 21), PAPER, INK, 1.4, radius=4)
    canvas.text((6, 0), str(cards), 30 if cards < 10 else 25, INK, Weight.BLACK)
    return canvas.finish()


@sprites
def _air_power_token() -> Image.Image:
    canvas = Canvas(54, 54, centred=True)
    canvas.circle((0, 0), 25, GOLD, INK, 2)
    with canvas.at(scale=0.7):
        UNIT_ART[UnitType.AIRPLANE](Pen(canvas, INK, GOLD))
    return canvas.finish()


@sprites
def _staging_area(side: Side, shown: tuple[UnitType, ...], units: int) -> Image.Image:
    """The first few as small counters, and the number of the rest."""
    style, more = SIDE_STYLES[side], units - len(shown)
    width = 58 * len(shown) + (44 if more else 0) + 6
    canvas = Canvas(width, 56)
    canvas.box((1, 1, width - 1, 55), TABLE, PAPER, 2, radius=8)
    for number, unit_type in enumerate(shown):
        with canvas.at(32 + 58 * number, 28):
            canvas.shape(style.plate(27, 24), style.ground, PAPER, 1.5)
            with canvas.at(scale=0.68):
                UNIT_ART[unit_type](Pen(canvas, style.figure, style.ground))
    if more:
        canvas.text((width - 26, 28), f"+{more}", 28, PAPER, Weight.BLACK)
    return canvas.finish()


@sprites
def _moon(visibility: int) -> Image.Image:
    canvas = Canvas(66, 48)
    canvas.circle((20, 24), 18, "#dfe6ff")
    canvas.circle((29, 19), 15, CLEAR)
    canvas.text((50, 24), str(visibility), 34, "#dfe6ff", Weight.BLACK)
    return canvas.finish()
