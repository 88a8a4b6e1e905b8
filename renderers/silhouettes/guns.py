"""Artillery."""

from renderers.paths import polar
from renderers.silhouettes.pen import Pen


def field_gun(pen: Pen) -> None:
    pen.line("M-10 0 L8 -9", 9)
    pen.line("M6 -9 L27 -19", 5.4)
    pen.line("M-2 8 L-28 18 L-31 15", 4.8)
    pen.line("M2 -16 L9 0", 3.2)
    _spoked_wheel(pen, 0, 10, 12)


def big_gun(pen: Pen) -> None:
    pen.line("M-20 0 L0 -10", 11)
    pen.line("M0 -10 L27 -22", 6)
    pen.cut.fill("M-21 12 L-15 -3 L1 -3 L9 12 Z")
    pen.fill("M-19 12 L-14 -1.5 L0 -1.5 L7 12 Z")
    pen.cut.disc(-7, 3.5, 2.4)
    pen.box(-28, 13, 18, 20, 1.5)
    pen.fill("M15 11 L15 0 Q18 -8 21 0 L21 11 Z M23 11 L23 0 Q26 -8 29 0 L29 11 Z")


def mobile_gun(pen: Pen) -> None:
    pen.fill("M-30 7 L-30 0 L-22 0 L-22 -9 L2 -9 L8 0 L24 1 L29 7 Z")
    pen.cut.line("M-8 -5 L4 -12", 11)
    pen.line("M-8 -5 L4 -12", 8)
    pen.line("M4 -12 L22 -22", 5.2)
    pen.track(-30, 29, 7, 20, 5)


def anti_tank_gun(pen: Pen) -> None:
    pen.line("M-24 -7 L0 -8", 7)
    pen.line("M0 -8 L33 -9.5", 3.4)
    pen.box(30, -12.5, 35, -6.5, 1)
    pen.fill("M-10 -21 L-5 -21 L4 6 L-1 6 Z M-14 -5 L-5 -5 L-2 12 L-17 12 Z")
    pen.line("M-29 18 L-24 13 L14 13 L21 18", 4.4)


def _spoked_wheel(pen: Pen, x: float, y: float, radius: float) -> None:
    pen.cut.disc(x, y, radius + 1.5)
    pen.canvas.circle((x, y), radius - 1.8, None, pen.ink, 3.8)
    for angle in range(0, 180, 45):
        pen.line([polar(radius - 2, angle, (x, y)), polar(2 - radius, angle, (x, y))], 1.8)
    pen.disc(x, y, 3.2)
