"""A single card of the terrain deck or of the action deck."""

from msgspec import Struct
from PIL import Image

from renderers.canvas import Canvas, stamp
from renderers.fof.face import BOARD, Face, face_image
from renderers.fof.glyphs import Glyph, draw_glyph
from renderers.fof.pieces import US_COLOUR
from renderers.palette import GOLD, INK, PAPER, PARCHMENT, RED, TABLE, WHITE, Colour, darker, lighter
from renderers.sheet import Sheet
from renderers.silhouettes.pen import Pen
from renderers.text import Weight

CARD_SIZE = 600, 840


class Value(Struct, frozen=True):
    """Something printed on a card, with its caption."""

    caption: str
    text: str


class TerrainCardSheet(Sheet, frozen=True):
    kind = "fof.terrain"

    face: Face
    # Up to four, below the picture.
    values: tuple[Value, ...] = ()
    note: str = ""

    def draw(self) -> Image.Image:
        canvas = _blank()
        canvas.box((34, 34, 566, 566), BOARD, radius=26)
        step = 532 / max(1, len(self.values))
        for number, value in enumerate(self.values):
            left = 34 + number * step
            canvas.box((left + 4, 582, left + step - 4, 716), PARCHMENT, radius=12)
            canvas.paragraph((left + 10, 590, left + step - 10, 650), value.text, 48, INK, Weight.BLACK)
            canvas.paragraph((left + 8, 650, left + step - 8, 712), value.caption, 24, INK, Weight.MEDIUM)
        canvas.paragraph((44, 726 if self.values else 590, 556, 808), self.note, 28, INK, Weight.MEDIUM)
        image = _on_table(canvas)
        image.paste(face_image(self.face, 0, (484, 484), scale=2.2), (45, 45))
        return image


class ActionCardSheet(Sheet, frozen=True, kw_only=True):
    kind = "fof.action"

    activated: Value
    initiative: Value
    word: str
    icon: Glyph
    icon_name: str
    # The caption of the higher-HQ icon, on a card that has it.
    higher_hq: str = ""
    anti_tank: Value
    # The words for a hit, a pin and a miss, and how many of the modifiers, lowest first, give each.
    results: tuple[tuple[str, int], ...]
    modifiers: tuple[str, ...]
    effects: tuple[Value, ...]
    # R(n) for each n.
    random: tuple[Value, ...]
    # Of the combat results, the hit effects and the random numbers.
    headings: tuple[str, str, str]

    def draw(self) -> Image.Image:
        canvas = _blank()
        self._draw_commands(canvas)
        self._draw_icons(canvas)
        self._draw_results(canvas)
        _heading(canvas, 556, self.headings[1])
        for number, effect in enumerate(self.effects):
            left = 36 + 178 * number
            canvas.box((left, 578, left + 172, 668), PARCHMENT, radius=10)
            canvas.text((left + 86, 610), effect.text, 44, INK, Weight.BLACK)
            canvas.paragraph((left + 4, 634, left + 168, 664), effect.caption, 24, INK, Weight.MEDIUM)
        _heading(canvas, 696, self.headings[2])
        canvas.box((36, 718, 564, 804), PARCHMENT, radius=10)
        for number, value in enumerate(self.random):
            x = 36 + (number + 0.5) * 528 / len(self.random)
            canvas.text((x, 740), value.caption, 23, darker(PARCHMENT, 0.6), Weight.MEDIUM)
            canvas.text((x, 778), value.text, 33, INK, Weight.BLACK)
        return _on_table(canvas)

    def _draw_commands(self, canvas: Canvas) -> None:
        for left, value, ground, ink in (
            (36, self.activated, US_COLOUR, PAPER),
            (214, self.initiative, "#b9c48c", INK),
            (392, self.anti_tank, PARCHMENT, INK),
        ):
            canvas.box((left, 36, left + 172, 186), ground, radius=14)
            canvas.text((left + 86, 92), value.text, 96, ink, Weight.BLACK)
            canvas.paragraph((left + 6, 142, left + 166, 180), value.caption, 27, ink, Weight.MEDIUM)

    def _draw_icons(self, canvas: Canvas) -> None:
        canvas.box((36, 194, 564, 384), lighter(PARCHMENT, 0.45), radius=14)
        if not self.word:
            canvas.line("M282 268 L318 268", darker(PARCHMENT, 0.2), 7)
        if not self.higher_hq:
            canvas.circle((478, 268), 62, None, darker(PARCHMENT, 0.08), 4)
        _icon(canvas, 122, self.icon, self.icon_name, INK, PAPER)
        if self.higher_hq:
            _icon(canvas, 478, Glyph.RADIO, self.higher_hq, GOLD, INK)
        canvas.paragraph((202, 220, 398, 316), self.word, 62, RED, Weight.BLACK)

    def _draw_results(self, canvas: Canvas) -> None:
        _heading(canvas, 408, self.headings[0])
        step, left = 528 / len(self.modifiers), 36.0
        for number, modifier in enumerate(self.modifiers):
            canvas.text((36 + (number + 0.5) * step, 446), modifier, 25, INK, Weight.MEDIUM)
        for (word, count), ground, ink in zip(
            self.results, (RED, GOLD, "#b9c48c"), (WHITE, INK, INK), strict=True
        ):
            if count:
                right = left + count * step
                canvas.box((left + 1, 468, right - 1, 526), ground, radius=8)
                # One column has room for "Miss", and no more.
                shown = f"{word[:3]}." if count == 1 and len(word) > 4 else word
                canvas.paragraph((left + 3, 472, right - 3, 522), shown, 32, ink, Weight.BLACK, smallest=12)
                left = right


class ReshuffleSheet(Sheet, frozen=True):
    kind = "fof.reshuffle"

    title: str
    note: str

    def draw(self) -> Image.Image:
        canvas = _blank()
        for turn, colour in ((-18, "#b9c48c"), (0, PARCHMENT), (18, US_COLOUR)):
            with canvas.at(300, 520, turn=turn):
                canvas.box((-95, -380, 95, -110), colour, INK, 3, radius=16)
        canvas.paragraph((44, 490, 556, 590), self.title, 72, RED, Weight.BLACK)
        canvas.paragraph((60, 600, 540, 780), self.note, 32, INK, Weight.MEDIUM)
        return _on_table(canvas)


def _blank() -> Canvas:
    canvas = Canvas(*CARD_SIZE, samples=2)
    canvas.box((14, 14, CARD_SIZE[0] - 14, CARD_SIZE[1] - 14), PAPER, INK, 3, radius=32)
    return canvas


def _on_table(canvas: Canvas) -> Image.Image:
    image = Image.new("RGB", CARD_SIZE, TABLE)
    stamp(image, canvas.finish(), (CARD_SIZE[0] / 2, CARD_SIZE[1] / 2))
    return image


def _heading(canvas: Canvas, y: float, words: str) -> None:
    canvas.paragraph((38, y - 18, 562, y + 18), words, 25, US_COLOUR, Weight.BLACK, align="left")


def _icon(canvas: Canvas, x: float, glyph: Glyph, name: str, ground: Colour, ink: Colour) -> None:
    canvas.circle((x, 268), 64, ground, INK, 3)
    with canvas.at(x, 268, scale=2.8):
        draw_glyph(Pen(canvas, ink, ground), glyph)
    canvas.paragraph((x - 82, 338, x + 82, 378), name, 27, INK, Weight.MEDIUM)
