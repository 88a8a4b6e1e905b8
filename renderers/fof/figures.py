"""The figure on each kind of counter."""

from enum import StrEnum

from renderers import paths
from renderers.fof.glyphs import Glyph, draw_glyph
from renderers.silhouettes import guns, soldiers, vehicles
from renderers.silhouettes.pen import Pen, Silhouette


class Figure(StrEnum):
    HEADQUARTERS = "hq"
    STAFF = "staff"
    SQUAD = "squad"
    MACHINE_GUN = "mg"
    ROCKET = "rocket"
    MORTAR = "mortar"
    OBSERVER = "observer"
    SNIPER = "sniper"
    RUNNER = "runner"
    ASSAULT_TEAM = "assault"
    FIRE_TEAM = "fire"
    LITTER_TEAM = "litter"
    PARALYZED_TEAM = "paralyzed"
    GUN = "gun"
    TANK = "tank"
    ASSAULT_GUN = "assault gun"
    TRUCK = "truck"
    JEEP = "jeep"


def draw_figure(pen: Pen, figure: Figure) -> None:
    _FIGURES[figure](pen)


def _helmet(pen: Pen, x: float, y: float) -> None:
    with pen.canvas.at(x, y):
        pen.disc(0.5, 0.5, 4.4)
        pen.fill("M-7 -2 Q-7 -9 0 -9 Q6.5 -9 7 -3.5 L9 -2 L-8.5 0 Z")


def _headquarters(pen: Pen) -> None:
    pen.line("M-22 -22 L-22 23", 4.5)
    pen.fill("M-20 -22 L28 -22 L18 -6 L28 10 L-20 10 Z")
    pen.cut.fill(paths.star((-1, -5), 13))


def _staff(pen: Pen) -> None:
    for y in (-8, 6, 20):
        pen.line([(-20, y), (0, y - 12), (20, y)], 7)


def _observer(pen: Pen) -> None:
    for side in (False, True):
        with pen.canvas.at(mirror=side):
            pen.fill("M4 8 L6 -19 L18 -19 L27 8 Z")
            pen.disc(15, 9, 12.5)
            pen.cut.disc(15, 9, 7.5)
    pen.box(-6, -9, 6, 1)


def _runner(pen: Pen) -> None:
    _helmet(pen, 9, -16)
    pen.line("M4 -8 L-2 4", 10)
    pen.line("M-2 4 L11 8 L8 21 M-2 4 L-8 14 L-21 11", 6.4)
    pen.line("M5 -8 L13 -1 L21 -7 M3 -9 L-8 -10 L-14 -3", 4.4)


def _assault_team(pen: Pen) -> None:
    with pen.canvas.at(10, 0):
        _runner(pen)
    with pen.canvas.at(-21, -10, scale=0.85):
        draw_glyph(pen, Glyph.GRENADE)


def _fire_team(pen: Pen) -> None:
    _helmet(pen, -6, -14)
    pen.line("M-8 -4 L-10 7", 12)
    pen.line("M-9 8 L2 9 L2 20 M-10 8 L-10 20 L-20 20", 6.6)
    pen.line("M-7 -4 L2 1 L9 -7 M-4 -8 L14 -8", 4.4)
    pen.line("M14 -8.5 L29 -8.5", 2.6)


def _litter_team(pen: Pen) -> None:
    pen.line("M-31 14 L31 14 M-19 14 L-19 22 M19 14 L19 22", 4)
    pen.disc(-19, 5, 5.5)
    pen.line("M-8 6 L21 7", 8)
    with pen.canvas.at(3, -13, scale=0.85):
        draw_glyph(pen, Glyph.CROSS)


def _paralyzed_team(pen: Pen) -> None:
    _helmet(pen, 6, -7)
    pen.line("M-4 0 Q-13 6 -11 16", 13)
    pen.line("M-9 18 L7 7 L12 20 L18 20", 6.6)
    pen.line("M-12 -15 L-17 -20 M19 -17 L24 -21 M22 -7 L29 -7", 3)


def _jeep(pen: Pen) -> None:
    pen.fill("M-28 12 L-28 -4 L-12 -4 L-8 3 L3 3 L6 -4 L29 -2 L29 12 Z")
    pen.line("M8 -4 L3 -17 M-15 -4 L-17 -11", 3)
    pen.wheel(-16, 13, 8)
    pen.wheel(18, 13, 8)


_FIGURES: dict[Figure, Silhouette] = {
    Figure.HEADQUARTERS: _headquarters,
    Figure.STAFF: _staff,
    Figure.SQUAD: soldiers.rifleman,
    Figure.MACHINE_GUN: soldiers.machine_gun_team,
    Figure.ROCKET: soldiers.anti_tank_team,
    Figure.MORTAR: soldiers.mortar_team,
    Figure.OBSERVER: _observer,
    Figure.SNIPER: soldiers.sniper,
    Figure.RUNNER: _runner,
    Figure.ASSAULT_TEAM: _assault_team,
    Figure.FIRE_TEAM: _fire_team,
    Figure.LITTER_TEAM: _litter_team,
    Figure.PARALYZED_TEAM: _paralyzed_team,
    Figure.GUN: guns.anti_tank_gun,
    Figure.TANK: vehicles.tank,
    Figure.ASSAULT_GUN: vehicles.tank_destroyer,
    Figure.TRUCK: vehicles.truck,
    Figure.JEEP: _jeep,
}
