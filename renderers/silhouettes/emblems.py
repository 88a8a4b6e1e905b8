"""The faces of the dice, and the pictures on the tactic cards."""

from renderers.paths import arc, star
from renderers.silhouettes import guns, soldiers, vehicles
from renderers.silhouettes.pen import Pen, Silhouette


def grenade(pen: Pen) -> None:
    pen.canvas.oval((-15, -13, 13, 24), pen.ink)
    pen.cut.line("M-16 -2 L14 -2 M-16 6 L14 6 M-16 14 L14 14 M-5 -13 Q-10 6 -5 24 M3 -13 Q8 6 3 24", 1.6)
    pen.box(-6, -21, 4, -11, 1)
    pen.line("M-5 -21 L7 -21 Q18 -14 19 5", 3.4)
    pen.canvas.circle((-12, -18), 5, None, pen.ink, 2)


def battle_star(pen: Pen) -> None:
    pen.fill(star((0, 2), 26))


def flag(pen: Pen) -> None:
    pen.line("M-17 -22 L-17 23", 4)
    pen.fill("M-14 -20 Q-4 -26 4 -20 Q12 -15 22 -20 L22 3 Q12 8 4 3 Q-4 -3 -14 3 Z")


def parachute(pen: Pen) -> None:
    pen.fill("M-25 -3 Q-22 -26 0 -26 Q22 -26 25 -3 Z")
    pen.line("M-23 -3 L0 22 L23 -3 M0 -3 L0 22", 3.4)
    pen.disc(0, 22, 5)


def radio(pen: Pen) -> None:
    pen.line("M-12 23 L0 -10 L12 23 M-8 12 L8 12 L-11 22 M-4 2 L4 2 L-8 12", 2.6)
    pen.disc(0, -11, 4.5)
    for radius in (11, 18, 25):
        pen.line(arc((0, -11), radius, -32, 32), 2.8)
        pen.line(arc((0, -11), radius, 148, 212), 2.8)


def move_out(pen: Pen) -> None:
    _placed(pen, soldiers.rifleman, -16, 0, 1)
    _chevrons(pen, 20)


def armor_assault(pen: Pen) -> None:
    _placed(pen, vehicles.tank, -14, 2, 0.95)
    _chevrons(pen, 24)


def infantry_assault(pen: Pen) -> None:
    for x in (-32, -3, 26):
        _placed(pen, soldiers.rifleman, x, 2, 0.85)


def bombard(pen: Pen) -> None:
    _placed(pen, guns.field_gun, -12, 3, 0.95)
    pen.fill(star((28, -16), 12, 8, 0.5))


def close_assault(pen: Pen) -> None:
    for mirror in (False, True):
        with pen.canvas.at(mirror=mirror), pen.canvas.at(turn=-40):
            pen.cut.line("M-8 0 L8 0", 8)
            pen.fill("M-32 -3 L-16 -2 L12 -2.5 L12 2 L-14 3 L-31 8 Z")
            pen.line("M10 -1.5 L21 -1.5", 2.4)
            pen.fill("M16 1 L37 1 L30 4.5 L16 4.5 Z")


def firefight(pen: Pen) -> None:
    _placed(pen, soldiers.machine_gun_team, -13, 0, 1)
    pen.fill(star((34, -4), 11, 7, 0.45))


def dig_in(pen: Pen) -> None:
    for y, row in ((17, (-24, 0, 24)), (5, (-12, 12))):
        for x in row:
            pen.box(x - 11, y - 5, x + 11, y + 5, 4.5)
    pen.fill("M-13 -6 Q-13 -22 0 -22 Q13 -22 13 -6 L17 -3 L-17 -3 Z")


def behind_lines(pen: Pen) -> None:
    pen.line("M-36 6 L-24 6 M-16 6 L-10 6 M10 6 L16 6 M24 6 L36 6", 4)
    pen.line("M-16 22 Q2 22 0 4 Q-2 -13 18 -13", 6)
    pen.fill("M16 -24 L34 -13 L16 -2 Z")


def medics(pen: Pen) -> None:
    pen.box(-38, -6, -2, 6, 1)
    pen.box(-26, -18, -14, 18, 1)
    with pen.canvas.at(19, 0, turn=30):
        pen.line("M0 -10 L0 20", 7)
        pen.disc(0, -13, 10.5)
        pen.cut.box(-4, -26, 4, -12, 1)


def laurels(pen: Pen) -> None:
    pen.fill(star((0, -3), 16))
    for mirror in (False, True):
        with pen.canvas.at(mirror=mirror):
            pen.line(arc((0, -2), 24, -35, 95), 2)
            for angle in range(-35, 80, 22):
                with pen.canvas.at(0, -2, turn=angle):
                    pen.fill("M24 3 Q32 2 33 -7 Q25 -6 24 3 Z M24 3 Q18 -1 20 -7 Q25 -3 24 3 Z")


def barrage(pen: Pen) -> None:
    pen.fill("M-34 22 L-18 15 L-28 1 L-11 7 L-9 -10 L1 4 L13 -8 L13 8 L30 2 L20 15 L34 22 Z")
    pen.line("M-28 -22 L-23 -13 M2 -25 L2 -16 M29 -22 L24 -13", 5.5)


def air_power(pen: Pen) -> None:
    with pen.canvas.at(turn=20):
        vehicles.airplane(pen)


def ambush(pen: Pen) -> None:
    pen.fill("M-33 0 Q0 -34 33 0 Q0 34 -33 0 Z")
    pen.cut.disc(0, 0, 13)
    pen.disc(0, 0, 7.5)
    pen.cut.disc(-3, -3, 2.4)


def counter_attack(pen: Pen) -> None:
    for turn in (0, 180):
        with pen.canvas.at(turn=turn):
            pen.line("M-25 -3 Q-25 -12 -14 -12 L14 -12", 7)
            pen.fill("M12 -24 L32 -12 L12 0 Z")


def _placed(pen: Pen, silhouette: Silhouette, x: float, y: float, scale: float) -> None:
    with pen.canvas.at(x, y, scale=scale):
        silhouette(pen)


def _chevrons(pen: Pen, x: float) -> None:
    for left in (x, x + 12):
        pen.line([(left, -9), (left + 8, 2), (left, 13)], 4.4)
