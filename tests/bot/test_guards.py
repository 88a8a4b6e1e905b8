"""Rate limits and quotas say what to do, and a chat cannot name what is on the server."""

from bot.chat import Place
from tests.bot.chat_table import HOUR, Chat, tells
from tests.rigs.games import SKIRMISH

GROUP, OTHER = Place("telegram", "-5"), Place("telegram", "-6")


def test_a_path_typed_in_a_chat_is_only_an_unknown_name(tmp_path):
    (scenario := tmp_path / "ridge.toml").write_bytes(SKIRMISH)
    (cards := tmp_path / "cards.txt").write_text("Joker\nKnave\n")
    chat = Chat(place=GROUP)

    for words in (scenario, f"file={scenario}", scenario.as_uri()):
        assert "Skirmish" not in chat.refused("north", f"/new m44 {words}")
    for command in (f"/deck add mine {cards}", f"/draw {cards}", "/draw mine 2"):
        assert "Knave" not in repr(chat.send("north", command))
    assert chat.game is None and "Knave" not in repr(chat.sent)


def test_one_who_is_too_fast_is_told_how_long_to_wait(monkeypatch):
    monkeypatch.setattr("bot.throttle.COMMANDS_A_MINUTE", 2)
    chat = Chat(place=GROUP)
    chat.do("north", "/roll d6")
    chat.do("north", "/roll d6")
    chat.now += 15

    assert tells(chat.refused("north", "/roll d6", because="too-fast"), 45)
    chat.do("south", "/roll d6")
    chat.now += 45
    chat.do("north", "/roll d6")


def test_a_place_opens_only_so_many_games_a_day(monkeypatch, toy):
    monkeypatch.setattr("bot.tables.opening.MAX_GAMES_A_DAY", 1)
    chat = Chat(place=GROUP)
    chat.do("north", "/new toy marathon")
    chat.do("north", "/cancel")

    chat.refused("north", "/new toy marathon", because="too-many-games")
    chat.do("north", "/new toy marathon", place=OTHER)
    chat.now += 25 * HOUR
    chat.do("north", "/new toy marathon")


def test_a_place_keeps_only_so_many_scenarios(monkeypatch):
    monkeypatch.setattr("bot.commands.scenarios.MAX_UPLOADS", 1)
    chat, another = Chat(place=GROUP), SKIRMISH.replace(b"Skirmish", b"Another")
    chat.do("north", "/new", file=SKIRMISH)
    chat.do("north", "/cancel")

    assert "/scenarios" in chat.refused("north", "/new", file=another, because="too-many-uploads")
    chat.do("north", "/new", file=another, place=OTHER)
