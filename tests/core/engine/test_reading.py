import tomllib
from enum import StrEnum
from typing import Annotated, Any, Literal, NamedTuple

import pytest
from msgspec import Meta, Struct, field

from core.engine.files import BadFile
from core.engine.phrase import phrase
from core.engine.reading import read


class Weather(StrEnum):
    CLEAR = "clear"
    HEAVY_RAIN = "heavy_rain"


class Score(NamedTuple):
    ours: int
    theirs: int


class Battle(Struct, frozen=True):
    name: Annotated[str, Meta(min_length=2, max_length=9)]
    weather: Weather = Weather.CLEAR
    follows: "Battle | None" = field(default=None, name="after")


class Campaign(Struct, frozen=True):
    year: Annotated[int, Meta(ge=1939, le=1945)]
    battles: tuple[Battle, ...] = ()
    title: dict[str, str] = {}
    delays: dict[Weather, float] = {}
    first: Literal["north", "south"] = "north"
    turns: frozenset[int] = frozenset()
    secret: bool = False
    score: Score | None = None
    notes: Any = None


def score(entry):
    ours, _, theirs = entry.typed().partition("-")
    if not (ours.isdecimal() and theirs.isdecimal()):
        raise entry.fault(phrase("write it as 4-2."))
    return Score(int(ours), int(theirs))


def load(text, **options):
    return read(tomllib.loads(text), Campaign, readers={Score: score}, **options)


def problems(text):
    with pytest.raises(BadFile) as refused:
        load(text)
    return dict(str(problem).split(": ", 1) for problem in refused.value.problems)


def test_an_untidy_file_is_read_by_its_types():
    campaign = load(
        """YEAR = "1944"
        Battle = { name = " Ridge ", weather = "Heavy rain", after.name = "Ford" }
        title = "Autumn"
        delays.Heavy-Rain = "1.5"
        first = "South"
        turns = [1, 2.0, "2"]
        secret = "Yes"
        score = "4-2"
        notes = { Any = [1] }"""
    )

    assert campaign == Campaign(
        1944,
        (Battle("Ridge", Weather.HEAVY_RAIN, Battle("Ford")),),
        {"en": "Autumn"},
        {Weather.HEAVY_RAIN: 1.5},
        "south",
        frozenset({1, 2}),
        True,
        Score(4, 2),
        {"Any": [1]},
    )


def test_every_problem_is_given_once_with_its_place_and_the_nearest_word():
    found = problems(
        """year = 44
        secrt = true
        battles = [{ name = "Ford" }, { weather = "cleer", after = {} }, { name = "Far too long" }]
        delays = { clear = "nan", fog = 1 }
        score = 4"""
    )

    assert set(found) == {
        *("year", "secrt", "delays.clear", "delays.fog", "score"),
        *("battles[2].weather", "battles[2].name", "battles[2].after.name", "battles[3].name"),
    }
    assert "1939" in found["year"] and "secret?" in found["secrt"] and "clear?" in found["battles[2].weather"]
    assert "clear, heavy_rain" in found["delays.fog"]


def test_what_only_msgspec_checks_is_a_problem_too():
    assert list(problems('year = 1944\nbattles.name = "x"')) == ["battles[1].name"]


def test_defaults_may_depend_on_what_was_read():
    def usual(given):
        return {"year": 1945 if given["secret"] else 1939} | given

    assert load('Secret = "yes"', defaults=usual).year == 1945
