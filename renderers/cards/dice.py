"""Ordinary dice as they fell."""

import math

from PIL import Image

from renderers.cache import sprites
from renderers.canvas import Canvas, stamp
from renderers.palette import GOLD, INK, PAPER, RED, TABLE, WHITE, Colour, darker, lighter
from renderers.paths import Point, polar
from renderers.sheet import Sheet
from renderers.text import Weight, lettering

MOST_DICE = 30

_STEP = 130
_COLUMNS = 5
_CAPTION = 90
_CORNERS = [(-1, -1), (1, 1), (1, -1), (-1, 1)]
_SPOTS = {
    1: [(0, 0)],
    2: _CORNERS[2:],
    3: [*_CORNERS[2:], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def _regular(corners: int, radius: float, drop: float = 0) -> list[Point]:
    return [polar(radius, -90 + 360 * corner / corners, (0, drop)) for corner in range(corners)]


# By its sides: a die's colour, its outline, and the face that is uppermost.
_SOLIDS: dict[int, tuple[Colour, list[Point], list[Point]]] = {
    4: ("#3f8a45", _regular(3, 68, 14), _regular(3, 58, 14)),
    8: ("#2c68a8", _regular(6, 58), _regular(3, 58)),
    10: (
        "#b5601a",
        [(0, -58), (56, -6), (56, 14), (0, 58), (-56, 14), (-56, -6)],
        [(0, -58), (40, 18), (0, 38), (-40, 18)],
    ),
    12: ("#6a3585", _regular(10, 58), _regular(5, 44)),
    20: ("#b02e29", _regular(6, 60), _regular(3, 50)),
}
_ANY_OTHER = ("#1f6662", _regular(24, 56), _regular(24, 47))


class NumberDiceSheet(Sheet, frozen=True):
    kind = "cards.dice"

    # Each die's sides, and what it shows.
    dice: tuple[tuple[int, int], ...]
    caption: str

    def draw(self) -> Image.Image:
        rows = math.ceil(len(self.dice) / _COLUMNS)
        image = Image.new("RGB", (_COLUMNS * _STEP + 30, rows * _STEP + _CAPTION + 20), TABLE)
        for number, (sides, shown) in enumerate(self.dice):
            row, place = divmod(number, _COLUMNS)
            in_row = min(_COLUMNS, len(self.dice) - row * _COLUMNS)
            x = image.width / 2 + (place - (in_row - 1) / 2) * _STEP
            stamp(image, _die(sides, shown), (x, 20 + (row + 0.5) * _STEP))
        caption = lettering(self.caption, 52, GOLD, Weight.BLACK, width=image.width - 40)
        stamp(image, caption, (image.width / 2, image.height - _CAPTION / 2))
        return image


@sprites
def _die(sides: int, shown: int) -> Image.Image:
    canvas = Canvas(_STEP, _STEP, centred=True)
    if sides == 6:
        canvas.box((-52, -46, 52, 55), darker(PAPER, 0.3), radius=19)
        canvas.box((-52, -52, 52, 48), PAPER, radius=19)
        for x, y in _SPOTS[shown]:
            canvas.circle((27 * x, 27 * y - 2), 15 if shown == 1 else 10, RED if shown == 1 else INK)
        return canvas.finish()
    colour, outline, face = _SOLIDS.get(sides, _ANY_OTHER)
    edge = lighter(colour, 0.45)
    canvas.shape(outline, darker(colour, 0.3), edge, 2)
    for corner in face:
        canvas.line([corner, min(outline, key=lambda point: math.dist(point, corner))], edge, 1.5)
    canvas.shape(face, colour, edge, 1.5)
    digits = str(shown)
    size = min(44, 150 // len(digits)) if sides != 20 else 36
    canvas.text((0, 13 if sides == 4 else 2), digits, size, WHITE, Weight.BLACK)
    return canvas.finish()
