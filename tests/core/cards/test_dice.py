import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.cards.dice import Dice, Formula, read_formula
from core.engine.refusal import Refused


@pytest.mark.parametrize(
    ("typed", "formula"),
    [
        ("2d6+1", Formula((Dice(2, 6),), 1)),
        (" 2 D 6 − 1 ", Formula((Dice(2, 6),), -1)),
        ("d%", Formula((Dice(1, 100),))),
        ("3+d20-2d4+1", Formula((Dice(1, 20), Dice(2, 4, -1)), 4)),
        ("1000d6", Formula((Dice(1000, 6),))),
    ],
)
def test_reading(typed, formula):
    assert read_formula(typed) == formula


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2d6 1", "cannot read"),
        ("1+1", "cannot read"),
        ("4d6r1", "cannot read"),
        ("4d6kh5", "no more than you roll"),
        ("0d6", "1 to 1000 dice"),
        ("600d6+401d6", "1 to 1000 dice"),
        ("d1", "2 to 1000000 sides"),
        ("9" * 1900 + "d6", "too large"),
        ("+".join(["d6"] * 21), "at most 20 parts"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(typed, cause):
    with pytest.raises(Refused, match=cause):
        read_formula(typed)


def test_the_total_adds_and_subtracts():
    formula = read_formula("2d6-d4+3")
    (_, sixes), (_, fours) = rolled = formula.roll(bytes(32))

    assert formula.total(rolled) == sixes[0] + sixes[1] - fours[0] + 3


@settings(max_examples=200)
@given(st.text("0126d%+- ٣", max_size=9))
def test_whatever_is_read_can_be_written_and_rolled(typed):
    with contextlib.suppress(Refused):
        formula = read_formula(typed)
        assert read_formula(str(formula)) == formula
        assert all(1 <= n <= dice.sides for dice, numbers in formula.roll(bytes(32)) for n in numbers)
