"""What the club's pictures share: their width, heading, footnote and medals."""

from PIL import Image

from renderers.cache import sprites
from renderers.canvas import Canvas, stamp
from renderers.palette import BLUE, BRASS, GOLD, INK, MUTED, PAPER, RED, TABLE, Colour, darker, lighter
from renderers.text import Weight, lettering, wrapped

WIDTH = 900
MARGIN = 24
HEADING = 132
_NOTE, _NOTE_LINE = 26, 34
_METALS = {1: GOLD, 2: "#cfd3d6", 3: "#d08d52"}


def page(title: str, subtitle: str, height: int, note: str = "", *, trophy: bool = False) -> Image.Image:
    """An empty picture with `height` of room between its heading and its footnote."""
    notes = wrapped(note, WIDTH - 2 * MARGIN, _NOTE, Weight.REGULAR)
    image = Image.new("RGB", (WIDTH, HEADING + height + len(notes) * _NOTE_LINE + MARGIN), TABLE)
    room = WIDTH - 2 * MARGIN - (110 if trophy else 0)
    stamp(image, lettering(title, 48, PAPER, Weight.BLACK, width=room), (MARGIN, 48), "left")
    stamp(image, lettering(subtitle, 30, GOLD, Weight.MEDIUM, width=room), (MARGIN, 98), "left")
    if trophy:
        stamp(image, _trophy(), (WIDTH - MARGIN, HEADING / 2 + 2), "right")
    for number, line in enumerate(notes):
        at = MARGIN, HEADING + height + 24 + number * _NOTE_LINE
        stamp(image, lettering(line, _NOTE, MUTED, Weight.REGULAR), at, "left")
    return image


def rank_sprite(rank: int, colour: Colour, *, medal: bool) -> Image.Image:
    return _medal(rank) if medal and rank in _METALS else lettering(str(rank or "–"), 32, colour)


@sprites
def _medal(rank: int) -> Image.Image:
    canvas, metal = Canvas(52, 60, centred=True), _METALS[rank]
    canvas.shape("M-17 -30 L-4 -30 L6 -8 L-7 -8 Z", BLUE)
    canvas.shape("M17 -30 L4 -30 L-6 -8 L7 -8 Z", RED)
    canvas.circle((0, 6), 21, metal, darker(metal, 0.45), 2.5)
    canvas.text((0, 6), str(rank), 29, INK, Weight.BLACK)
    return canvas.finish()


@sprites
def _trophy() -> Image.Image:
    canvas = Canvas(100, 104, centred=True)
    for mirror in (False, True):
        with canvas.at(mirror=mirror):
            canvas.line("M26 -36 L43 -36 C44 -16 34 -6 18 -2", BRASS, 6)
    canvas.box((-6, 4, 6, 32), BRASS)
    canvas.shape("M-30 -46 L30 -46 C30 -12 20 10 0 12 C-20 10 -30 -12 -30 -46 Z", GOLD, BRASS, 2)
    canvas.line("M-19 -36 C-19 -22 -16 -10 -10 -3", lighter(GOLD, 0.7), 4)
    canvas.box((-17, 27, 17, 36), GOLD, radius=3)
    canvas.box((-26, 36, 26, 48), BRASS, radius=3)
    return canvas.finish()
