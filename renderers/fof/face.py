"""The printed face of a terrain card: its scenery in its frame, and its values in the corners."""

from enum import Enum

from msgspec import Struct
from PIL import Image

from renderers.canvas import stamp
from renderers.fof.badges import Badge, Tone, badge_sprite
from renderers.fof.frame import BORDER, MARGIN, frame, lay_frame
from renderers.fof.glyphs import Glyph
from renderers.fof.scenery import Scenery, contours, scenery
from renderers.palette import INK, WHITE, Colour
from renderers.paths import Point
from renderers.text import Weight, lettering, line_width

# What the cards lie on. Both kinds of border stand out against it.
BOARD = "#b9ae8a"
CARD_WIDTH = 220
# The room that the name and values take, inside the card's top and bottom edges.
HEAD, _FOOT = 42, 36
# A card narrower than this has no room for its title.
_SLIM = 120
_INSET = BORDER + 1

PixelBox = tuple[int, int, int, int]


class Light(Enum):
    """Each channel's gain and lift."""

    DAY = None
    NIGHT = (0.44, 2), (0.53, 10), (0.6, 32)
    DIMMED = (0.3, 20), (0.28, 22), (0.3, 22)


_LOOKUPS = {
    light: [round(gain * level + lift) for gain, lift in light.value for level in range(256)]
    for light in Light
    if light.value
}


class Face(Struct, frozen=True, omit_defaults=True):
    scenery: Scenery
    title: str = ""
    # The light borders, as "N", "NE" and so on. None for a card that has no borders to show.
    light: tuple[str, ...] | None = None
    # Cover and concealment, such as "+2/+1".
    cover: str = ""
    # Its level, its mark for vehicles, and the like.
    marks: tuple[Badge, ...] = ()
    on_hill: bool = False

    @property
    def foot(self) -> int:
        """Without values, the title stands beside the name."""
        return _FOOT if self.cover else 2


def face_image(
    face: Face,
    name_width: int,
    size: tuple[int, int],
    *,
    board: Colour = BOARD,
    light: Light = Light.DAY,
    ring: Colour | None = None,
    mirrored: bool = False,
    scale: float = 1,
) -> Image.Image:
    """An RGB picture of a card of that size, with MARGIN of the board all round.

    It only leaves room for the name, so that every map with a card like this one can use it.
    """
    margin = round(MARGIN * scale)
    whole = size[0] + 2 * margin, size[1] + 2 * margin
    image = _cut(scenery(face.scenery, max(whole[0], round((CARD_WIDTH + 2 * MARGIN) * scale))), whole)
    if mirrored:
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if face.on_hill:
        slopes = contours(round(CARD_WIDTH * scale)).resize(whole, Image.Resampling.BILINEAR)
        image.paste(slopes, mask=slopes)
    if light is not Light.DAY:
        image = image.point(_LOOKUPS[light])
    lay_frame(image, frame(face.light, board, ring, scale), scale)
    draw_values(image, face, name_width, (margin, margin, margin + size[0], margin + size[1]), scale)
    return image


def _cut(scene: Image.Image, size: tuple[int, int]) -> Image.Image:
    """The middle of the scene. For a taller card it goes on above and below, reflected."""
    image = Image.new("RGB", size)
    left, top = (size[0] - scene.width) // 2, (size[1] - scene.height) // 2
    image.paste(scene, (left, top))
    for offset in range(scene.height, top + scene.height + 1, scene.height):
        scene = scene.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        image.paste(scene, (left, top - offset))
        image.paste(scene, (left, top + offset))
    return image


def name_plate(name: str, scale: float = 1) -> Image.Image:
    return badge_sprite(Badge(None, name, Tone.DARK), scale * 1.06)


def draw_name(image: Image.Image, plate: Image.Image, corner: Point, scale: float = 1) -> None:
    stamp(image, plate, (corner[0] + _INSET * scale, corner[1] + (_INSET + 17) * scale), "left")


def draw_values(image: Image.Image, face: Face, name_width: int, box: PixelBox, scale: float = 1) -> None:
    inset = _INSET * scale
    left, right = box[0] + inset, box[2] - inset
    top, bottom = box[1] + inset + 17 * scale, box[3] - inset - 14 * scale
    title_left, title_height = left + 3 * scale, bottom if face.cover else top
    if not face.cover:
        title_left += name_width
    elif box[2] - box[0] < _SLIM * scale:
        stamp(image, badge_sprite(Badge(None, face.cover), scale * 0.86), (left, bottom), "left")
        return
    else:
        cover = badge_sprite(Badge(Glyph.SHIELD, face.cover), scale * 0.92)
        if cover.width + name_width > right - left:
            cover = badge_sprite(Badge(None, face.cover), scale * 0.86)
        stamp(image, cover, (right, top), "right")
    for mark in face.marks:
        sprite = badge_sprite(mark, scale * 0.86)
        stamp(image, sprite, (right, bottom), "right")
        right -= sprite.width
    for size in (round(20 * scale), round(16 * scale)):
        if line_width(face.title, size, Weight.BOLD, halo=True) <= right - title_left:
            title = lettering(face.title, size, WHITE, Weight.BOLD, halo=INK)
            stamp(image, title, (title_left, title_height), "left")
            return
