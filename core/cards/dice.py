"""Ordinary dice, written as in "2d6+1"."""

import re
from collections.abc import Iterator
from itertools import compress
from itertools import count as count_up

from msgspec import Struct

from core.engine.chance import position
from core.engine.names import quoted
from core.engine.phrase import phrase
from core.engine.refusal import Refused

MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_TERMS = 20

_TERM = r"(?:(\d*)d(66t|\d+|%|f)(!?)(?:(k[hl]?|d[hl])(\d*))?|(\d+))"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*", re.ASCII)
_SIGNED_TERM = re.compile(rf"([+-]?){_TERM}", re.ASCII)
# Words that would change the roll, were they understood, are no label.
_NO_LABEL = re.compile(
    r"[\d+*/×!<>=%^(−–-]|[a-z]{1,2}\d|.*\b\d*d\d"
    r"|(with |con )?(x|k[hl]|d[hl]?|plus|minus|times|keep|drop|reroll"
    r"|explod\w+|(dis)?adv(antage)?|dis|più|meno|s?vantaggio)\b",
    re.IGNORECASE,
)
_LONGEST_NUMBER = 9
_FUDGE, _TENS_AND_UNITS = "F", "66t"
_SIDES = {"%": 100, "f": 3, _TENS_AND_UNITS: 36}


class Dice(Struct, frozen=True):
    count: int
    sides: int
    sign: int = 1
    # Only so many of the highest count or, if it is negative, of the lowest. 0 keeps all.
    keep: int = 0
    # A die that shows its highest number brings another.
    explodes: bool = False
    # "F" shows -1, 0 or 1, and "66t" is two six-sided dice read as tens and units.
    faces: str = ""

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count}d{self.faces or self.sides}{'!' * self.explodes}{keep}"

    def kept(self, numbers: list[int]) -> list[bool]:
        best = sorted(range(len(numbers)), key=numbers.__getitem__, reverse=self.keep > 0)
        chosen = set(best[: abs(self.keep) or None])
        return [at in chosen for at in range(len(numbers))]

    def _roll(self, key: bytes, counters: Iterator[int]) -> list[int]:
        places, left = list[int](), self.count
        while left:
            places.append(position(key, next(counters), self.sides))
            left -= not (self.explodes and places[-1] == self.sides - 1)
        if self.faces == _TENS_AND_UNITS:
            return [10 * (place // 6 + 1) + place % 6 + 1 for place in places]
        return [place + (-1 if self.faces == _FUDGE else 1) for place in places]


class Formula(Struct, frozen=True):
    dice: tuple[Dice, ...]
    bonus: int = 0

    def __str__(self) -> str:
        terms = "".join(f"{'+' if dice.sign > 0 else '-'}{dice}" for dice in self.dice)
        return terms.removeprefix("+") + (f"{self.bonus:+d}" if self.bonus else "")

    def roll(self, key: bytes) -> list[tuple[Dice, list[int]]]:
        counters = count_up()
        return [(dice, dice._roll(key, counters)) for dice in self.dice]

    def total(self, rolled: list[tuple[Dice, list[int]]]) -> int:
        return self.bonus + sum(
            dice.sign * sum(compress(numbers, dice.kept(numbers))) for dice, numbers in rolled
        )


def _compact(typed: str) -> str:
    """A space may stand beside a sign or a "d", but "2d6 1" is not 2d61."""
    text = " ".join(typed.lower().replace("−", "-").replace("–", "-").split())
    return re.sub(r" ?([+d-]) ?| (?=k[hl]?\d|!)", lambda found: found[1] or "", text)


def split_label(typed: str) -> tuple[str, str]:
    """The dice and the label of "1d20+7 initiative"."""
    words = typed.split()
    for length in range(min(len(words), 5 * MAX_TERMS), 0, -1):
        dice, label = " ".join(words[:length]), " ".join(words[length:])
        if _SUM.fullmatch(_compact(dice.rstrip(",:"))):
            return (typed, "") if _NO_LABEL.match(label) else (dice.rstrip(",:"), label)
    return typed, ""


def read_formula(typed: str) -> Formula:
    text = _compact(typed)
    if not _SUM.fullmatch(text) or "d" not in text:
        raise unreadable(typed)
    terms = _SIGNED_TERM.findall(text)
    if len(terms) > MAX_TERMS:
        raise Refused(phrase("A roll can have at most {most} parts.", most=MAX_TERMS), id="too-many-dice")
    dice, bonus = [], 0
    for sign, digits, sides, explodes, choice, chosen, number in terms:
        factor = -1 if sign == "-" else 1
        if number:
            bonus += factor * _number(number)
            continue
        check_count(count := _number(digits or "1"))
        faces = {"f": _FUDGE, _TENS_AND_UNITS: _TENS_AND_UNITS}.get(sides, "")
        keep = _keep(count, choice, _number(chosen or "1")) if choice else 0
        if explodes and (faces or choice.startswith("d")):
            raise unreadable(typed)
        dice.append(Dice(count, _SIDES.get(sides) or _number(sides), factor, keep, bool(explodes), faces))
        if not 2 <= dice[-1].sides <= MAX_SIDES:
            raise Refused(phrase("A die has from 2 to {most} sides.", most=MAX_SIDES), id="bad-die")
    check_count(sum(each.count for each in dice))
    return Formula(tuple(dice), bonus)


def _keep(count: int, choice: str, chosen: int) -> int:
    """To drop the lowest is to keep the highest of the rest."""
    kept = count - chosen if choice.startswith("d") else chosen
    if not 1 <= kept <= count:
        raise Refused(
            phrase("Keep at least one die, and no more than you roll, as in 4d6kh3."), id="bad-dice"
        )
    return -kept if choice in ("kl", "dh") else kept


def unreadable(typed: str) -> Refused:
    return Refused(
        phrase(
            'I cannot read "{typed}" as dice. Try 2d6+1, 4d6kh3, 2d20kl1, 3d6!, 4dF or d20 # label; or 3 '
            "infantry for battle dice.",
            typed=quoted(typed),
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
