import pytest

from core.m44.dice import Die
from core.m44.events import Assault, Battled, Troops
from core.m44.review.dice_luck import chance_of_as_much, volley
from core.m44.sides import Side
from core.m44.unit_kinds import UnitType


def roll(target, hits, dice, figures=4):
    """At infantry, which half of a die's faces hit (M-BAT-7, M-BAT-8)."""
    faces = (Die.GRENADE,) * hits + (Die.STAR,) * (dice - hits)
    troops = Troops(target, UnitType.INFANTRY, "G5", figures)
    return Battled(Assault.BATTLE, None, troops, (), faces, hits, 0, (Die.INFANTRY, Die.GRENADE))


def test_hits_beyond_the_last_figure_are_no_luck():
    assert chance_of_as_much([roll(Side.AXIS, 3, 3)], Side.ALLIES) == pytest.approx(1 / 8)
    assert chance_of_as_much([roll(Side.AXIS, 3, 3, figures=1)], Side.ALLIES) == pytest.approx(7 / 8)


def test_one_side_s_misses_are_the_other_s_luck():
    rolls = [roll(Side.AXIS, 0, 3), roll(Side.ALLIES, 2, 2)]

    assert (volley(rolls, Side.ALLIES), volley(rolls, Side.AXIS)) == ((3, 0, 1.5), (2, 2, 1.0))
    assert chance_of_as_much(rolls, Side.AXIS) == pytest.approx(1 / 32)
    assert chance_of_as_much(rolls, Side.ALLIES) == pytest.approx(1)
