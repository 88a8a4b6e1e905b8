"""What runs on tracks, wheels or rails, floats or flies."""

from renderers.paths import star
from renderers.silhouettes.pen import Pen


def tank(pen: Pen) -> None:
    pen.fill("M-31 5 L-28 -4 L15 -5 L30 5 Z M-15 -6.5 Q-16 -17 -6 -17 L2 -17 Q9 -16 11 -6.5 Z")
    pen.box(-9, -20, -1, -16, 1.5)
    pen.line("M8 -11.5 L32 -13", 3.8)
    pen.track(-31, 31, 5, 19, 5)


def elite_tank(pen: Pen) -> None:
    with pen.canvas.at(3, 3, scale=0.94):
        pen.fill("M-32 5 L-29 -4 L17 -4 L31 5 Z M-10 -5.5 L-7 -16 L9 -16 L13 -5.5 Z")
        pen.line("M10 -11 L33 -12", 3.8)
        pen.track(-32, 31, 5, 19, 6)
    pen.fill(star((-17, -13), 11))


def heavy_tank(pen: Pen) -> None:
    pen.fill("M-32 5 L-32 -6 L23 -6 L23 -1 L31 1 L31 5 Z")
    pen.box(-21, -19, 8, -7.5, 1.5)
    pen.box(-17, -23, -8, -18, 1)
    pen.line("M8 -13 L30 -13", 4.4)
    pen.box(28, -16.5, 34, -9.5, 1)
    pen.track(-32, 31, 5, 19, 7)
    pen.cut.fill("M-15 -19 L-12 -19 L-16 -9 Z M-8 -19 L-5 -19 L-9 -9 Z M-1 -19 L2 -19 L-2 -9 Z")


def flame_tank(pen: Pen) -> None:
    with pen.canvas.at(-4, 2, scale=0.9):
        pen.fill("M-31 5 L-28 -4 L15 -5 L30 5 Z M-20 -6.5 Q-21 -17 -11 -17 L-5 -17 Q2 -16 4 -6.5 Z")
        pen.line("M2 -12 L9 -12.5", 5)
        pen.track(-31, 31, 5, 19, 5)
    pen.fill("M8 -10 Q13 -20 24 -23 L22 -18 L33 -18 L27 -13 L36 -9 L27 -7 L31 -2 Q18 -3 8 -10 Z")
    pen.cut.fill("M14 -10.5 Q18 -15 24 -13 Q22 -7 14 -10.5 Z")


def tank_destroyer(pen: Pen) -> None:
    pen.fill("M-32 4 L-24 -11 L2 -13 L24 4 Z")
    pen.line("M6 -6 L14 -6.5", 8)
    pen.line("M12 -6.5 L37 -7.5", 3.2)
    pen.track(-32, 25, 4, 17, 4)


def half_track(pen: Pen) -> None:
    pen.fill("M-32 8 L-32 -9 L6 -9 L8 -13 L14 -4 L29 -2 L32 9 Z")
    pen.line("M-10 -9 L-10 -16 M-15 -16 L3 -19", 2.8)
    pen.cut.fill("M1 -6.5 L8 -6.5 L10 -2 L1 -2 Z")
    pen.track(-31, 5, 6, 19, 3)
    pen.wheel(21, 12, 7.5)


def truck(pen: Pen) -> None:
    pen.box(-31, -18, 3, -1, 4)
    pen.fill("M-32 0.5 L5 0.5 L5 -14 L15 -14 L19 -4 L30 -2 L32 11 L-32 11 Z")
    pen.cut.fill("M8 -11 L13.5 -11 L16 -4 L8 -4 Z")
    pen.cut.line("M-20 -18 L-20 -1 M-8.5 -18 L-8.5 -1", 1.4)
    for x in (-22, -7, 21):
        pen.wheel(x, 12, 6.8)


def locomotive(pen: Pen) -> None:
    pen.box(-14, -9, 27, 6, 5)
    pen.fill("M-30 10 L-30 -15 L-32 -19 L-10 -19 L-12 -15 L-12 4 L27 4 L34 15 L22 15 L22 10 Z")
    pen.fill("M16 -8 L14 -21 L25 -21 L23 -8 Z")
    pen.disc(1, -9, 4.5)
    pen.cut.box(-26, -14, -16, -5, 1)
    pen.wheel(-19, 11, 9)
    pen.wheel(0, 13, 7)
    pen.wheel(15, 15, 5)


def armored_locomotive(pen: Pen) -> None:
    pen.fill("M-31 12 L-29 -17 L-11 -17 L-8 -9 L20 -9 L35 12 Z")
    pen.box(8, -18, 16, -8, 1)
    pen.cut.line("M-24 -10 L-16 -10 M-27 2 L24 2", 2)
    for x in (-21, -7, 7, 21):
        pen.wheel(x, 14, 5.5)


def wagon(pen: Pen) -> None:
    pen.fill("M-28 10 L-28 -13 Q0 -21 28 -13 L28 10 Z")
    pen.line("M-33 7 L33 7", 3)
    pen.cut.line("M-9 -11 L9 -11 L9 6 L-9 6 L-9 -11 L9 6 M9 -11 L-9 6", 1.5)
    pen.wheel(-18, 13, 6)
    pen.wheel(18, 13, 6)


def gun_wagon(pen: Pen) -> None:
    pen.fill("M-31 11 L-27 -2 L27 -2 L31 11 Z M-17 -3.5 L-13 -14 L4 -14 L9 -3.5 Z")
    pen.line("M4 -10 L27 -19", 4.4)
    for x in (-22, -10, 10, 22):
        pen.wheel(x, 14, 5)


def destroyer(pen: Pen) -> None:
    pen.fill("M-34 2 L10 2 L36 -2 L27 13 L-30 13 Z M-15 2 L-15 -4 L3 -4 L3 -12 L12 -12 L14 2 Z")
    pen.fill("M-13 -3 L-15 -13 L-9 -13 L-7 -3 Z M-5 -3 L-7 -15 L-1 -15 L1 -3 Z")
    pen.line("M7 -12 L6 -24 M2 -19 L11 -19 M20 -3 L29 -8 M-24 -2 L-32 -6", 2)
    pen.box(16, -5, 23, 2, 2)
    pen.box(-26, -4, -19, 3, 2)
    pen.line("M-24 18 Q-18 14 -12 18 Q-6 22 0 18 Q6 14 12 18 Q18 22 23 18", 2.2)


def airplane(pen: Pen) -> None:
    """Seen from above, where its outline is plainest."""
    pen.fill("M0 -24 Q5 -21 4.5 -6 L1.5 22 L-1.5 22 L-4.5 -6 Q-5 -21 0 -24 Z")
    pen.fill("M0 -13 L30 -9 Q36 -5 30 -2 L0 3 L-30 -2 Q-36 -5 -30 -9 Z")
    pen.fill("M0 14 L12 18 Q14 22 10 22 L-10 22 Q-14 22 -12 18 Z")
    pen.line("M-9 -22 L9 -22", 1.8)
    pen.cut.line("M0 -9 L0 -3", 3)
