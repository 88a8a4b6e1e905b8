import io

import pytest
from PIL import Image

from bot.chat import TERMINAL, Place
from bot.commands.decks import library
from core.cards.deck_list import read_deck_list
from core.cards.designs import Design
from core.cards.verify import verify
from tests.bot.chat_table import Chat, tells


@pytest.fixture
def chat():
    chat = Chat()
    chat.do("north", "/deck add Météo 2", file="name;count;text\nRain;2;Move 1 less\n=Sun {x};1;")
    return chat


def red_and_blue():
    sheet, file = Image.new("RGB", (80, 60), "red"), io.BytesIO()
    sheet.paste("blue", (40, 0, 80, 60))
    sheet.save(file, "PNG")
    return file.getvalue()


def test_an_added_deck_is_listed_and_drawn_from_only_in_its_place(chat):
    assert {"name": "meteo-2", "title": "Météo 2"} in chat.do("south", "/deck list").data["decks"]
    cards = (
        chat.do("south", "/draw meteo 2").data["cards"] + chat.do("south", "/draw meteo 2 2").data["cards"]
    )

    assert sorted(cards) == ["=Sun {x}", "Rain", "Rain"]
    assert "Rain ×2: Move 1 less" in chat.public[-1].text and chat.public[-1].picture.encoded()
    chat.refused("south", "/draw meteo", place=Place(TERMINAL, "other"), because="unknown-name")


@pytest.mark.parametrize("verb", ["export", "delete"])
@pytest.mark.parametrize(("name", "admin"), [("north", False), ("south", True)])
def test_only_its_owner_or_an_admin_exports_or_deletes_it(chat, verb, name, admin):
    chat.refused("south", f"/deck {verb} meteo", because="not-owner")
    chat.do(name, f"/deck {verb} meteo", admin=admin)


def test_an_export_is_the_whole_deck_and_tells_nothing_of_the_piles(chat):
    chat.do("south", "/deck take 2")

    file = chat.do("north", "/deck export").messages[0].file

    assert read_deck_list(file.data).designs == (Design("Rain", 2, "Move 1 less"), Design("=Sun {x}"))


def test_deleting_shows_the_key_and_leaves_old_buttons_dead(chat):
    chat.do("north", "/deck add Météo 22", file="Fog")
    chat.do("south", "/deck take meteo-2")
    draw = chat.public[-1].buttons[0]

    chat.do("north", "/deck delete meteo-2")
    chat.press("north", "/deck delete yes")

    assert verify(chat.public[-1].file.data).count == 1
    assert not chat.press("south", draw).ok
    assert chat.do("south", "/draw").data["deck"] == "m44"


@pytest.mark.parametrize("name", ["poker", "METEO-2", "Playing cards"])
def test_a_name_in_use_is_refused(chat, name):
    chat.refused("south", f"/deck add {name}", file="Fog", because="name-taken")


@pytest.mark.parametrize("name", ["事件", "2024", "🎲", "reset", "#1", "@south"])
def test_any_name_gives_working_buttons(chat, name):
    chat.do("south", f"/deck add {name}", file="Fog")

    assert chat.press("south", "/draw").data["cards"] == ["Fog"]


def test_a_bad_file_names_every_bad_row_and_keeps_nothing(chat):
    reason = chat.refused("north", "/deck add Bad", file="name,count\nRain,some\nSun,1\nFog,few")

    assert chat.last.refusal == "bad-file" and tells(reason, 2, "some") and tells(reason, 4, "few")
    chat.refused("north", "/draw Bad", because="unknown-name")


def test_a_place_keeps_a_limited_number_of_decks(chat, monkeypatch):
    monkeypatch.setattr(library, "MAX_DECKS", 1)

    assert tells(chat.refused("north", "/deck add More", file="Fog", because="too-many-decks"), 1)


def test_a_picture_sheet(database_url):
    chat = Chat(database_url)
    chat.refused("north", "/deck add Art", file=red_and_blue(), because="missing-grid")
    assert "2000" in chat.refused(
        "north", "/deck add Art rows=50 columns=50", file=red_and_blue(), because="out-of-range"
    )
    chat.do("north", "/deck add Art rows=1 columns=2", file=red_and_blue())

    for _ in range(2):
        (card,) = chat.do("north", "/draw").data["cards"]
        red, _, blue = Image.open(io.BytesIO(chat.public[-1].picture.encoded())).getpixel((150, 200))
        assert tells(card, 1 if red > blue else 2)
    assert Image.open(io.BytesIO(chat.do("north", "/deck export").messages[0].file.data)).size == (80, 60)
    chat.do("north", "/deck delete art")
    chat.close()
