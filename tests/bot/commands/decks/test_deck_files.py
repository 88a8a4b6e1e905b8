"""Deck files as people write them: read in one step, asked about, or refused for the right reason."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.chat import File
from bot.cli.main import app
from bot.commands.decks.deck_questions import read_upload
from core.cards.deck_list import DeckList, read_deck, read_deck_list
from core.cards.deck_rows import Question
from core.engine.files import BadFile, encoding_note
from tests.bot.chat_table import Chat, fresh_database, tells
from tests.bot.commands.decks.workbooks import ods, xlsx, zipped
from tests.core.m44.files.samples import toml
from tests.rigs.fixtures import hosted

SAMPLES = Path(__file__).parent / "samples"
# Each one's questions, its cards, and words that the answer must have.
RIGHT = {
    "number-column.csv": (2, 4, "The Wanderer ×1"),
    "index-no-header.csv": (3, 4, "Sniper ×1"),
    "bare-count.txt": (1, 16, "Ayla, First Guard ×1"),
    "sections.txt": (2, 13, "Deck, Sideboard"),
    "german-header.csv": (1, 5, "Späher ×3"),
    "four-columns.csv": (4, 3, "Pistol ×2"),
    "long-line.txt": (0, 3, "Explaining to the whole family"),
    "objects.json": (0, 5, "Ambush ×2"),
    "windows-1251.csv": (0, 5, "Windows-1252"),
    "symbols.txt": (0, 4, "A♥"),
    "other-scripts.csv": (0, 3, "偵察"),
    "textedit.rtf": (0, None, "RTF"),
}
TABLE = [["name", "count", "text"], ["Café", 3, "Move & fire"], [7, 1.0]]


def cards(listed):
    return {design.name: design.copies for design in listed.designs}


@pytest.mark.wording  # a platform shows only labels and sentences
@pytest.mark.parametrize("kind", ["discord", "telegram"])
async def test_every_sample_by_buttons_on_a_platform(kind):
    async with hosted(kind) as rig:
        for number, (name, (questions, size, words)) in enumerate(RIGHT.items()):
            room, who = rig.new_room(), ("north", "south", "east", "west")[number % 4]

            def seen(room=room, who=who):
                return rig.private(who, room) if kind == "discord" else rig.public(room)

            def told(*wanted, room=room, seen=seen):
                texts = [each.text.replace("\\", "") for each in (*seen(), *rig.public(room))]
                return any(all(each in text for each in wanted) for text in texts)

            await rig.command(who, room, "deck", action="add", file=(name, (SAMPLES / name).read_bytes()))
            asked = None
            for _ in range(questions):
                assert await rig.until(lambda asked=asked: seen() and seen()[-1].text != asked), name
                asked = seen()[-1].text
                await rig.press(who, seen()[-1], seen()[-1].keys[0])
            wanted = (words, f"of {size} cards") if size else (words,)
            assert await rig.until(lambda wanted=wanted: told(*wanted)), (
                name,
                [each.text for each in seen()],
            )


@pytest.mark.parametrize("name", RIGHT)
def test_every_sample_by_buttons_at_the_terminal(name, tmp_path):
    (questions, size, words), database = RIGHT[name], fresh_database()
    line = f"/deck add {SAMPLES / name}"
    for asked in range(questions + 1):
        options = ["play", "--json", "--db", str(database)]
        output = CliRunner().invoke(app, options, input=line, catch_exceptions=False).stdout
        reply = json.loads(output.splitlines()[-1])
        assert reply["data"].get("added") == (size if asked == questions else None)
        if asked < questions:
            line = reply["messages"][0]["choices"][0]["command"]
    assert words in json.dumps(reply, ensure_ascii=False)


def test_no_deck_is_stored_until_its_sender_answers(database_url):
    chat = Chat(database_url)
    keep_names = chat.do("north", "/deck add Years", file="1984 Orwell\n2001 Odyssey").messages[0].buttons[-1]
    assert "added" not in chat.last.data and not chat.public
    chat.refused("north", "/draw Years", because="unknown-name")
    chat.restart()

    assert chat.press("south", keep_names).refusal == "no-waiting-file"
    assert chat.press("north", keep_names).data["added"] == 2
    assert sorted(chat.do("north", "/draw years 2").data["cards"]) == ["1984 Orwell", "2001 Odyssey"]
    assert chat.press("north", keep_names).refusal == "no-waiting-file"
    chat.close()


@pytest.mark.parametrize("end", ["cancel", "forget", "a day", "five more"])
def test_a_file_does_not_wait_for_ever(end):
    chat = Chat()
    question = chat.do("north", "/deck add Mine", file="4 Scout\n2 Tank").messages[0]
    if end == "cancel":
        chat.press("north", question.navigation[-1])
    elif end == "forget":
        chat.do("north", "/forget yes")
    for number in range(5 if end == "five more" else 0):
        chat.now += 1
        chat.do("north", f"/deck add Other {number}", file="4 Scout\n2 Tank")
    chat.now += 25 * 3600 * (end == "a day")

    assert chat.press("north", question.buttons[0]).refusal == "no-waiting-file"


@pytest.mark.parametrize(
    "text",
    [
        "Scout\n3x Supply drop\nTank x2",
        "Our deck\n3x Scout\n2x Tank",
        "2 of Hearts\n3 of Hearts\nAce of Hearts",
        "Card 1\nCard 2\nReady, aim, fire",
        "name,cost,suit\nScout,4,Red",
        "Title\n\nname;count;text;rarity\nScout;;Look;1",
        '["Scout", "2x Tank"]',
        '{"title": "Ours", "cards": [{"Name": "Scout", "qty": 2, "tags": ["a"]}]}',
    ],
)
def test_a_clean_file_raises_no_question(text):
    assert isinstance(read_deck(text.encode(), []), DeckList)


@pytest.mark.parametrize(
    ("text", "likely"),
    [
        ("4 Scout\n2 of Hearts\n3 2 of Clubs", {"Scout": 4, "2 of Hearts": 1, "2 of Clubs": 3}),
        ("Scout\n100 Years War\nTank", {"Scout": 1, "100 Years War": 1, "Tank": 1}),
        ("1. Scout\n2. Tank", {"Scout": 1, "Tank": 1}),
        ("Scout (3)\nTank: 2", {"Scout": 3, "Tank": 2}),
        ("Main\n3x Scout\n\nSide\n2x Tank", {"Scout": 3, "Tank": 2}),
        ("Units:\nScout\nTank", {"Scout": 1, "Tank": 1}),
        ("Karte;Menge\nSpäher;3\nPanzer;2", {"Späher": 3, "Panzer": 2}),
        ("Scout,Moves\nTank,Fires", {"Scout": 1, "Tank": 1}),
        ("Ready, aim\nStop, thief", {"Ready, aim": 1, "Stop, thief": 1}),
        ("name,copies,qty\nScout,2,5", {"Scout": 2}),
        ("card,title\n7,Scout\n9,Tank\n10,Gun", {"Scout": 1, "Tank": 1, "Gun": 1}),
        ('{"Scout": 3, "Tank": 2}', {"Scout": 3, "Tank": 2}),
    ],
)
def test_a_file_with_two_readings_is_asked_about_with_the_likely_one_first(text, likely):
    assert isinstance(read_deck(text.encode(), []), Question)
    assert cards(read_deck(text.encode(), [0] * 9)) == cards(read_deck_list(text.encode())) == likely


def test_no_row_vanishes_unannounced():
    chat = Chat()
    chat.do("north", "/deck add Mine", file="Autumn\nname,count\n# spare\nScout,2\nDud,0\nTotal,2")

    assert tells(chat.public[-1].text, 4, "Autumn", "spare", "Dud", "Total")


def test_a_long_line_is_a_card_with_a_text():
    data = (SAMPLES / "long-line.txt").read_bytes()

    assert read_deck_list(data).designs[1].text == data.decode().splitlines()[1]


@pytest.mark.parametrize("kind", [xlsx, ods])
def test_a_workbook(kind):
    one = read_upload(File("deck", zipped(kind(Cards=TABLE, Empty=[]))), [])
    two = File("deck", zipped(kind(Notes=[["Scout"], ["2x Tank"]], Cards=TABLE)))

    assert cards(one) == {"Café": 3, "7": 1} and one.designs[0].text == "Move & fire"
    assert isinstance(read_upload(two, []), Question)
    assert cards(read_upload(two, [0])) == {"Scout": 1, "Tank": 2}


def far_cell(place):
    return zipped({name: text.replace('"B3"', f'"{place}"') for name, text in xlsx(Cards=TABLE).items()})


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.xlsx", lambda: far_cell("XFD1048576"), "too large"),
        ("a.xlsx", lambda: far_cell("ZZ100000"), "too large"),
        ("a.xlsx", lambda: zipped(xlsx(Cards=TABLE) | {"padding": " " * 20_000_001}), "too large"),
        ("a.xlsx", lambda: zipped(xlsx(Cards=TABLE))[:-30], "damaged"),
        ("a", lambda: zipped({"word/document.xml": ""}), "docx"),
        ("a", lambda: zipped({"cards.txt": "Scout"}), "ZIP"),
        ("a", lambda: b"%PDF-1.4\nScout", "PDF"),
        ("a", lambda: b"\xd0\xcf\x11\xe0", "xls"),
        ("a", lambda: b"\n<!DOCTYPE html>\n<p>Scout", "HTML"),
        ("a.yml", lambda: b"- name: Scout", "YAML"),
    ],
)
def test_other_files_are_refused_for_their_own_reason(name, make, cause):
    with pytest.raises(BadFile, match=cause):
        read_upload(File(name, make()), [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_only_a_file_that_is_not_unicode_gets_a_note(encoding):
    assert bool(encoding_note("Späher\nCafé".encode(encoding))) == (encoding == "cp1252")


@pytest.mark.parametrize("command", ["/scenarios", "/new"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_so_does_a_scenario(command, encoding):
    reply = Chat().do("north", command, file=("# Café\n" + toml().decode()).encode(encoding))

    assert any("1252" in message.text for message in reply.messages) == (encoding == "cp1252")
