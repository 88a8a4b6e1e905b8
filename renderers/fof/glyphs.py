"""The small signs on markers and action cards, each within about 32 by 32 around the origin."""

from collections.abc import Callable
from enum import StrEnum

from renderers import paths
from renderers.silhouettes import vehicles
from renderers.silhouettes.pen import Pen


class Glyph(StrEnum):
    FIRE = "fire"
    CROSSFIRE = "crossfire"
    CROSSHAIRS = "crosshairs"
    GRENADE = "grenade"
    CHARGE = "charge"
    FLAME = "flame"
    BURST = "burst"
    TRIPLE_BURST = "triple burst"
    SHORT = "short"
    JAM = "jam"
    INFILTRATE = "infiltrate"
    PENDING = "pending"
    AIRCRAFT = "aircraft"
    MINES = "mines"
    SMOKE = "smoke"
    FLARE = "flare"
    CROSS = "cross"
    FLAG = "flag"
    STAR = "star"
    ROUTE = "route"
    PHONE = "phone"
    CRATE = "crate"
    RADIO = "radio"
    SHIELD = "shield"
    HILL = "hill"
    TANK = "tank"
    NO_TANK = "no tank"
    EXPOSED = "exposed"
    EYE = "eye"
    BUSH = "bush"
    FOXHOLE = "foxhole"
    TRENCH = "trench"
    BUNKER = "bunker"
    HOUSE = "house"
    TOWER = "tower"


def draw_glyph(pen: Pen, glyph: Glyph) -> None:
    _GLYPHS[glyph](pen)


def _fire(pen: Pen) -> None:
    for x in (-6, 6):
        with pen.canvas.at(x, 0):
            pen.fill("M-4 14 L-4 -3 Q-4 -10 0 -15 Q4 -10 4 -3 L4 14 Z")
            pen.cut.line("M-4 -1 L4 -1", 1.6)


def _crossfire(pen: Pen) -> None:
    for turn in (-45, 45):
        with pen.canvas.at(turn=turn):
            pen.line("M0 16 L0 -8", 4)
            pen.fill("M0 -19 L7 -7 L-7 -7 Z")


def _crosshairs(pen: Pen) -> None:
    pen.canvas.circle((0, 0), 10, None, pen.ink, 3)
    pen.line("M0 -15 L0 -6 M0 6 L0 15 M-15 0 L-6 0 M6 0 L15 0", 3)


def _grenade(pen: Pen) -> None:
    pen.canvas.oval((-11, -8, 8, 16), pen.ink)
    pen.cut.line("M-11 1 L8 1 M-11 8 L8 8 M-5 -7 L-5 16 M2 -7 L2 16", 1.3)
    pen.box(-5, -14, 2, -7)
    pen.line("M-3 -14 L5 -13 L12 -2 L12 7", 2.6)


def _charge(pen: Pen) -> None:
    for x in (-9, 0, 9):
        pen.box(x - 3.6, -6, x + 3.6, 15, 2)
    pen.cut.line("M-13 4 L13 4", 2)
    pen.line("M0 -6 Q0 -15 10 -13", 2.4)


def _flame(pen: Pen) -> None:
    pen.fill("M0 -16 Q3 -7 9 -2 Q16 12 0 15 Q-15 13 -10 -1 Q-8 2 -5 2 Q-8 -8 0 -16 Z")
    pen.cut.fill("M1 1 Q9 11 0 12 Q-6 10 1 1 Z")


def _burst(pen: Pen) -> None:
    pen.fill(paths.star((0, 0), 17, 9, 0.52))


def _triple_burst(pen: Pen) -> None:
    for at in ((0, -8), (-9, 7), (9, 7)):
        pen.fill(paths.star(at, 9.5, 8, 0.5))


def _short(pen: Pen) -> None:
    pen.fill(paths.star((-5, 6), 12, 8, 0.5))
    pen.line("M14 2 Q14 -15 -2 -12", 2.6)
    pen.fill("M-8 -9 L-2 -17 L1 -7 Z")


def _jam(pen: Pen) -> None:
    pen.fill("M-4 12 L-4 -2 Q-4 -8 0 -12 Q4 -8 4 -2 L4 12 Z")
    _barred(pen)


def _infiltrate(pen: Pen) -> None:
    pen.line("M-11 14 L6 8 L-8 0 L4 -7", 4)
    pen.fill("M14 -14 L9 1 L-2 -14 Z")


def _pending(pen: Pen) -> None:
    pen.fill("M-10 -13 L10 -13 L2 0 L10 13 L-10 13 L-2 0 Z")
    pen.line("M-11 -13 L11 -13 M-11 13 L11 13", 3)


def _aircraft(pen: Pen) -> None:
    with pen.canvas.at(scale=0.56):
        vehicles.airplane(pen)


def _mines(pen: Pen) -> None:
    pen.fill("M-15 13 L-15 6 Q-14 -1 0 -1 Q14 -1 15 6 L15 13 Z")
    pen.line("M0 0 L0 -13 M0 -3 L-8 -11 M0 -3 L8 -11", 2.8)
    pen.cut.line("M-15 7 L15 7", 1.4)


def _smoke(pen: Pen) -> None:
    for x, y, radius in ((-8, 4, 7.5), (0, -4, 9), (9, 4, 7.5), (0, 6, 6)):
        pen.disc(x, y, radius)


def _flare(pen: Pen) -> None:
    pen.disc(0, 0, 6.5)
    for ray in range(8):
        pen.line([paths.polar(10.5, 45 * ray), paths.polar(14.5, 45 * ray)], 2.8)


def _cross(pen: Pen) -> None:
    pen.box(-4.5, -13, 4.5, 13)
    pen.box(-13, -4.5, 13, 4.5)


def _flag(pen: Pen) -> None:
    pen.line("M-9 -14 L-9 14", 3)
    pen.fill("M-9 -14 L14 -6 L-9 3 Z")


def _star(pen: Pen) -> None:
    pen.fill(paths.star((0, 1), 16))


def _route(pen: Pen) -> None:
    pen.disc(0, -5, 10)
    pen.fill("M-8.5 0 L8.5 0 L0 16 Z")
    pen.cut.disc(0, -5, 4)


def _phone(pen: Pen) -> None:
    pen.line("M-8 -10 Q-11 9 10 9", 5.5)
    pen.line("M-8 -11 L-5 -7 M7 6 L11 9", 8)


def _crate(pen: Pen) -> None:
    pen.box(-13, -11, 13, 12, 2)
    pen.cut.line("M-9 -7 L9 8 M9 -7 L-9 8", 2)


def _radio(pen: Pen) -> None:
    pen.disc(0, -4, 3.6)
    pen.line("M0 -4 L-5 14 M0 -4 L5 14", 2.6)
    for radius in (8.5, 14):
        pen.line(paths.arc((0, -4), radius, -40, 40), 2.4)
        pen.line(paths.arc((0, -4), radius, 140, 220), 2.4)


def _shield(pen: Pen) -> None:
    pen.fill("M0 -14 Q6 -10 12 -10 Q13 8 0 15 Q-13 8 -12 -10 Q-6 -10 0 -14 Z")


def _hill(pen: Pen) -> None:
    pen.fill("M-16 12 L-4 -13 L4 2 L8 -4 L16 12 Z")


def _tank(pen: Pen) -> None:
    with pen.canvas.at(scale=0.52):
        vehicles.tank(pen)


def _no_tank(pen: Pen) -> None:
    _tank(pen)
    pen.cut.line("M-13 -13 L13 13", 6)
    pen.line("M-13 -13 L13 13", 3)


def _exposed(pen: Pen) -> None:
    pen.line("M0 -11 L0 2", 7)
    pen.disc(0, 12, 4)


def _eye(pen: Pen) -> None:
    pen.fill("M-16 0 Q0 -19 16 0 Q0 19 -16 0 Z")
    pen.cut.disc(0, 0, 7)
    pen.disc(0, 0, 4)


def _bush(pen: Pen) -> None:
    for x, y, radius in ((-8, 2, 7), (0, -5, 8), (8, 2, 7)):
        pen.disc(x, y, radius)
    pen.line("M0 0 L0 12 M-12 12 L12 12", 3)


def _foxhole(pen: Pen) -> None:
    pen.line("M-15 -1 L-10 -1 Q-10 13 0 13 Q10 13 10 -1 L15 -1", 3.6)
    pen.fill("M-7 -3 Q-7 -12 0 -12 Q7 -12 7 -3 Z")


def _trench(pen: Pen) -> None:
    pen.line("M-15 8 L-7 8 L-7 -8 L7 -8 L7 8 L15 8", 5)


def _bunker(pen: Pen) -> None:
    pen.fill("M-16 12 L-12 -6 Q0 -15 12 -6 L16 12 Z")
    pen.cut.box(-8, -2, 8, 3)


def _house(pen: Pen) -> None:
    pen.fill("M0 -15 L16 0 L11 0 L11 13 L-11 13 L-11 0 L-16 0 Z")
    pen.cut.box(-3, 3, 3, 13.5)


def _tower(pen: Pen) -> None:
    pen.fill("M0 -17 L11 -6 L8 -6 L8 15 L-8 15 L-8 -6 L-11 -6 Z")
    pen.cut.box(-3, -4, 3, 4)


def _barred(pen: Pen) -> None:
    pen.cut.line("M-10 -10 L10 10", 6)
    pen.line("M-10 -10 L10 10", 2.8)
    pen.canvas.circle((0, 0), 15, None, pen.ink, 2.8)


_GLYPHS: dict[Glyph, Callable[[Pen], None]] = {
    Glyph.FIRE: _fire,
    Glyph.CROSSFIRE: _crossfire,
    Glyph.CROSSHAIRS: _crosshairs,
    Glyph.GRENADE: _grenade,
    Glyph.CHARGE: _charge,
    Glyph.FLAME: _flame,
    Glyph.BURST: _burst,
    Glyph.TRIPLE_BURST: _triple_burst,
    Glyph.SHORT: _short,
    Glyph.JAM: _jam,
    Glyph.INFILTRATE: _infiltrate,
    Glyph.PENDING: _pending,
    Glyph.AIRCRAFT: _aircraft,
    Glyph.MINES: _mines,
    Glyph.SMOKE: _smoke,
    Glyph.FLARE: _flare,
    Glyph.CROSS: _cross,
    Glyph.FLAG: _flag,
    Glyph.STAR: _star,
    Glyph.ROUTE: _route,
    Glyph.PHONE: _phone,
    Glyph.CRATE: _crate,
    Glyph.RADIO: _radio,
    Glyph.SHIELD: _shield,
    Glyph.HILL: _hill,
    Glyph.TANK: _tank,
    Glyph.NO_TANK: _no_tank,
    Glyph.EXPOSED: _exposed,
    Glyph.EYE: _eye,
    Glyph.BUSH: _bush,
    Glyph.FOXHOLE: _foxhole,
    Glyph.TRENCH: _trench,
    Glyph.BUNKER: _bunker,
    Glyph.HOUSE: _house,
    Glyph.TOWER: _tower,
}
