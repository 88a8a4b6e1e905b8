"""Stars at the table: one tap, questions, the computer's wait, and choices that are kept."""

from tests.bot.chat_table import Chat
from tests.core.m44.files.samples import hexagon, m44

RULES = "All hills are steep.\nThe hills north of the pass are impassable."
HILLS = [hexagon(name, terrain="hills") for name in ("B6", "H8")]


def opened(rules=RULES):
    chat = Chat()
    file = m44(*HILLS, starting="PLAYER1", text={"en": {"name": "Pass", "rules": rules}})
    chat.do("north", "/new m44 opponent=easy", file=file)
    chat.wait()
    return chat


def hills(chat):
    return [(tile.terrain, tile.impassable) for tile in chat.table().game.state.scenario.map.tiles]


def test_the_computer_waits_until_the_player_goes_on():
    chat = opened()
    assert (chat.table().record.actions, chat.game["waiting_for"]) == (0, [chat.person("north").name])
    (go_on,) = chat.do("north", "/options").data["options"]

    chat.do("north", go_on)
    chat.wait()

    assert chat.table().game.turn == 2


def test_with_no_stars_it_does_not_wait():
    assert opened("The church bell is haunted.").table().game.turn == 2


def test_one_tap_applies_the_stars_then_asks_and_the_choices_are_kept():
    chat = opened()

    (question,) = chat.do("north", "/special all on").messages
    assert "north of the pass" in question.text
    chat.press("north", question.buttons[0])
    assert hills(chat) == [("steep-hill", True), ("steep-hill", False)]

    chat.do("north", "/new pass opponent=easy replace=yes")
    chat.wait()

    assert (hills(chat), chat.table().game.turn) == ([("steep-hill", True), ("steep-hill", False)], 2)


def test_the_choices_outlast_a_second_upload_of_the_same_file_but_not_of_a_changed_one():
    def steep_after_uploading(*hexes):
        file = m44(*hexes, starting="PLAYER1", text={"en": {"name": "Pass", "rules": "All hills are steep."}})
        chat.do("north", "/new m44 opponent=easy replace=yes", file=file)
        return hills(chat)[0][0] == "steep-hill"

    chat = opened("All hills are steep.")
    chat.do("north", "/special all on")

    assert steep_after_uploading(*HILLS)
    assert not steep_after_uploading(HILLS[0])
