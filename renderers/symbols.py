"""Suits, arrows and common symbols as shapes, so that they look the same on every machine."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from renderers.paths import Point, polar, star

# Each is drawn in a square of 100, around its middle.
_SIDE = 100
_ZOOM = 2

Shape = Sequence[Point]


def _turned(shape: Shape, degrees: float) -> Shape:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in shape]


def _disc(radius: float, at: Point = (0, 0)) -> Shape:
    return [polar(radius, degrees, at) for degrees in range(0, 360, 10)]


def _heart(scale: float, drop: float) -> Shape:
    turns = [math.radians(degrees) for degrees in range(0, 360, 6)]
    heights = (13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t) for t in turns)
    return [
        (16 * math.sin(t) ** 3 * abs(scale), drop - y * scale) for t, y in zip(turns, heights, strict=True)
    ]


_STEM = [(-3, 0), (3, 0), (6, 32), (18, 46), (-18, 46), (-6, 32)]
_ARROW = [(-44, -8), (8, -8), (8, -28), (46, 0), (8, 28), (8, 8), (-44, 8)]
_HALF_ARROW = [(0, -8), (18, -8), (18, -26), (48, 0), (18, 26), (18, 8), (0, 8)]
_BAR = [(-46, -8), (46, -8), (46, 8), (-46, 8)]
_TRIANGLE = [(42, 0), (-32, 42), (-32, -42)]
# Each with its hollow twin.
_PAIRS: dict[str, Sequence[Shape]] = {
    "♠♤": [_heart(-2.6, -3), _STEM],
    "♥♡": [_heart(2.9, -5)],
    "♦♢": [[(0, -48), (36, 0), (0, 48), (-36, 0)]],
    "♣♧": [_disc(22, (0, -24)), _disc(22, (-24, 9)), _disc(22, (24, 9)), _disc(12), _STEM],
    "★☆": [star((0, 4), 50, 5, 0.45)],
    "●○": [_disc(40)],
    "■□": [[(-38, -38), (38, -38), (38, 38), (-38, 38)]],
    "◆◇": [[(0, -46), (46, 0), (0, 46), (-46, 0)]],
    **{pair: [_turned(_TRIANGLE, 90 * n)] for n, pair in enumerate(("▶▷", "▼▽", "◀◁", "▲△"))},
}
_SHAPES: dict[str, Sequence[Shape]] = {
    **{symbol: shapes for pair, shapes in _PAIRS.items() for symbol in pair},
    **{
        arrow: [_turned(_ARROW, 45 * n)]
        for arrows in ("→↘↓↙←↖↑↗", "➡⬊⬇⬋⬅⬉⬆⬈")
        for n, arrow in enumerate(arrows)
    },
    "↔": [_HALF_ARROW, _turned(_HALF_ARROW, 180)],
    "↕": [_turned(_HALF_ARROW, 90), _turned(_HALF_ARROW, 270)],
    **{tick: [[(-44, 6), (-32, -6), (-14, 14), (32, -42), (45, -31), (-13, 40)]] for tick in "✓✔"},
    **{cross: [_turned(_BAR, 45), _turned(_BAR, -45)] for cross in "✗✘✕✖❌"},
    "❤": _PAIRS["♥♡"],
    "⭐": _PAIRS["★☆"],
    "⚡": [[(14, -48), (-30, 8), (-4, 8), (-14, 48), (30, -10), (4, -10)]],
}
_HOLLOW = {pair[1] for pair in _PAIRS}

SYMBOLS = frozenset(_SHAPES)


def symbol_mask(symbol: str, side: int) -> Image.Image:
    mask = Image.new("L", (_SIDE * _ZOOM, _SIDE * _ZOOM))
    pen = ImageDraw.Draw(mask)
    for scale, ink in ((1, 255), (0.66, 0))[: 1 + (symbol in _HOLLOW)]:
        for shape in _SHAPES[symbol]:
            pen.polygon(
                [((x * scale + _SIDE / 2) * _ZOOM, (y * scale + _SIDE / 2) * _ZOOM) for x, y in shape], ink
            )
    return mask.resize((side, side), Image.Resampling.LANCZOS)
