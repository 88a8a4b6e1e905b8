"""The colours that every picture shares, and how to blend them."""

from functools import lru_cache

# "#rrggbb", or "#rrggbbaa" to let what lies beneath show through.
Colour = str

INK = "#23201b"
PAPER = "#f6eed9"
PARCHMENT = "#e4d6b2"
WHITE = "#ffffff"
TABLE = "#272b28"
PANEL = "#373d38"
MUTED = "#a9ac9d"
GOLD = "#f5c443"
BRASS = "#a87a1e"
RED = "#c4302b"
ORANGE = "#ee8a26"
GREEN = "#3f8a45"
BLUE = "#2c68a8"
SHADOW = "#00000050"
# Drawing with this rubs out what is there.
CLEAR = "#00000000"


@lru_cache(maxsize=2048)
def channels(colour: Colour) -> tuple[int, int, int, int]:
    red, green, blue, *alpha = bytes.fromhex(colour[1:])
    return red, green, blue, alpha[0] if alpha else 255


@lru_cache(maxsize=2048)
def premultiplied(colour: Colour) -> tuple[int, int, int, int]:
    """As a sprite holds it."""
    red, green, blue, alpha = channels(colour)
    return red * alpha // 255, green * alpha // 255, blue * alpha // 255, alpha


@lru_cache(maxsize=1024)
def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` with that share of `other` stirred in."""
    blended = [round(a + (b - a) * share) for a, b in zip(channels(colour), channels(other), strict=True)]
    return "#" + bytes(blended).hex()


def darker(colour: Colour, share: float = 0.25) -> Colour:
    return mix(colour, "#14110c", share)


def lighter(colour: Colour, share: float = 0.25) -> Colour:
    return mix(colour, "#fffbea", share)


def faded(colour: Colour, opacity: float) -> Colour:
    return "#" + bytes((*channels(colour)[:3], round(255 * opacity))).hex()
