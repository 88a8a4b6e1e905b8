"""Views made by hand, and ways to compare their pictures."""

from PIL import ImageChops

from core.m44.board import BOARDS, BoardSize, Face
from core.m44.scenario import Map, Scenario
from core.m44.sides import BySide, Side
from core.m44.turn_summary import TurnSummary
from core.m44.unit_kinds import UNITS, UnitType
from core.m44.units import Unit
from core.m44.view import Standing, View
from renderers.m44 import layout, scoreboard

STANDARD = BOARDS[BoardSize.STANDARD]


def at(name):
    return STANDARD.by_name[name]


def unit(name, type=UnitType.INFANTRY, side=Side.ALLIES, **changes):
    full = UNITS[type].figures
    return Unit(at(name), at(name), side, type, **{"figures": full, "strength": full, **changes})


def view_of(tiles=(), *, size=BoardSize.STANDARD, face=Face.COUNTRY, labels=(), scenario=None, **changes):
    """`scenario` and the other keywords give fields of the scenario and of the view."""
    ground = Map(size, face, tuple(tiles), changes.get("fixtures", ()), tuple(labels))
    standing = Standing(medals=0, needed=6, cards=5)
    fields = {
        "scenario": Scenario("Test", ground, (), BySide(5, 5), BySide(6, 6), **(scenario or {})),
        "turn": 3,
        "active": Side.ALLIES,
        "standings": BySide(standing, standing),
        "units": (),
        "fixtures": (),
        "this_turn": TurnSummary(Side.ALLIES),
    }
    return View(**fields | changes)


def pixel_of(name, dx=0, dy=0):
    """On a picture of the whole standard board."""
    x, y = layout.centre(at(name))
    return round(x + dx), round(y + scoreboard.HEIGHT + dy)


def changed_hexes(before, after):
    """The names of the hexes that differ well inside their edges."""
    difference = ImageChops.difference(before, after)
    return {
        name
        for name in STANDARD.by_name
        if difference.crop((*pixel_of(name, -28, -24), *pixel_of(name, 28, 30))).getbbox()
    }
