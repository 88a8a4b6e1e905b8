"""The reasons why a unit may not battle, or may not battle a certain target."""

from enum import StrEnum


class Restriction(StrEnum):
    # What it has done this turn.
    MOVED_TOO_FAR = "moved-too-far"
    ENTERED = "entered"
    BOGGED = "bogged"
    ON_THE_MOVE = "on-the-move"
    JUST_ARRIVED = "just-arrived"
    DUG_IN = "dug-in"
    RESUPPLIED = "resupplied"
    BUSY = "busy"
    BATTLED = "battled"
    DRIVEN_OFF = "driven-off"
    # What and where it is.
    UNARMED = "unarmed"
    ABOARD = "aboard"
    GROUND = "ground"
    ON_MINES = "on-mines"
    # The target.
    ENEMY_ADJACENT = "enemy-adjacent"
    OUT_OF_RANGE = "out-of-range"
    CLOSE_ONLY = "close-only"
    RANGED_ONLY = "ranged-only"
    TOO_DARK = "too-dark"
    WRONG_TARGET = "wrong-target"
    CAMOUFLAGED = "camouflaged"
    WADI = "wadi"
    NO_SIGHT = "no-sight"
    NO_DICE = "no-dice"
