"""The printed face of a terrain card: scenery, eight borders and its values."""

from msgspec import Struct
from PIL import Image, ImageOps

from renderers import paths
from renderers.cache import sprites
from renderers.canvas import Canvas, stamp
from renderers.fof.glyphs import Glyph
from renderers.fof.pieces import Badge, Tone, badge_sprite
from renderers.fof.scenery import Scenery, scenery
from renderers.palette import INK, PAPER, WHITE
from renderers.text import Weight, lettering

# Halfway between the two kinds of border, so that both stand out against it.
MAT = "#75786a"
BORDER = 12
# The room that the name and values take, inside the card's top and bottom edges.
HEAD, FOOT = 58, 52

_DARK_BORDER = "#131c10"
_NIGHT = "#101c40"
_CORNER = 46

PixelBox = tuple[int, int, int, int]


class Face(Struct, frozen=True, omit_defaults=True):
    scenery: Scenery
    title: str = ""
    # The light borders, as "N", "NE" and so on. None for a card that has no borders to show.
    light: tuple[str, ...] | None = None
    # Cover and concealment, such as "+2/+1".
    cover: str = ""
    # Its level, its mark for vehicles, and the like.
    marks: tuple[Badge, ...] = ()


def draw_face(image: Image.Image, face: Face, name: str, box: PixelBox, scale: float) -> None:
    image.paste(ground(face.scenery, face.light, (box[2] - box[0], box[3] - box[1]), scale=scale), box[:2])
    draw_values(image, face, name, box, scale)


@sprites
def ground(
    kind: Scenery,
    light: tuple[str, ...] | None,
    size: tuple[int, int],
    *,
    night: bool = False,
    scale: float = 1,
) -> Image.Image:
    """Scenery and borders. Its corners are filled with the mat's colour, so it needs no mask."""
    image = ImageOps.fit(scenery(kind), size, Image.Resampling.LANCZOS)
    if night:
        image = Image.blend(image, Image.new("RGB", size, _NIGHT), 0.42)
    elif scale == 1 and light is not None:
        # A haze lets the counters stand out on the map.
        image = Image.blend(image, Image.new("RGB", size, PAPER), 0.2)
    frame = _frame(light, size, scale)
    image.paste(frame, (0, 0), frame)
    return image


def draw_values(image: Image.Image, face: Face, name: str, box: PixelBox, scale: float = 1) -> None:
    """The name and values, in the corners of the card."""
    inset, depth = (BORDER + 2) * scale, (BORDER + 23) * scale
    left, top, right, bottom = box[0] + inset, box[1] + depth, box[2] - inset, box[3] - depth + 2 * scale
    if name:
        stamp(image, badge_sprite(Badge(None, name, Tone.DARK), scale * 1.08), (left, top), "left")
    if face.cover:
        narrow = right - left < 230 * scale
        cover = Badge(None if narrow else Glyph.SHIELD, face.cover)
        stamp(image, badge_sprite(cover, scale * (0.78 if narrow else 1)), (right, top), "right")
    for mark in face.marks:
        sprite = badge_sprite(mark, scale * 0.86)
        stamp(image, sprite, (right, bottom), "right")
        right -= sprite.width
    room = int(right - left - 4 * scale)
    if face.title and room > 70 * scale:
        title = lettering(face.title, round(27 * scale), WHITE, Weight.BOLD, width=room, halo=INK)
        stamp(image, title, (left + 3 * scale, bottom + scale), "left")


def _frame(light: tuple[str, ...] | None, size: tuple[int, int], scale: float) -> Image.Image:
    canvas = Canvas(*size, samples=2)
    width, height = size[0] / scale, size[1] / scale
    with canvas.at(scale=scale):
        canvas.box((-4, -4, width + 4, height + 4), None, MAT, 10, radius=19)
        for x in (0, width):
            for y in (0, height):
                canvas.circle((x, y), 5, MAT)
        if light is not None:
            for direction, line in _borders(width, height).items():
                canvas.line(line, PAPER if direction in light else _DARK_BORDER, BORDER, round_ends=False)
            canvas.box((BORDER, BORDER, width - BORDER, height - BORDER), None, INK, 1, radius=3)
        canvas.box((1, 1, width - 1, height - 1), None, INK, 2, radius=14)
    return canvas.finish()


def _borders(width: float, height: float) -> dict[str, list[paths.Point]]:
    """The middle line of each border."""
    near, radius = BORDER / 2 + 0.5, 8
    right, bottom, bend = width - near, height - near, near + radius
    east, south = width - _CORNER, height - _CORNER
    return {
        "N": [(_CORNER, near), (east, near)],
        "E": [(right, _CORNER), (right, south)],
        "S": [(_CORNER, bottom), (east, bottom)],
        "W": [(near, _CORNER), (near, south)],
        "NW": [(near, _CORNER), *paths.arc((bend, bend), radius, 180, 270), (_CORNER, near)],
        "NE": [(east, near), *paths.arc((width - bend, bend), radius, 270, 360), (right, _CORNER)],
        "SE": [(right, south), *paths.arc((width - bend, height - bend), radius, 0, 90), (east, bottom)],
        "SW": [(_CORNER, bottom), *paths.arc((bend, height - bend), radius, 90, 180), (near, south)],
    }
