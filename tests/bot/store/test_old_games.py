"""Removing finished games, and forgetting a person in short transactions."""

import pytest
from sqlalchemy import event, select

from bot.chat import Place
from bot.operations.old_games import remove_old_games
from bot.store.schema import archives, games, players, results
from tests.bot.chat_table import HOUR, Chat
from tests.bot.toy_game import play_turn

DAY = 24 * HOUR
ELSEWHERE = Place("terminal", "elsewhere")


@pytest.fixture
def chat(toy, database_url):
    chat = Chat(database_url)
    yield chat
    chat.close()


def column(chat, column):
    return chat.database.run(lambda tx: sorted(set(tx.connection.scalars(select(column))), key=str))


def begin(chat, **where):
    chat.do("north", "/new toy marathon", **where)
    chat.do("south", "/join", **where)
    play_turn(chat, "north", **where)


def finish(chat, **where):
    chat.do("south", "/resign", **where)
    chat.wait()


async def removed(chat):
    return await remove_old_games(chat.service.transactions, 30)


async def test_old_finished_games_go_and_their_results_stay(chat):
    for _ in range(4):
        begin(chat)
        finish(chat)
    keys = column(chat, games.c.key)
    begin(chat, place=Place("terminal", "running"))
    chat.now += 29 * DAY
    for _ in range(2):
        begin(chat, place=ELSEWHERE)
        finish(chat, place=ELSEWHERE)
    assert await removed(chat) == 0

    chat.now += 2 * DAY

    assert await removed(chat) == 4
    assert column(chat, games.c.id) == column(chat, players.c.game_id) == [5, 6, 7]
    assert column(chat, archives.c.game_id) == [6, 7]
    assert column(chat, results.c.game_id) == [1, 2, 3, 4, 6, 7]
    chat.refused("north", "/log", because="no-game")
    begin(chat)
    assert chat.table().id == 8 and chat.table().stored.key not in keys


async def test_the_newest_game_stays_so_that_no_id_is_given_twice(chat):
    begin(chat)
    finish(chat)
    chat.now += 31 * DAY

    assert await removed(chat) == 0


async def test_a_series_keeps_its_games_until_it_is_over(chat):
    begin(chat)
    finish(chat)
    chat.do("north", "/rematch")
    chat.do("west", "/new toy marathon", place=ELSEWHERE)
    chat.now += 31 * DAY
    assert await removed(chat) == 0

    finish(chat)
    chat.now += 31 * DAY

    assert await removed(chat) == 2
    chat.do("north", "/forget yes")
    assert column(chat, results.c.name) == ["", "south", "west"]


def test_forgetting_saves_few_games_in_each_transaction(chat):
    for _ in range(5):
        begin(chat)
        finish(chat)
    chat.do("north", "/draw poker")
    chat.do("north", "/draw poker", place=ELSEWHERE)
    saved = [0]
    event.listen(chat.database.engine, "commit", lambda _: saved.append(0))

    @event.listens_for(chat.database.engine, "before_cursor_execute")
    def count(connection, cursor, statement, *_):
        saved[-1] += statement.startswith(("UPDATE games", "UPDATE decks"))

    chat.do("north", "/forget yes", id="once")

    assert (sum(saved), max(saved)) == (7, 2)
    assert column(chat, players.c.person) == ["terminal:south"]
    assert not any(b"north" in record for record in column(chat, games.c.record))
