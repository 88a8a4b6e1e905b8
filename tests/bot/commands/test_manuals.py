"""Every command that the pages on Memoir '44 and on decks show is run, in a position that suits it."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image

from tests.bot.chat_table import Chat
from tests.bot.games.m44.games import overlord_of_four, start

DOCS = Path(__file__).parents[3] / "docs"


def commands_in(page):
    return list(dict.fromkeys(re.findall(r"`(/[^`]+)`", (DOCS / page).read_text(encoding="utf-8"))))


def battle(*typed, **details):
    troops = (
        "E3 allies infantry, G5 allies truck figures=2, F6 allies infantry losses=2, B2 allies infantry,"
        "C3 allies infantry, C2 allies armor, E5 axis infantry, C4 axis infantry, C5 axis infantry"
    )
    hand = ("Attack Center", "Infantry Assault", "Air Power", "Probe Left")
    chat = start(details.pop("troops", troops), allies=hand, **details)
    for line in typed:
        chat.do("north", line)
    return chat, "north"


def flagged():
    troops = "D4 allies infantry, E5 axis infantry"
    more = '[obstacles]\nsandbags = ["E5"]'
    chat, _ = battle("/play probe left D4", "/battle D4 E5", troops=troops, more=more, **STRICT_FLAG)
    chat.do("south", "/pass")  # Ambush
    return chat, "south"


def on_wire():
    wire = '[obstacles]\nwire = ["C4"]'
    return battle("/play probe left C4", troops="C4 allies infantry, A9 axis armor", more=wire)


def overlord(*, begun):
    chat = Chat()
    chat.do("north", "/new m44 green-maze" + (" opponent=south" if begun else ""))
    if begun:
        chat.send("north", "/start_game")
    return chat, "south"


def card_for_a_general():
    chat = overlord_of_four()
    chat.do("chief", "/play probe left")
    return chat, "chief"


def finished():
    chat = Chat()
    chat.do("north", "/new m44 crossroads opponent=south")
    for player in ("north", "south") * 4:
        chat.do(player, f"/play {chat.table().game.decisions[0].options[0].action.args[0]}")
        while (asked := chat.table().game.decisions[0]).kind != "card":
            chat.do(player, str(asked.options[-1].action))
    chat.do("north", "/resign")
    return chat, "north"


STRICT_FLAG = {"pace": "strict", "dice": ("flag", "star")}
ORDERED = ("/play attack center", "/move E3 E4", "/order G5 F6")
# By how a command begins. Any other is typed at the start of a turn.
POSITIONS = {
    ("/new", "/lesson"): lambda: (Chat(), "north"),
    ("/move", "/order E3"): lambda: battle("/play attack center"),
    ("/order B2",): lambda: battle("/play probe left"),
    ("/battle E5",): lambda: battle("/play attack center E4", troops="E4 allies armor, E5 axis infantry"),
    ("/battle", "/resupply", "/soccorri", "/end"): lambda: battle(*ORDERED),
    ("/advance", "/pass"): lambda: battle(*ORDERED, "/battle E4 E5", dice=("flag", "star", "star")),
    ("/retreat",): flagged,
    ("/act",): on_wire,
    ("/choose",): lambda: battle("/play infantry assault"),
    ("/join",): lambda: overlord(begun=False),
    ("/review", "/club review"): finished,
    ("/flip",): lambda: (battle()[0], "south"),
    ("/tell",): card_for_a_general,
    ("/map wide",): lambda: overlord(begun=True),
}


@pytest.mark.parametrize("command", commands_in("playing-memoir44.md"))
def test_a_command_of_the_memoir_page_is_accepted(command):
    position = next((make for starts, make in POSITIONS.items() if command.startswith(starts)), battle)
    chat, player = position()

    assert chat.send(player, command.replace("ANSWER", "left").replace("review N", "review 1")).ok


def picture_of_cards():
    file = io.BytesIO()
    Image.new("RGB", (400, 420), "white").save(file, "PNG")
    return file.getvalue()


@pytest.mark.wording  # the page shows draws typed as people say them
@pytest.mark.parametrize("command", commands_in("decks.md"))
def test_a_command_of_the_decks_page_is_accepted(command):
    chat = Chat()
    chat.do("north", "/deck add Patrols", file="Scout x30")
    chat.do("north", "/deck deal 2 @north @south")
    chat.do("north", "/draw")
    upload = picture_of_cards() if "rows=" in command else "Scout" if "/deck add" in command else None
    blanks = {"DECK": "poker", "N": "2", "CARD": "Scout", "NAME": "Mine" if upload else "Patrols"}
    typed = " ".join(blanks.get(word.strip("[]"), word) for word in command.split())

    assert chat.send("north", typed, file=upload, admin=True).ok
