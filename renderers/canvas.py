"""Smooth drawing with Pillow, which has no anti-aliasing of its own: draw large, then scale down."""

import cmath
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Literal

from PIL import Image, ImageDraw, ImageFilter, ImagePath

from renderers import paths
from renderers.cache import backdrops
from renderers.palette import CLEAR, INK, SHADOW, Colour, premultiplied
from renderers.paths import Box, Point
from renderers.sprite import SPRITE, cut_out, lay
from renderers.text import CAP_HEIGHT, LINE_HEIGHT, Weight, fitted, printable, width_of, write

Align = Literal["left", "centre", "right"]
# Points, or SVG path data (see `paths.traced`).
Outline = Sequence[Point] | str
_Ink = tuple[int, int, int, int]
_Draw = Callable[[ImageDraw.ImageDraw, ImagePath.Path, _Ink], None]

_ACROSS = {"left": 0.0, "centre": 0.5, "right": 1.0}
# In the large drawing's pixels. A thin stroke needs no rounding off, a wide one needs it at every bend, and
# any other where it would leave such a gap.
_THIN, _WIDE, _WIDEST_GAP = 3, 9, 0.5


class Canvas:
    """A transparent surface for one sprite. It is slow at the size of a map: compose those with `stamp`."""

    def __init__(
        self, width: int, height: int, *, centred: bool = False, samples: int = 3, zoom: int = 1
    ) -> None:
        """With `zoom`, the same drawing comes out so many times as large."""
        width, height = width * zoom, height * zoom
        self._samples = samples
        self._image = Image.new(SPRITE, (width * samples, height * samples))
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
        self._origin = self._spot(x, y)
        self._turn *= cmath.rect(scale, math.radians(-turn if self._mirrored else turn))
        self._mirrored ^= mirror
        try:
            yield
        finally:
            self._origin, self._turn, self._mirrored = before

    def cover(self, colour: Colour) -> None:
        """The whole surface."""
        ink, size = premultiplied(colour), self._image.size
        if ink[3] == 255:
            self._image.paste(ink, (0, 0, *size))
        else:
            lay(self._image, Image.new(SPRITE, size, ink))

    def shape(
        self, outline: Outline, fill: Colour | None, edge: Colour | None = None, width: float = 1
    ) -> None:
        for points in _outlines(outline):
            if fill:
                self._paint(self._placed(points), 0, fill, _fill)
            if edge:
                self._stroke([*points, points[0]], edge, width, round_ends=True)

    def line(self, outline: Outline, colour: Colour, width: float = 1, *, round_ends: bool = True) -> None:
        for points in _outlines(outline):
            self._stroke(points, colour, width, round_ends=round_ends)

    def circle(
        self, centre: Point, radius: float, fill: Colour | None, edge: Colour | None = None, width: float = 1
    ) -> None:
        x, y = centre
        self.oval((x - radius, y - radius, x + radius, y + radius), fill, edge, width)

    def oval(self, box: Box, fill: Colour | None, edge: Colour | None = None, width: float = 1) -> None:
        left, top, right, bottom = box
        across, down = (right - left) / 2, (bottom - top) / 2
        if across != down and self._turn.imag:
            return self.shape(paths.oval(box), fill, edge, width)
        middle, scale = self._spot(left + across, top + down), abs(self._turn)

        def bounds(beyond: float) -> ImagePath.Path:
            x, y = across * scale + beyond, down * scale + beyond
            return ImagePath.Path([middle.real - x, middle.imag - y, middle.real + x, middle.imag + y])

        if fill:
            self._paint(bounds(0), 0, fill, lambda pen, placed, ink: pen.ellipse(placed, ink))
        if edge:
            pixels = max(1, round(width * scale))
            rim = bounds((pixels - 1) / 2)
            self._paint(rim, 0, edge, lambda pen, placed, ink: pen.ellipse(placed, None, ink, pixels))
        return None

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
        spot, line = self._spot(*at), printable(text)
        pixels = max(1, round(size * abs(self._turn)))
        start = (
            spot.real - width_of(line, pixels, weight) * _ACROSS[align],
            spot.imag + pixels * CAP_HEIGHT / 2,
        )
        write(self._image, start, line, colour, pixels, weight, rim=pixels // 9 if halo else 0, halo=halo)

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

    def repeat(self, at: Point, reach: float, paint: Callable[..., None], *details: Hashable) -> None:
        """What `paint(canvas, *details)` draws within `reach` of its origin, upright. It is drawn once."""
        sprite, spot = _repeated(paint, details, reach, round(abs(self._turn), 3)), self._spot(*at)
        half = sprite.width / 2
        lay(self._image, sprite, (round(spot.real - half), round(spot.imag - half)))

    def clip(self, outline: Outline) -> None:
        """Rub out everything drawn so far that lies outside the outline."""
        inside = Image.new("1", self._image.size)
        for points in _outlines(outline):
            ImageDraw.Draw(inside).polygon(self._placed(points), 1)
        self._image = cut_out(self._image, inside)
        self._pen = ImageDraw.Draw(self._image)

    def finish(self) -> Image.Image:
        """The sprite."""
        return self._image.reduce(self._samples)

    def finish_opaque(self) -> Image.Image:
        """As RGB, for a drawing that leaves no pixel clear."""
        return Image.merge("RGB", self.finish().split()[:3])

    def _spot(self, x: float, y: float) -> complex:
        return self._origin + complex(-x if self._mirrored else x, y) * self._turn

    def _placed(self, points: Sequence[Point]) -> ImagePath.Path:
        origin, turn = self._origin, self._turn
        across = -turn if self._mirrored else turn
        path = ImagePath.Path(points)
        path.transform((across.real, -turn.imag, origin.real, across.imag, turn.real, origin.imag))
        return path

    def _stroke(self, points: Sequence[Point], colour: Colour, width: float, *, round_ends: bool) -> None:
        pixels = width * abs(self._turn)
        radius = (pixels - 1) / 2

        def stroke(pen: ImageDraw.ImageDraw, placed: ImagePath.Path, ink: _Ink) -> None:
            if pixels <= _THIN:
                pen.line(placed, ink, max(1, round(pixels)))
                return
            spots = placed.tolist()
            first, last = spots[0], spots[-1]
            bends = list(_bends(spots))
            pen.line([first, *(spot for spot, _ in bends), last], ink, round(pixels))
            joints = [spot for spot, turn in bends if pixels > _WIDE or turn * radius > _WIDEST_GAP]
            for x, y in (first, *joints, last) if round_ends else joints:
                pen.ellipse((x - radius, y - radius, x + radius, y + radius), ink)

        self._paint(self._placed(points), pixels, colour, stroke)

    def _paint(self, placed: ImagePath.Path, reach: float, colour: Colour, draw: _Draw) -> None:
        ink = premultiplied(colour)
        if ink[3] == 255 or colour == CLEAR:
            draw(self._pen, placed, ink)
            return
        # Pillow replaces pixels instead of blending them, so a see-through colour needs a layer of its own.
        left, top, right, bottom = placed.getbbox()
        left, top = max(0, math.floor(left - reach)), max(0, math.floor(top - reach))
        size = math.ceil(right + reach) + 1 - left, math.ceil(bottom + reach) + 1 - top
        if min(size) > 0:
            layer = Image.new(SPRITE, size)
            placed.transform((1, 0, -left, 0, 1, -top))
            draw(ImageDraw.Draw(layer), placed, ink)
            lay(self._image, layer, (left, top))


@backdrops
def _repeated(
    paint: Callable[..., None], details: tuple[Hashable, ...], reach: float, scale: float
) -> Image.Image:
    side = 2 * math.ceil(reach * scale)
    canvas = Canvas(side, side, centred=True, samples=1)
    with canvas.at(scale=scale):
        paint(canvas, *details)
    return canvas.finish()


def _fill(pen: ImageDraw.ImageDraw, placed: ImagePath.Path, ink: _Ink) -> None:
    pen.polygon(placed, ink)


def _bends(points: Sequence[Point]) -> Iterator[tuple[Point, float]]:
    """Each point at which a line turns, and by how many radians."""
    before = None
    for (x, y), (next_x, next_y) in pairwise(points):
        heading = math.atan2(next_y - y, next_x - x)
        if before is not None and (turn := abs(heading - before)) > 1e-6:
            yield (x, y), turn
        before = heading


def _outlines(outline: Outline) -> Sequence[Sequence[Point]]:
    return paths.traced(outline) if isinstance(outline, str) else [outline]


def stamp(image: Image.Image, sprite: Image.Image, at: Point, align: Align = "centre") -> None:
    """Lay a sprite on an RGB image, with the middle of its height at `at`."""
    width, height = sprite.size
    lay(image, sprite, (math.floor(at[0] - width * _ACROSS[align]), math.floor(at[1] - height / 2)))


def shadowed(sprite: Image.Image, drop: int = 2, blur: float = 2, colour: Colour = SHADOW) -> Image.Image:
    """The sprite over its own soft shadow. It needs that much clear margin."""
    shade = Image.new("L", sprite.size)
    shade.paste(sprite.getchannel("a"), (drop // 2, drop))
    result = cut_out(
        Image.new(SPRITE, sprite.size, premultiplied(colour)), shade.filter(ImageFilter.GaussianBlur(blur))
    )
    lay(result, sprite)
    return result
