"""`/log` files each event under the turn in which it happened."""

import pytest
from sqlalchemy import select

from bot.store.schema import log
from tests.bot.chat_table import Chat, tells
from tests.bot.toy_game import play_turn


@pytest.mark.wording
def test_a_turn_of_fields_of_fire_begins_on_its_own_page():  # F-3.1: the last order of a turn runs on into it
    chat = Chat()
    chat.do("north", "/new fof first-steps")
    chat.do("north", "/start_game")
    while chat.game["turn"] < 2:
        options = chat.do("north", "/options").data["options"]
        chat.do("north", "/end" if "/end" in options else options[0])

    first, second = (chat.do("north", f"/log {turn}").messages[0].text for turn in (1, 2))

    assert "Turn 1 begins" in first and "Turn 2 begins" not in first
    assert second.startswith("Turn 2 begins") and "CO gets" in second


def test_the_newest_page_is_the_last_turn_in_which_someone_acted():
    chat = Chat()
    chat.do("north", "/new m44 crossroads opponent=south")
    mover = chat.game["waiting_for"][0]
    while chat.game["turn"] < 2:
        options = chat.do(mover, "/options").data["options"]
        chat.do(mover, "/end" if "/end" in options else options[0])

    page = chat.do("east", "/log").messages[0]

    assert tells(page.title, 1) and [key.command for key in page.navigation] == ["/log 2"]


def test_an_old_turn_keeps_only_the_checkpoint_that_opens_it(toy, database_url):
    chat = Chat(database_url)
    chat.do("north", "/new toy marathon opponent=south")
    for name in ("north", "south") * 2:
        play_turn(chat, name)

    def kept(turn):
        query = select(log.c.checkpoint.is_not(None)).where(log.c.turn == turn).order_by(log.c.number)
        return chat.database.run(lambda tx: list(tx.connection.scalars(query)))

    assert kept(2) == [True] + [False] * (len(kept(2)) - 1) and len(kept(2)) > 1
    assert all(kept(3))  # the turn before last, to which players can still agree to go back
    chat.close()
