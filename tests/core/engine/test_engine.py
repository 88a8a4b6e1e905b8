import hashlib
import hmac

import pytest

from core.engine.chance import KeyedChance
from core.engine.files import MAX_DEPTH, MAX_FILE_BYTES, BadFile, read_document, read_text
from core.engine.names import Spelling, find, quoted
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


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Туз\nPerché\n±×÷ É", "utf-8"), ("§1 – a", "cp1252"), ("Ace", "utf-16-le"), ("A♠\nK♦", "utf-16-be")],
)
def test_a_short_text_is_not_taken_for_another_encoding(text, encoding):
    assert read_text(text.encode(encoding)) == text


def test_json_edited_by_hand_keeps_a_line_break_in_a_text_and_names_a_stray_backslash():
    assert read_document(b'{"a": "x\ny \\ud83d", // mine\n}')[1] == {"a": "x\ny \ufffd"}
    with pytest.raises(BadFile, match="escape"):
        read_document(rb'{"a": "C:\maps",}')


def test_line_endings_become_plain():
    assert read_text(b"a\rb\r\nc\x1a") == "a\nb\nc"


def test_a_code_fence_around_the_file_is_ignored():
    assert read_document(b'```toml\nname = "a"\n```\n') == ("toml", {"name": "a"})


def test_json_edited_by_hand_may_have_comments_and_trailing_commas():
    text = b'// mine\n{"a": [1, 2, ], // two\n "b": "http://x, ] \\" //", // last\n}'
    assert read_document(text) == ("json", {"a": [1, 2], "b": 'http://x, ] " //'})
    with pytest.raises(BadFile, match=r"valid JSON.*line 2 column 15"):
        read_document(b'// mine\n{"a": [1,],   b}')


def refusal_of(typed, named):
    with pytest.raises(Refused) as refusal:
        find(typed, named, phrase("city"))
    return refusal.value.reason


def test_a_list_of_names_is_cut_short_and_names_each_thing_once():
    def listed(count):
        return str(refusal_of("?", [(f"{letter}{n}", n) for n in range(count) for letter in "ab"]))

    assert listed(12).endswith(", a10, a11.") and listed(13).endswith(", a10, a11, …")
    assert listed(2).endswith("from: a0, a1.") and listed(0).endswith("from: –.")


def test_a_name_is_offered_in_the_readers_language():
    reason = refusal_of("Parigo", [(Spelling("Parigi", phrase("Paris")), 1)])
    assert str(reason).endswith("Did you mean Paris?")


def test_only_long_words_are_cut_when_quoted():
    assert [quoted("x" * n) for n in (3, 40, 41)] == ["xxx", "x" * 40, "x" * 40 + "…"]


def test_only_n_chooses_the_plural():
    assert [str(counted("{n} of {z}", "{n} of {z}s", n, z=7)) for n in (0, 1, 2)] == [
        "0 of 7s",
        "1 of 7",
        "2 of 7s",
    ]
    assert phrase("{a} {z}", a=5, z=7).count == phrase("{n}", n="five").count == 1


def test_a_name_with_an_exclamation_mark_ends_its_sentence():
    assert [str(phrase("Play {card}.", card=card)) for card in ("Go!", "Go")] == ["Play Go!", "Play Go."]


@pytest.mark.parametrize(("opening", "closing"), [(b'{"a":', b"}"), (b"[", b"]")])
def test_a_file_may_be_nested_up_to_the_limit(opening, closing):
    def nested(depth):
        return b'{"a":' + opening * (depth - 1) + b"1" + closing * (depth - 1) + b"}"

    assert read_document(nested(MAX_DEPTH))[0] == "json"
    with pytest.raises(BadFile, match="more than 32 levels"):
        read_document(nested(MAX_DEPTH + 1))


def test_a_file_may_fill_its_megabyte_but_must_be_text():
    assert len(read_text(b"x" * MAX_FILE_BYTES)) == 1_000_000
    with pytest.raises(BadFile, match="not text"):
        read_text(b"\x81\x8d")


def test_a_json_text_may_hold_a_raw_tab_but_no_escaped_control():
    assert read_document(b'{"a": "x\ty\\u0000"}')[1] == {"a": "x\ty\ufffd"}
    assert read_document(b'a = "\\u001b[2J\\n"')[1] == {"a": "\ufffd[2J\n"}
    assert read_document(b'{"a": "x\ty",}')[1] == {"a": "x\ty"}
