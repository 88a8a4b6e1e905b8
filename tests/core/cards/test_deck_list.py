import contextlib
import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.cards.deck_list import one_line, read_deck_list, write_deck_list
from core.cards.designs import MAX_CARDS, Design
from core.engine.files import BadFile

CLEAN = 'name,count,text\nCafé raid,3,"Move, then fire"\nScout,1,\nMédic,2,Heal\n'
DECK = (Design("Café raid", 3, "Move, then fire"), Design("Scout"), Design("Médic", 2, "Heal"))


def designs(text):
    return read_deck_list(text.encode()).designs


def problems(data):
    with pytest.raises(BadFile) as bad:
        read_deck_list(data.encode() if isinstance(data, str) else data)
    return [str(problem) for problem in bad.value.problems]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, ending):
    assert read_deck_list(CLEAN.replace("\n", ending).encode(encoding)).designs == DECK


@pytest.mark.parametrize(
    "text",
    [
        "name;count;text\nCafé raid;3;Move, then fire\nScout;1;\nMédic;2;Heal",
        "name\tcount\ttext\nCafé raid\t3\tMove, then fire\nScout\t\t\nMédic\t2\tHeal",
        "sep=;\nNome;Quantità;Testo\nCafé raid;3,0;Move, then fire\nScout\nMédic;2x;Heal",
        "Cards,,\nSaved on 4 May,,\n,,\n" + CLEAN,
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("name,count,text", " Card Name , QTY. , Description"),
        CLEAN.replace("Scout", "name,count,text\nScout") + "Total,6,\n",
        ',text,count,name\n,"Move, then fire",3.0,Café raid\n,,1,Scout\n,Heal,2,Médic',
        f"```csv\n{CLEAN}```",
        CLEAN.replace("3", "3.00E+00").replace("2", "２"),
        CLEAN.removeprefix("name,count,text\n"),
        "3;Café raid;Move, then fire\n1;Scout\n2;Médic;Heal",
        "name;text\n3x Café raid;Move, then fire\nScout;\nMédic x2;Heal",
        "| name | count | text |\n|-|-|-|\n| Café raid | 3 | Move, then fire |\n|Scout|\n|Médic|2|Heal|",
    ],
)
def test_tables_as_people_save_them(text):
    assert designs(text) == DECK


def test_a_count_in_scientific_notation_must_be_whole():
    assert read_deck_list(b"name,count\nStorm,1.2E+01").designs[0].copies == 12
    with pytest.raises(BadFile):
        read_deck_list(b"name,count\nStorm,1.25E+01")


@pytest.mark.parametrize(
    "text",
    [
        "3x Scout\nTank",
        "3 X Scout\n\n  Tank  ",
        "3×Scout\nTank",
        "Scout x3\nTank",
        "# Our deck\n- Scout (x3)\n- Tank",
        "Scout\nTank\nScout\nScout",
        "Our deck\n\nName\n3x Scout\nTank",
        '"3x Scout";;\n"Tank";;',
        "Scout,3\nTank\nDud,0",
    ],
)
def test_plain_lists(text):
    assert designs(text) == (Design("Scout", 3), Design("Tank"))


@pytest.mark.parametrize(
    "name",
    ["2 of Hearts", "Ready, aim, fire", "Pay 1,000", "4x4 truck", "Title", '"Big" Bertha', "-1 die", "7"],
)
def test_a_name_is_not_mistaken_for_a_count_or_a_header(name):
    assert [design.name for design in designs(f"Scout\n{name}\nTank")] == ["Scout", name, "Tank"]


def test_columns_that_are_not_read_are_named():
    assert read_deck_list(b"name,cost\nScout,4").ignored == ("cost",)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("name,count\nScout,1\nTank,many", 'Row 3: the count "many"'),
        ("name,count\nScout,-1", 'Row 2: the count "-1"'),
        ("name;count\nScout;1.000", 'Row 2: the count "1.000"'),
        ("name,count\nScout,2.5", 'Row 2: the count "2.5"'),
        ("name,count\n\n,2", "Row 3: the card has no name"),
        ("name,count,text\nScout,1,Move, then fire", "Row 2 has too many cells"),
        ('name,count,text\nScout,1,"Move\nTank,2,Fire', "Row 2: a quotation mark is not closed"),
        ("Scout\n" + "x" * 1001, "Row 2: the text is longer than 1000"),
        ("name,text\nScout," + "x" * 1001, "Row 2: the text is longer than 1000"),
        ("Scout\n999999999x Tank", "Row 2: a deck can have at most 2000"),
        ("Scout\n" * 2001, "Row 2001: a deck can have at most 2000"),
        ('[{"name": "Scout"', "not valid JSON"),
        ("Dud,0\n" * 20_001, "20001 lines"),
        ("Scout\nTank" + "," * 20_000, "Row 2 is longer"),
        ("name,count\n", "lists no cards"),
        ("", "empty"),
        (b"PK\x03\x04 workbook", "format is ZIP"),
        ("x" * 1_000_001, "larger than 1 MB"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_file_names_its_row_and_cause(data, cause):
    assert cause in problems(data)[0]


def test_the_largest_deck_is_accepted():
    assert len(designs("\n".join(f"Card {n}" for n in range(2000)))) == 2000


def test_an_export_holds_no_formula():
    names = ["=1+1", "+1 die", "-2", "@SUM(A1)", "'=quoted"]
    written = write_deck_list([Design(name, 1, name) for name in names])

    cells = [cell for row in csv.reader(io.StringIO(written.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert [design.name for design in read_deck_list(written).designs] == names


def test_unseen_characters_are_dropped():
    assert designs("\u202eSc\u200bout\u00a0 car") == (Design("Scout car"),)


_WORDS = st.text(st.sampled_from("ab3x ,;|\"'=#-é\t"), max_size=8).map(one_line)


@settings(max_examples=50)
@given(
    st.lists(
        st.builds(Design, _WORDS.filter(bool), st.integers(1, 9), _WORDS),
        min_size=1,
        max_size=5,
        unique_by=lambda d: d.name,
    )
)
def test_an_export_reads_back_as_the_same_deck(deck):
    assert list(read_deck_list(write_deck_list(deck)).designs) == deck


_PIECES = [
    "name",
    "count",
    "text",
    ",",
    ";",
    "\t",
    "|",
    "\n",
    '"',
    "3",
    "x",
    " ",
    "# ",
    "٣",
    "Scout",
    "\0",
    "\u2028",
]


@settings(max_examples=150)
@given(
    st.binary(max_size=40)
    | st.lists(st.sampled_from(_PIECES), max_size=25).map(lambda p: "".join(p).encode())
)
def test_any_file_gives_a_deck_or_a_refusal(data):
    with contextlib.suppress(BadFile):
        deck = read_deck_list(data).designs
        assert all(design.name and design.copies for design in deck)
        assert 1 <= sum(design.copies for design in deck) <= MAX_CARDS


@pytest.mark.parametrize("opening", ["// exported in May\n[", "[ // the cards\n"])
def test_json_is_read_after_a_comment(opening):
    assert designs(opening + '{"name": "Scout", "count": 3}]') == (Design("Scout", 3),)


@pytest.mark.parametrize("comment", ["/* exported\nin May */", "# exported in May"])
def test_json_after_a_comment_of_another_kind_is_never_taken_for_a_card(comment):
    assert "JSON" in problems(comment + '\n[{"name": "Scout", "count": 3}]')[0]
