"""The two armies, and the seats of those who lead them."""

from enum import StrEnum
from functools import lru_cache
from typing import Generic, TypeVar

from msgspec import Struct

from core.engine.phrase import phrase

T = TypeVar("T")


class Side(StrEnum):
    ALLIES = "allies"
    AXIS = "axis"


class Flank(StrEnum):
    """A third of the board, as a player sees it from his own seat (M-BRD-7)."""

    LEFT = "left"
    CENTER = "center"
    RIGHT = "right"


class Nation(StrEnum):
    AMERICAN = "american"
    BRITISH = "british"
    CHINESE = "chinese"
    FRENCH = "french"
    SOVIET = "soviet"
    GERMAN = "german"
    ITALIAN = "italian"
    JAPANESE = "japanese"


class BySide(Struct, Generic[T], frozen=True):
    """One value for each side."""

    allies: T
    axis: T

    def __getitem__(self, side: Side) -> T:
        return self.allies if side == "allies" else self.axis


SIDES = (Side.ALLIES, Side.AXIS)
ENEMY = {Side.ALLIES: Side.AXIS, Side.AXIS: Side.ALLIES}
MIRRORED = {Flank.LEFT: Flank.RIGHT, Flank.CENTER: Flank.CENTER, Flank.RIGHT: Flank.LEFT}

SIDE_NAMES = {Side.ALLIES: phrase("Allies"), Side.AXIS: phrase("Axis")}
FLANK_NAMES = {Flank.LEFT: phrase("left"), Flank.CENTER: phrase("center"), Flank.RIGHT: phrase("right")}


def general(side: Side, flank: Flank) -> str:
    """The seat of an Overlord field general. The side's own name is the seat that holds its hand."""
    return f"{side}-{flank}"


@lru_cache(maxsize=16)
def side_of(seat: str) -> Side:
    return Side(seat.partition("-")[0])


@lru_cache(maxsize=16)
def flank_of(seat: str) -> Flank | None:
    """The command of a field general; None for a seat that leads a whole side."""
    flank = seat.partition("-")[2]
    return Flank(flank) if flank else None
