"""Ordinary dice, written as in "2d6+1"."""

import re

from msgspec import Struct

from core.engine.chance import position
from core.engine.names import quoted
from core.engine.phrase import phrase
from core.engine.refusal import Refused

MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_TERMS = 20

_TERM = r"(?:(\d*)d(\d+|%)|(\d+))"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*", re.ASCII)
_SIGNED_TERM = re.compile(rf"([+-]?){_TERM}", re.ASCII)
_LONGEST_NUMBER = 9


class Dice(Struct, frozen=True):
    count: int
    sides: int
    sign: int = 1


class Formula(Struct, frozen=True):
    dice: tuple[Dice, ...]
    bonus: int = 0

    def __str__(self) -> str:
        terms = "".join(f"{'+' if dice.sign > 0 else '-'}{dice.count}d{dice.sides}" for dice in self.dice)
        return terms.removeprefix("+") + (f"{self.bonus:+d}" if self.bonus else "")

    def roll(self, key: bytes) -> list[tuple[Dice, list[int]]]:
        counters = iter(range(MAX_DICE))
        return [
            (dice, [position(key, next(counters), dice.sides) + 1 for _ in range(dice.count)])
            for dice in self.dice
        ]

    def total(self, rolled: list[tuple[Dice, list[int]]]) -> int:
        return self.bonus + sum(dice.sign * sum(numbers) for dice, numbers in rolled)


def read_formula(typed: str) -> Formula:
    # A space may stand beside a sign or a "d", but "2d6 1" is not 2d61.
    text = re.sub(r"\s*([+d-])\s*", r"\1", typed.strip().lower().replace("−", "-").replace("–", "-"))
    if not _SUM.fullmatch(text) or "d" not in text:
        raise unreadable(typed)
    terms = _SIGNED_TERM.findall(text)
    if len(terms) > MAX_TERMS:
        raise Refused(phrase("A roll can have at most {most} parts.", most=MAX_TERMS), id="too-many-dice")
    dice, bonus = [], 0
    for sign, count, sides, number in terms:
        factor = -1 if sign == "-" else 1
        if number:
            bonus += factor * _number(number)
        else:
            dice.append(Dice(_number(count or "1"), 100 if sides == "%" else _number(sides), factor))
    for each in dice:
        check_count(each.count)
        if not 2 <= each.sides <= MAX_SIDES:
            raise Refused(phrase("A die has from 2 to {most} sides.", most=MAX_SIDES), id="bad-die")
    check_count(sum(each.count for each in dice))
    return Formula(tuple(dice), bonus)


def unreadable(typed: str) -> Refused:
    return Refused(
        phrase(
            'I cannot read "{typed}" as dice. Try 2d6+1, or 3 infantry for battle dice.', typed=quoted(typed)
        ),
        id="bad-dice",
    )


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_DICE:
        raise Refused(phrase("I roll from 1 to {most} dice at a time.", most=MAX_DICE), id="too-many-dice")


def _number(digits: str) -> int:
    if len(digits) > _LONGEST_NUMBER:
        raise Refused(
            phrase("{number} is too large a number for a roll.", number=quoted(digits)), id="number-too-large"
        )
    return int(digits)
