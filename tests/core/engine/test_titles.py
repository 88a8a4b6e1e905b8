import pytest

from core.engine.names import find
from core.engine.phrase import phrase
from core.engine.refusal import Refused

TITLES = [
    ("No Moon", 1),
    ("no-moon", 1),
    ("Three Bridges", 2),
    ("Two Bridges", 3),
    ("Moonshine Hill", 4),
    ("Hill", 5),
]


@pytest.mark.parametrize(("typed", "title"), [("hill", 5), ("moon", 4), ("Città", 6), ("la citta", 6)])
def test_a_later_word_finds_a_name_only_when_no_beginning_does(typed, title):
    named = [*TITLES, ("Verso la città", 6)]

    assert find(typed, named, phrase("title"), by_any_word=True) == title


@pytest.mark.parametrize(
    ("typed", "why"), [("bridges", "could be"), ("ridge", "There is no"), ("-", "There is no")]
)
def test_a_later_word_must_be_whole_and_of_one_name(typed, why):
    with pytest.raises(Refused, match=why):
        find(typed, TITLES, phrase("title"), by_any_word=True)


def test_a_list_cut_short_ends_its_sentence():
    assert str(phrase("Choose from: {names}.", names=("a", "b", "…"))) == "Choose from: a, b, …"
