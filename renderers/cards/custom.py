"""A group's own cards: set from their words, or cut from a picture."""

import io
import zlib

from PIL import Image, ImageDraw

from renderers.canvas import Canvas
from renderers.cards.playing import on_table
from renderers.palette import BRASS, GOLD, INK, PAPER, PARCHMENT, WHITE, darker, lighter
from renderers.paths import star
from renderers.sheet import Sheet
from renderers.text import Weight

_WIDTH, _HEIGHT = 500, 700
_COLOURS = ("#2c5a86", "#7d2f27", "#44652c", "#5d3a78", "#1f6662", "#8a5216")


class TextCardSheet(Sheet, frozen=True):
    kind = "cards.text"

    deck: str
    name: str
    text: str = ""

    def draw(self) -> Image.Image:
        colour = _COLOURS[zlib.crc32(self.deck.encode()) % len(_COLOURS)]
        canvas = Canvas(_WIDTH, _HEIGHT, samples=2)
        canvas.box((0, 0, _WIDTH, _HEIGHT), PAPER, radius=28)
        bottom = 230 if self.text else 620
        canvas.box((16, 16, _WIDTH - 16, bottom), colour, radius=18)
        canvas.box((27, 27, _WIDTH - 27, bottom - 11), None, lighter(colour, 0.4), 2, radius=11)
        if self.text:
            canvas.paragraph((44, 36, _WIDTH - 44, 200), self.name, 62, WHITE, Weight.BLACK, smallest=24)
            canvas.paragraph((38, 262, _WIDTH - 38, 616), self.text, 42, INK, Weight.MEDIUM, smallest=17)
            canvas.line([(60, 628), (_WIDTH - 60, 628)], darker(PARCHMENT, 0.15), 2)
        else:
            canvas.shape(star((_WIDTH / 2, 318), 212, 16, 0.8), darker(colour, 0.18))
            canvas.paragraph((48, 110, _WIDTH - 48, 526), self.name, 84, WHITE, Weight.BLACK, smallest=26)
        canvas.shape(star((_WIDTH / 2, bottom - 4), 24, 4, 0.5), GOLD, BRASS, 2)
        canvas.paragraph((40, 644, _WIDTH - 40, 682), self.deck, 26, colour, Weight.BOLD)
        return on_table(canvas.finish())


class PictureCardSheet(Sheet, frozen=True):
    kind = "cards.picture"

    jpeg: bytes

    def draw(self) -> Image.Image:
        card = Image.open(io.BytesIO(self.jpeg)).convert("RGB")
        if (scale := 480 / max(card.size)) > 1:
            card = card.resize((round(card.width * scale), round(card.height * scale)))
        corners = Image.new("L", (card.width * 2, card.height * 2))
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, *corners.size), min(card.size) // 12, 255)
        card.putalpha(corners.reduce(2))
        return on_table(card)
