"""What a panel points out on the map: the options being chosen from."""

from enum import StrEnum

from msgspec import Struct
from PIL import Image

from core.m44.board import Hex
from renderers.cache import sprites
from renderers.m44.scenery.ground import hex_canvas, hexagon
from renderers.palette import GOLD, INK, WHITE, faded


class Marking(StrEnum):
    # A unit or hex that may be picked.
    ELIGIBLE = "eligible"
    SELECTED = "selected"
    REACH = "reach"
    # In reach, and the unit could still battle from there: with no target, and with one.
    REACH_AND_READY = "reach-and-ready"
    REACH_AND_BATTLE = "reach-and-battle"
    TARGET = "target"
    # A friend that may be resupplied or healed.
    SUPPLY = "supply"


class Mark(Struct, frozen=True, omit_defaults=True):
    at: Hex
    marking: Marking
    # Against a target.
    dice: int | None = None


class Sight(Struct, frozen=True, omit_defaults=True):
    """A line of sight, and the hexes that block it."""

    start: Hex
    end: Hex
    blocked_by: tuple[Hex, ...] = ()


MARK_COLOURS = {
    Marking.ELIGIBLE: WHITE,
    Marking.SELECTED: "#2ec5f0",
    Marking.REACH: WHITE,
    Marking.REACH_AND_READY: "#fdf0c2",
    Marking.REACH_AND_BATTLE: GOLD,
    Marking.TARGET: "#ee3b2a",
    Marking.SUPPLY: "#35d07a",
}


@sprites
def highlight(marking: Marking) -> Image.Image:
    canvas, colour = hex_canvas(), MARK_COLOURS[marking]
    canvas.shape(hexagon(0.93), faded(colour, 0.3), INK, 9)
    canvas.shape(hexagon(0.93), None, colour, 6)
    return canvas.finish()
