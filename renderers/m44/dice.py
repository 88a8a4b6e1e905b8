"""The battle dice as they fell."""

import math
from collections.abc import Iterator

from msgspec import Struct
from PIL import Image

from core.m44.dice import Die
from renderers import paths
from renderers.cache import sprites
from renderers.canvas import Canvas, stamp
from renderers.palette import GOLD, INK, PAPER, RED, TABLE, WHITE, Colour, darker, mix
from renderers.silhouettes import emblems, soldiers, vehicles
from renderers.silhouettes.pen import Pen, Silhouette
from renderers.text import Weight, fitted, lettering

DIE_ART: dict[Die, tuple[Silhouette, Colour]] = {
    Die.INFANTRY: (soldiers.rifleman, "#1f4f8a"),
    Die.ARMOR: (vehicles.tank, "#2f6427"),
    Die.GRENADE: (emblems.grenade, "#9c2a1c"),
    Die.STAR: (emblems.battle_star, "#b07708"),
    Die.FLAG: (emblems.flag, "#6a3585"),
}

STEP = 124

_MARGIN = 12
_CAPTION_SIZE = 32
_CAPTION_LINE = 40


class Roll(Struct, frozen=True, omit_defaults=True):
    faces: tuple[Die, ...]
    # The faces that hit, or that count in a roll for something else. The others are dimmed, except flags.
    scoring: tuple[Die, ...] = ()
    caption: str = ""


def roll_height(roll: Roll, width: int) -> int:
    rows = math.ceil(len(roll.faces) / _columns(width))
    return rows * STEP + len(_caption(roll, width)) * _CAPTION_LINE + 2 * _MARGIN


def die_middles(count: int, width: int, top: int) -> Iterator[paths.Point]:
    columns = _columns(width)
    for number in range(count):
        row, place = divmod(number, columns)
        in_row = min(columns, count - row * columns)
        yield width / 2 + (place - (in_row - 1) / 2) * STEP, top + _MARGIN + (row + 0.5) * STEP


def draw_roll(image: Image.Image, top: int, roll: Roll) -> None:
    columns = _columns(image.width)
    for face, spot in zip(roll.faces, die_middles(len(roll.faces), image.width, top), strict=True):
        dimmed = bool(roll.scoring) and face not in roll.scoring and face is not Die.FLAG
        stamp(image, die(face, face in roll.scoring, dimmed), spot)
    y = top + _MARGIN + math.ceil(len(roll.faces) / columns) * STEP
    for number, line in enumerate(_caption(roll, image.width)):
        stamp(
            image,
            lettering(line, _CAPTION_SIZE, PAPER),
            (image.width / 2, y + (number + 0.5) * _CAPTION_LINE),
        )


def _columns(width: int) -> int:
    return (width - 2 * _MARGIN) // STEP


def _caption(roll: Roll, width: int) -> tuple[str, ...]:
    room = width - 4 * _MARGIN
    return fitted(roll.caption, room, 3 * _CAPTION_LINE, _CAPTION_SIZE, Weight.BOLD, _CAPTION_SIZE).lines


@sprites
def die(face: Die, scored: bool, dimmed: bool) -> Image.Image:
    canvas = Canvas(STEP, STEP, centred=True)
    picture, ink = DIE_ART[face]
    wood = mix(PAPER, TABLE, 0.42) if dimmed else PAPER
    if scored:
        canvas.box((-56, -54, 56, 58), GOLD, radius=22)
    canvas.box((-50, -44, 50, 52), darker(wood, 0.3), INK, 1.5, radius=17)
    canvas.box((-49, -48, 49, 45), wood, radius=16)
    with canvas.at(0, -2, scale=1.28 if face is Die.ARMOR else 1.5):
        picture(Pen(canvas, darker(ink, 0.3) if dimmed else ink, wood))
    if scored:
        canvas.shape(paths.star((40, -40), 20, 9, 0.68), RED, WHITE, 1.6)
        canvas.line("M33 -40 L38 -34 L47 -45", WHITE, 4)
    return canvas.finish()
