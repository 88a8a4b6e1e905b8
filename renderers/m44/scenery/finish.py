"""What makes a flat drawing a piece of the board: mottled light, a bevelled edge, and the cut of the hex."""

from random import Random

from PIL import Image

from renderers.cache import sprites
from renderers.canvas import Canvas
from renderers.m44.scenery.ground import HEX_HEIGHT, HEX_WIDTH, hex_canvas, hexagon
from renderers.palette import INK, WHITE, faded
from renderers.sprite import SPRITE, cut_out, lay

_SHADOW, _SUNLIGHT = (40, 44, 20, 255), (255, 250, 215, 255)


def finished(drawing: Image.Image, variant: int, *, raised: bool, zoom: int) -> Image.Image:
    """A `raised` tile lies on the board like a piece of card. Any other is printed on it."""
    for layer in (_mottling(variant, drawing.size), _edge(raised, zoom)):
        lay(drawing, layer)
    return cut_out(drawing, _cut(zoom))


@sprites
def border() -> Image.Image:
    """Laid under the outer hexes, it shows as the edge of the board."""
    canvas = Canvas(HEX_WIDTH + 14, HEX_HEIGHT + 16, centred=True)
    canvas.shape(hexagon(1.09), "#6f6142")
    return canvas.finish()


@sprites
def _mottling(variant: int, size: tuple[int, int]) -> Image.Image:
    """Soft, since a fine grain would double the size of the JPEG."""
    scatter, layer = Random(variant), Image.new(SPRITE, size)
    for colour, cells, most in ((_SHADOW, 5, 12), (_SUNLIGHT, 7, 30), (_SHADOW, 19, 7)):
        blots = Image.frombytes("L", (cells, cells), bytes(scatter.choices(range(most), k=cells * cells)))
        layer.paste(Image.new(SPRITE, size, colour), mask=blots.resize(size, Image.Resampling.BICUBIC))
    return layer


@sprites
def _edge(raised: bool, zoom: int) -> Image.Image:
    canvas = hex_canvas(zoom)
    lower_right, upper_right, top, upper_left, lower_left, bottom = hexagon(0.955 if raised else 0.97)
    lit, shaded = [lower_left, upper_left, top, upper_right], [upper_right, lower_right, bottom, lower_left]
    canvas.line(lit, faded(WHITE, 0.3 if raised else 0.2), 2.6 if raised else 1.6)
    canvas.line(shaded, faded(INK, 0.3 if raised else 0.07), 3.4 if raised else 2)
    canvas.shape(hexagon(), None, faded(INK, 0.62 if raised else 0.3), 2.2)
    return canvas.finish()


@sprites
def _cut(zoom: int) -> Image.Image:
    canvas = hex_canvas(zoom)
    # A little over the edge, so that nothing shows between neighbours.
    canvas.shape(hexagon(1.012), WHITE)
    return canvas.finish().getchannel("a")
