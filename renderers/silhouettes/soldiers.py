"""Those who fight on foot or on horseback."""

from renderers.paths import star
from renderers.silhouettes.pen import Pen


def rifleman(pen: Pen) -> None:
    _advancing(pen)
    _head(pen, 3, -17)
    _rifle(pen)


def commando(pen: Pen) -> None:
    with pen.canvas.at(6, 0):
        _advancing(pen)
        _head(pen, 3, -17)
        pen.line("M2 -7 L22 -9", 4.6)
        pen.line("M22 -9 L27 -9.5 M15 -8 L16 0", 2.8)
        pen.line("M1 -10 L7 -2 L13 -6", 4.5)
    pen.fill(star((-21, -6), 12))


def partisan(pen: Pen) -> None:
    pen.disc(-2, -17, 4.8)
    pen.fill("M-10 -19 Q-9 -26 -1 -25.5 Q5 -25 5 -21.5 Z")
    pen.fill("M-8 -12 L3 -12 L7 9 L-12 9 Z")
    pen.line("M-7 8 L-11 22 M2 8 L6 22 L10 22", 6)
    pen.line("M2 -9 L11 -7 L17 -14 M-7 -9 L-16 -2 L-10 3", 4.6)
    pen.line("M13 -4 L18 -14", 4.6)
    pen.line("M18 -14 L23 -24", 2.6)
    pen.cut.line("M-7 -11 L5 4", 1.6)


def engineer(pen: Pen) -> None:
    with pen.canvas.at(-9, 0):
        _advancing(pen)
        _head(pen, 3, -17)
        pen.line("M1 -10 L10 -3 L19 -5", 4.6)
    pen.line("M19 -19 L19 8 M15 -20 L23 -20", 3.2)
    pen.line("M8 -5 L19 -6", 4.2)
    pen.fill("M11 4 L27 4 L27 13 Q26 20 19 23 Q12 20 11 13 Z")


def skier(pen: Pen) -> None:
    _head(pen, 10, -16)
    pen.line("M4 -9 L-7 -1", 11)
    pen.line("M-7 0 L5 6 L-1 16", 7)
    pen.line("M5 -9 L10 -1 L18 -3", 4.4)
    pen.line("M19 -4 L-27 5 M-23 1 L-22 8", 2)
    pen.line("M-28 13 L20 22 Q27 23 29 17", 3.4)
    pen.line("M-13 -6 L1 -23", 2.6)


def sniper(pen: Pen) -> None:
    _head(pen, -3, 3)
    pen.line("M-8 12 L-18 15", 9)
    pen.line("M-18 16 L-31 16", 6)
    pen.line("M-7 12 L1 18 L9 10", 4.4)
    pen.line("M-2 9 L15 8", 4)
    pen.line("M15 7.5 L33 7 M4 3.5 L12 3.5", 2.4)
    pen.canvas.circle((12, -13), 8, None, pen.ink, 2.4)
    pen.line("M12 -24 L12 -17 M12 -9 L12 -2 M1 -13 L8 -13 M16 -13 L23 -13", 2.2)


def horseman(pen: Pen) -> None:
    pen.line("M-14 4 L8 4", 14)
    pen.fill("M5 -2 Q11 -11 18 -14 L19 -18 L22 -13 L31 -4 L28 -1 L20 -5 Q18 4 14 8 Z")
    pen.line("M11 8 L21 11 L19 19 M8 9 L10 16 L5 23 M-14 7 L-19 15 L-27 19 M-11 9 L-8 16 L-12 23", 3.8)
    pen.line("M-20 0 Q-27 -4 -31 5", 3.6)
    pen.line("M-3 -3 L-2 -13", 8)
    with pen.canvas.at(-1, -20, scale=0.8):
        _head(pen, 0, 0)
    pen.line("M-3 -13 L-11 -15", 3.4)
    pen.line("M-11 -15 Q-17 -18 -17 -25", 2)
    pen.cut.line("M1 -2 L4 3 L1 9", 1.4)


def anti_tank_team(pen: Pen) -> None:
    with pen.canvas.at(-3, 0):
        _kneeling(pen)
        pen.line("M0 -5 L8 1 L12 -8", 4.4)
    pen.cut.line("M-20 -7.5 L20 -11", 8)
    pen.line("M-27 -7 L22 -11", 5.4)
    pen.fill("M19 -11 L25 -17 L34 -12 L26 -6 Z M-24 -7 L-31 -12 L-30 -1 Z")


def mortar_team(pen: Pen) -> None:
    with pen.canvas.at(-15, 0):
        _kneeling(pen)
        pen.line("M0 -5 L8 0 L16 -4", 4.4)
    pen.line("M5 19 L17 -8", 7)
    pen.line("M14 1 L25 20 M-1 22 L12 22", 3)
    pen.line("M21 -17 L22.5 -21", 5)


def machine_gun_team(pen: Pen) -> None:
    with pen.canvas.at(-17, 0):
        _kneeling(pen)
        pen.line("M0 -5 L7 1 L15 -3", 4.4)
    pen.box(-3, -9, 9, 1, 1)
    pen.box(9, -8, 27, -1, 2)
    pen.line("M27 -4.5 L34 -4.5 M8 0 L8 7 L0 21 M8 7 L21 20", 3)
    for x in (13, 18, 23):
        pen.cut.disc(x, -4.5, 1.4)


def _head(pen: Pen, x: float, y: float) -> None:
    with pen.canvas.at(x, y):
        pen.disc(0.5, 0.5, 4.4)
        pen.fill("M-7 -2 Q-7 -9 0 -9 Q6.5 -9 7 -3.5 L9 -2 L-8.5 0 Z")


def _advancing(pen: Pen) -> None:
    pen.fill("M-5 -14 L5 -13 Q9 -6 5 4 L-9 5 Q-9 -6 -5 -14 Z")
    pen.box(-14, -13, -5, -2, 2.5)
    pen.line("M0 2 L10 10 L8 20 M-4 2 L-8 12 L-17 17", 7.6)
    pen.line("M7 22 L14 22 M-19 17 L-17 22", 4.4)


def _rifle(pen: Pen) -> None:
    pen.line("M0 -4 L19 -10", 4.6)
    pen.line("M19 -10.5 L30 -14", 2.6)
    pen.line("M1 -10 L8 -1 L16 -8", 4.6)


def _kneeling(pen: Pen) -> None:
    _head(pen, 1, -15)
    pen.line("M-1 -5 L-3 7", 12)
    pen.line("M-2 8 L9 9 L9 20 M-3 8 L-3 20 L-12 20", 6.6)
