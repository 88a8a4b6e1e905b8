"""Smooth drawing with Pillow, which has no anti-aliasing of its own: draw large, then scale down."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from renderers import paths
from renderers.palette import CLEAR, INK, SHADOW, Colour, channels
from renderers.paths import Box, Point
from renderers.text import CAP_HEIGHT, LINE_HEIGHT, Weight, fitted, printable, write

Align = Literal["left", "centre", "right"]
# Points, or SVG path data (see `paths.traced`).
Outline = Sequence[Point] | str
_Ink = tuple[int, int, int, int]

_ANCHORS = {"left": "ls", "centre": "ms", "right": "rs"}
_ACROSS = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Canvas:
    """A transparent surface for one sprite. It is slow at the size of a map: compose those with `stamp`."""

    def __init__(
        self, width: int, height: int, *, centred: bool = False, samples: int = 3, zoom: int = 1
    ) -> None:
        """With `zoom`, the same drawing comes out so many times as large."""
        width, height = width * zoom, height * zoom
        self._samples = samples
        self._image = Image.new("RGBA", (width * samples, height * samples))
        self._pen = ImageDraw.Draw(self._image)
        # A point z, as a complex number, lands on origin + z * turn; when mirrored its x is negated first.
        self._origin = complex(width, height) * samples / 2 if centred else 0j
        self._turn = complex(samples * zoom)
        self._mirrored = False

    @contextmanager
    def at(
        self, x: float = 0, y: float = 0, *, scale: float = 1, turn: float = 0, mirror: bool = False
    ) -> Iterator[None]:
        """Draw with the origin moved to (x, y), scaled, and turned clockwise by degrees. Text never turns."""
        before = self._origin, self._turn, self._mirrored
        self._origin = complex(*self._placed([(x, y)])[0])
        self._turn *= complex(*paths.polar(scale, -turn if self._mirrored else turn))
        self._mirrored ^= mirror
        try:
            yield
        finally:
            self._origin, self._turn, self._mirrored = before

    def shape(
        self, outline: Outline, fill: Colour | None, edge: Colour | None = None, width: float = 1
    ) -> None:
        for points in _outlines(outline):
            if fill:
                self._fill(points, fill)
            if edge:
                self.line([*points, points[0]], edge, width)

    def line(self, outline: Outline, colour: Colour, width: float = 1, *, round_ends: bool = True) -> None:
        for points in _outlines(outline):
            self._stroke(points, colour, width * abs(self._turn), round_ends)

    def circle(
        self, centre: Point, radius: float, fill: Colour | None, edge: Colour | None = None, width: float = 1
    ) -> None:
        x, y = centre
        self.oval((x - radius, y - radius, x + radius, y + radius), fill, edge, width)

    def oval(self, box: Box, fill: Colour | None, edge: Colour | None = None, width: float = 1) -> None:
        self.shape(paths.oval(box), fill, edge, width)

    def box(
        self,
        box: Box,
        fill: Colour | None,
        edge: Colour | None = None,
        width: float = 1,
        *,
        radius: float = 0,
    ) -> None:
        self.shape(paths.rounded(box, radius), fill, edge, width)

    def text(
        self,
        at: Point,
        text: str,
        size: float,
        colour: Colour = INK,
        weight: Weight = Weight.BOLD,
        *,
        align: Align = "centre",
        halo: Colour | None = None,
    ) -> None:
        """One line, with the middle of its capitals at the height of `at`."""
        x, y = self._placed([at])[0]
        pixels = max(1, round(size * abs(self._turn)))
        write(
            self._pen,
            (x, y + pixels * CAP_HEIGHT / 2),
            printable(text),
            colour,
            pixels,
            weight,
            anchor=_ANCHORS[align],
            rim=pixels // 9 if halo else 0,
            halo=halo,
        )

    def paragraph(
        self,
        box: Box,
        text: str,
        size: int,
        colour: Colour = INK,
        weight: Weight = Weight.BOLD,
        *,
        align: Align = "centre",
        smallest: int = 0,
    ) -> None:
        """Text wrapped and shrunk to fit the box, in the middle of its height."""
        left, top, right, bottom = box
        # Measured at the size that is drawn: the font's letters are not quite proportional when small.
        zoom = round(abs(self._turn)) or 1
        lines, pixels = fitted(
            text, (right - left) * zoom, (bottom - top) * zoom, size * zoom, weight, smallest * zoom
        )
        step = pixels / zoom * LINE_HEIGHT
        x, first = left + (right - left) * _ACROSS[align], (top + bottom - step * (len(lines) - 1)) / 2
        for number, line in enumerate(lines):
            self.text((x, first + number * step), line, pixels / zoom, colour, weight, align=align)

    def clip(self, outline: Outline) -> None:
        """Rub out everything drawn so far that lies outside the outline."""
        mask = Image.new("L", self._image.size)
        for points in _outlines(outline):
            ImageDraw.Draw(mask).polygon(self._placed(points), 255)
        self._image.putalpha(ImageChops.darker(self._image.getchannel("A"), mask))

    def finish(self) -> Image.Image:
        """The RGBA sprite."""
        return self._image.reduce(self._samples)

    def finish_opaque(self) -> Image.Image:
        """As RGB, for a drawing that leaves no pixel clear. It is quicker than `finish`."""
        return self._image.convert("RGB").reduce(self._samples)

    def _placed(self, points: Sequence[Point]) -> list[Point]:
        origin, turn, across = self._origin, self._turn, -1 if self._mirrored else 1
        return [((z := origin + complex(across * x, y) * turn).real, z.imag) for x, y in points]

    def _fill(self, points: Sequence[Point], colour: Colour) -> None:
        self._paint(points, 0, colour, lambda pen, placed, ink: pen.polygon(placed, ink))

    def _stroke(self, points: Sequence[Point], colour: Colour, pixels: float, round_ends: bool) -> None:
        def stroke(pen: ImageDraw.ImageDraw, placed: list[Point], ink: _Ink) -> None:
            pen.line(placed, ink, max(1, round(pixels)))
            if pixels > 2:
                radius = (pixels - 1) / 2
                for x, y in placed if round_ends else placed[1:-1]:
                    pen.ellipse((x - radius, y - radius, x + radius, y + radius), ink)

        self._paint(points, pixels, colour, stroke)

    def _paint(
        self,
        points: Sequence[Point],
        reach: float,
        colour: Colour,
        draw: Callable[[ImageDraw.ImageDraw, list[Point], _Ink], None],
    ) -> None:
        placed = self._placed(points)
        ink = channels(colour)
        if colour == CLEAR or ink[3] == 255:
            draw(self._pen, placed, ink)
            return
        # Pillow replaces pixels instead of blending them, so a see-through colour needs a layer of its own.
        xs, ys = zip(*placed, strict=True)
        left, top = max(0, math.floor(min(xs) - reach)), max(0, math.floor(min(ys) - reach))
        size = math.ceil(max(xs) + reach) + 1 - left, math.ceil(max(ys) + reach) + 1 - top
        if min(size) > 0:
            layer = Image.new("RGBA", size)
            draw(ImageDraw.Draw(layer), [(x - left, y - top) for x, y in placed], ink)
            self._image.alpha_composite(layer, (left, top))


def _outlines(outline: Outline) -> Sequence[Sequence[Point]]:
    return paths.traced(outline) if isinstance(outline, str) else [outline]


def stamp(image: Image.Image, sprite: Image.Image, at: Point, align: Align = "centre") -> None:
    """Lay a sprite on an RGB image, with the middle of its height at `at`."""
    left, top = at[0] - sprite.width * _ACROSS[align], at[1] - sprite.height / 2
    image.paste(sprite, (math.floor(left), math.floor(top)), sprite)


def shadowed(sprite: Image.Image, drop: int = 2, blur: float = 2, colour: Colour = SHADOW) -> Image.Image:
    """The sprite over its own soft shadow. It needs that much clear margin."""
    *shade, opacity = channels(colour)
    outline = Image.new("L", sprite.size)
    outline.paste(opacity, (drop // 2, drop), sprite.getchannel("A"))
    result = Image.new("RGBA", sprite.size, tuple(shade))
    result.putalpha(outline.filter(ImageFilter.GaussianBlur(blur)))
    result.alpha_composite(sprite)
    return result
