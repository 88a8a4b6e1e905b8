"""Every command that docs/playing-over-days.md shows is run, at a moment that suits it."""

import re
from pathlib import Path

import pytest

from bot.chat import Place
from tests.bot.chat_table import Chat
from tests.bot.toy_game import play_turn

PAGE = (Path(__file__).parents[3] / "docs" / "playing-over-days.md").read_text(encoding="utf-8")
BLANKS = {
    "SEAT": "blue",
    "[SEAT]": "blue",
    "[@friend]": "@east",
    r"[easy\|normal\|hard\|expert]": "easy",
    "…": "",
}


@pytest.mark.parametrize("command", sorted(set(re.findall(r"`(/[^`]+)`", PAGE))))
def test_a_command_of_the_page_is_accepted(toy, command):
    chat, speaker, place = Chat(), "north", None
    words = [BLANKS.get(word, word) for word in command.split()]
    if command == "/queue":
        chat.do("south", "/new fof orchard-ridge")
        chat.do("north", "/join")
    elif command.startswith("/seat rival"):
        chat.do("north", "/new toy marathon")
    elif command != "/new":
        chat.do("north", "/new toy marathon opponent=south")
        for name in ("north", "south"):
            play_turn(chat, name)
        chat.do("north", "/choose rose")
    if command == "/resume":
        chat.do("south", "/pause")
    elif command.startswith("/join"):
        chat.do("south", "/seat give")
        speaker = "east"
    elif command == "/link CODE":
        words[1], place = chat.do("south", "/link").data["code"], Place("terminal", "other")

    assert chat.send(speaker, " ".join(words), admin=True, place=place).ok
