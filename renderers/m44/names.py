"""The names of hexes and places. Each stays inside its hex, so as not to be taken for a neighbour's."""

from PIL import Image

from renderers.cache import sprites
from renderers.canvas import Canvas, stamp
from renderers.palette import INK, PAPER, Colour, faded
from renderers.paths import Point
from renderers.sprite import lay
from renderers.text import CAP_HEIGHT, LINE_HEIGHT, Weight, fitted, lettering, width_of, write

# How far from the middle of its hex each kind of name stands. A tab or a plate covers the printed name.
_PRINTED_ABOVE = 34
TAB_SPOT = (0, -36)
PLATE_SPOT = (0, -24)


def print_name(image: Image.Image, name: str, middle: Point, *, on_plain_ground: bool) -> None:
    """In the hex with that middle. Quiet, since there are over a hundred of them."""
    x, y = middle[0], middle[1] - _PRINTED_ABOVE
    if on_plain_ground:
        # Most are needed once, on a bare board, so a sprite of each would only cost time.
        start = x - width_of(name, 28) / 2, y + 28 * CAP_HEIGHT / 2
        write(image, start, name, "#1a2010d8", 28, Weight.BOLD)
    else:
        stamp(image, lettering(name, 28, "#fffbea", halo="#2b2a20"), (x, y))


@sprites
def tab(name: str, fill: Colour, ink: Colour) -> Image.Image:
    """On the upper edge of a counter."""
    return _plaque(lettering(name, 28, ink, Weight.BLACK), fill, 4, 27)


@sprites
def plate(name: str, fill: Colour) -> Image.Image:
    """On an empty hex that can be picked, as large as the words on its button."""
    return _plaque(lettering(name, 36, INK, Weight.BLACK, width=66), fill, 6, 42)


def _plaque(letters: Image.Image, fill: Colour, margin: int, height: int) -> Image.Image:
    plaque = _blank(letters.width + 2 * margin, height, fill).copy()
    lay(plaque, letters, (margin + 1, -((letters.height - plaque.height) // 2)))
    return plaque


@sprites
def _blank(width: int, height: int, fill: Colour) -> Image.Image:
    canvas = Canvas(width + 2, height + 2)
    canvas.box((0, 0, width + 2, height + 2), INK, radius=8)
    canvas.box((1.5, 1.5, width + 0.5, height + 0.5), fill, radius=6.5)
    return canvas.finish()


@sprites
def place_name(text: str, width: int, height: int, size: int) -> Image.Image:
    lines, size = fitted(text, width - 8, height, size, Weight.ITALIC, 11)
    step = size * LINE_HEIGHT * 0.9
    half_width = max((width_of(line, size, Weight.ITALIC) for line in lines), default=0) / 2 + 4
    half_height = step * len(lines) / 2 + 1.5
    canvas = Canvas(width + 4, round(2 * half_height) + 4, centred=True, samples=2)
    if lines:
        box = (-half_width, -half_height, half_width, half_height)
        canvas.box(box, faded(PAPER, 0.88), faded(INK, 0.5), radius=4)
    for number, line in enumerate(lines):
        canvas.text((0, step * (number - (len(lines) - 1) / 2)), line, size, "#5a2a16", Weight.ITALIC)
    return canvas.finish()
