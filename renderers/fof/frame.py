"""A card's eight borders, and the board around them. One small sprite is stretched to fit any card."""

from PIL import Image

from renderers import paths
from renderers.cache import sprites
from renderers.canvas import Canvas, shadowed
from renderers.palette import CLEAR, INK, Colour, channels
from renderers.sprite import SPRITE, cut_out, lay

BORDER = 7
# How far a frame reaches beyond its card.
MARGIN = 6

_DARK_BORDER = "#1b2414"
_LIGHT_BORDER = "#fffdf2"
_CORNER = 34
_RADIUS = 11
# Of the card in the small sprite.
_SIDE = 2 * _CORNER + 12


def lay_frame(image: Image.Image, sprite: Image.Image, scale: float) -> None:
    """Round the image's rim: the sprite's corners as they are, and its edges drawn out between them."""
    side, corner = sprite.width, sprite.width // 2
    depth = round((MARGIN + BORDER + 1) * scale)
    width, height = image.size
    # A low card has room for less of each corner.
    down = min(corner, height // 2)
    parts = []
    for left, x in ((0, 0), (side - corner, width - corner)):
        for top, y in ((0, 0), (side - down, height - down)):
            parts.append((sprite.crop((left, top, left + corner, top + down)), (x, y)))
    for start, x, y in ((0, 0, 0), (side - depth, width - depth, height - depth)):
        across = sprite.crop((corner, start, corner + 1, start + depth))
        parts.append((_drawn_out(across, width - 2 * corner, depth), (corner, y)))
        if height > 2 * down:
            upright = sprite.crop((start, corner, start + depth, corner + 1))
            parts.append((_drawn_out(upright, depth, height - 2 * down), (x, down)))
    for part, at in parts:
        lay(image, part, at)


def _drawn_out(strip: Image.Image, width: int, height: int) -> Image.Image:
    return strip.resize((width, height), Image.Resampling.NEAREST)


@sprites
def frame(light: tuple[str, ...] | None, board: Colour, ring: Colour | None, scale: float) -> Image.Image:
    """Clear where the scenery shows. `light` is None for a card that has no borders."""
    side = round((_SIDE + 2 * MARGIN) * scale)
    card = Canvas(side, side)
    with card.at(scale=scale), card.at(MARGIN, MARGIN):
        if ring:
            card.box(_inset(-MARGIN + 0.6), ring, INK, 1.2, radius=_RADIUS + MARGIN)
        card.box(_inset(0), _DARK_BORDER, radius=_RADIUS)
        for direction in light or ():
            card.line(_BORDERS[direction], _LIGHT_BORDER, BORDER, round_ends=False)
        card.box(_inset(0.5), None, _DARK_BORDER, 1, radius=_RADIUS)
    sprite = Image.new(SPRITE, (side, side), channels(board))
    lay(sprite, shadowed(card.finish(), round(2 * scale), 1.4 * scale, "#00000090"))
    return cut_out(sprite, _opening(side, 1.5 if light is None else BORDER, scale))


@sprites
def _opening(side: int, depth: float, scale: float) -> Image.Image:
    canvas = Canvas(side, side)
    canvas.box((0, 0, side, side), INK)
    with canvas.at(scale=scale), canvas.at(MARGIN, MARGIN):
        canvas.box(_inset(depth), CLEAR, radius=_RADIUS - depth)
    return canvas.finish().getchannel("a")


def _inset(depth: float) -> paths.Box:
    return depth, depth, _SIDE - depth, _SIDE - depth


def _borders() -> dict[str, list[paths.Point]]:
    """The middle line of each border: the north side and its western corner, turned four ways."""
    near = BORDER / 2
    side: list[paths.Point] = [(_CORNER, near), (_SIDE - _CORNER, near)]
    corner = [(near, _CORNER), *paths.arc((_RADIUS, _RADIUS), _RADIUS - near, 180, 270), (_CORNER, near)]
    lines: dict[str, list[paths.Point]] = {}
    for names in (("N", "NW"), ("E", "NE"), ("S", "SE"), ("W", "SW")):
        lines |= dict(zip(names, (side, corner), strict=True))
        side, corner = ([(_SIDE - y, x) for x, y in line] for line in (side, corner))
    return lines


_BORDERS = _borders()
