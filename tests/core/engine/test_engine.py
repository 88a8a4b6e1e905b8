import hashlib
import hmac

import pytest

from core.engine.chance import KeyedChance
from core.engine.files import BadFile, read_document, read_text
from core.engine.names import find
from core.engine.phrase import counted, phrase
from core.engine.refusal import Refused

CITIES = [("Sainte-Mère-Église", 1), ("Saint-Lô", 2), ("Caen", 3), ("Caen Canal", 4), ("Cadomum", 3)]


def test_a_draw_is_the_keyed_hash_of_its_counter():
    chance, pile = KeyedChance(b"key", counter=41), list("abcdefg")
    expected = pile[int(hmac.new(b"key", b"41", hashlib.sha256).hexdigest(), 16) % 7]

    assert chance.take(pile, "card") == expected
    assert expected not in pile and chance.counter == 42
    assert (chance.draws[0].counter, "".join(chance.draws[0].pool)) == (41, "abcdefg")


@pytest.mark.parametrize(("typed", "city"), [("sainte mere", 1), ("SAINTLO", 2), ("caen", 3), ("caen c", 4)])
def test_case_accents_and_punctuation_do_not_matter(typed, city):
    assert find(typed, CITIES, phrase("city")) == city


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("saint", "could be: Sainte-Mère-Église, Saint-Lô"),
        ("cean", "Did you mean Caen?"),
        ("?", "Choose from"),
    ],
)
def test_a_name_that_is_not_clear_is_refused_with_help(typed, answer):
    with pytest.raises(Refused) as refusal:
        find(typed, CITIES, phrase("city"))
    assert answer in str(refusal.value)


def test_a_fact_stays_text_even_if_it_looks_like_a_template():
    assert (
        str(counted("{n} die: {who}", "{n} dice: {who}", 2, who=("{n}", phrase("armor"))))
        == "2 dice: {n}, armor"
    )


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_gives_the_same_document(encoding):
    assert read_document('name = "Città"\r\n'.encode(encoding)) == ("toml", {"name": "Città"})
    assert read_document('\r\n{"name": "Città"}'.encode(encoding)) == ("json", {"name": "Città"})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not text"),
        (b" " * 1_000_001, "larger than 1 MB"),
        (b'{"a":' * 33 + b"1" + b"}" * 33, "nested"),
        (b"a = " + b"[" * 100_000, "nested"),
        (b'{"a": 1,\n"b"}', "line 2"),
        (b"[{}]", "holds a list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_names_the_cause(data, cause):
    with pytest.raises(BadFile, match=cause):
        read_document(data)


def test_line_endings_become_plain():
    assert read_text(b"a\rb\r\nc\x1a") == "a\nb\nc"


def test_a_code_fence_around_the_file_is_ignored():
    assert read_document(b'```toml\nname = "a"\n```\n') == ("toml", {"name": "a"})


def test_json_edited_by_hand_may_have_comments_and_trailing_commas():
    text = b'// mine\n{"a": [1, 2, ], // two\n "b": "http://x, ] \\" //", // last\n}'
    assert read_document(text) == ("json", {"a": [1, 2], "b": 'http://x, ] " //'})
    with pytest.raises(BadFile, match=r"valid JSON.*line 2 column 15"):
        read_document(b'// mine\n{"a": [1,],   b}')
