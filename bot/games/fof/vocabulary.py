"""The names that players may type, in every language, and finding one at the head of their words."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import TypeVar

from bot.games.fof.wording.names import DIRECTIONS
from bot.narration.language import spellings
from core.engine.names import find, fold
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.charts.terms import US, Control, Named
from core.fof.charts.units import Kind, UnitType
from core.fof.grid import Direction, Place
from core.fof.previews import Question
from core.fof.view import UnitView, View

T = TypeVar("T")
Words = Sequence[str]

_AREA = re.compile(r"(\d{1,2})[.,:-]([w-]?\d{1,2})([a-z]?)", re.ASCII | re.IGNORECASE)
_LONGEST_NAME = 6
_WAYS = {
    Direction.N: phrase("forward"),
    Direction.S: phrase("back"),
    Direction.W: phrase("left"),
    Direction.E: phrase("right"),
}
# Each order is held against the same few hundred names.
_folded = lru_cache(maxsize=4096)(fold)


def area_named(word: str) -> tuple[Place, str] | None:
    match = _AREA.fullmatch(word)
    place = Place.named(f"{match[1]}.{match[2].lower()}") if match else None
    return (place, match[3].lower()) if match and place else None


def _beginnings(words: Words) -> list[int]:
    """How many of the first words could be one name, most first. A card's name is never part of one."""
    most = next((index for index, word in enumerate(words) if area_named(word)), len(words))
    return list(range(min(most, _LONGEST_NAME), 0, -1))


def exactly(words: Words, named: Sequence[tuple[str, T]]) -> tuple[T, Words] | None:
    for length in _beginnings(words):
        wanted = fold("".join(words[:length]))
        if len(things := {thing for name, thing in named if _folded(name) == wanted}) == 1:
            return things.pop(), words[length:]
    return None


def leading(words: Words, named: Sequence[tuple[str, T]], kind: Phrase) -> tuple[T, Words]:
    """The thing that the first words name, and the words that are left."""
    exact = exactly(words, named)
    for length in _beginnings(words):
        if exact and len(exact[1]) == len(words) - length:
            return exact
        wanted = fold("".join(words[:length]))
        if length == 1 or any(_folded(name).startswith(wanted) for name, _ in named):
            return find(" ".join(words[:length]), named, kind), words[length:]
    return find(words[0], named, kind), words[1:]


def words_for(members: Iterable[Named]) -> list[tuple[str, str]]:
    return [named for member in members for named in _spelled(member.value, member.label)]


@cache
def _spelled(value: str, label: Phrase) -> list[tuple[str, str]]:
    return [(name, value) for name in (*spellings(label), value)]


def names_of(unit: UnitView) -> list[str]:
    """Its tag, and its kind with or without its number: "mg1", "Light MG 1", "Light MG"."""
    return _names(unit.tag, unit.type)


@lru_cache(maxsize=1024)
def _names(tag: str, row: UnitType) -> list[str]:
    number = tag.lstrip(ascii_lowercase)
    kinds = [row.word, *spellings(row.name)]
    return [tag.upper(), *(f"{name} {number}".strip() for name in reversed(kinds)), *kinds]


def require_company(view: View) -> None:
    if view.question is Question.REFIT:
        raise Refused(phrase("The company is not on the map yet. Settle it first, with /turn."), "F-CAM-2")


def own_names(view: View) -> list[tuple[str, str]]:
    require_company(view)
    ours = [(name, unit.tag) for unit in view.units if unit.side is US for name in names_of(unit)]
    return ours + [(runner.upper(), runner) for runner in view.waiting_runners]


def control_names(view: View) -> list[tuple[str, Place]]:
    return [(name, view.controls[Control(value)]) for name, value in words_for(view.controls)]


def platoon_names(view: View) -> list[tuple[str, str]]:
    """Each stands for the platoon's HQ."""
    return [
        (name, unit.tag)
        for unit in view.units
        if unit.kind is Kind.PLATOON_HQ
        for name in _platoon_names(unit.platoon)
    ]


@cache
def _platoon_names(number: int) -> list[str]:
    ordinal = {1: "1st", 2: "2nd", 3: "3rd"}.get(number, f"{number}th")
    return [*spellings(phrase("platoon {number}", number=number)), f"plt{number}", f"{ordinal} platoon"]


@cache
def direction_names() -> list[tuple[str, Direction]]:
    named = (*DIRECTIONS.items(), *_WAYS.items())
    return [(name, way) for way, label in named for name in (*spellings(label), way.value)]


@cache
def synonyms(words: Phrase) -> frozenset[str]:
    """A phrase that lists words between commas, as a set of those words in every language."""
    return frozenset(fold(word) for listed in spellings(words) for word in listed.split(","))
