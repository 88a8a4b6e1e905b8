"""Where SQLite and PostgreSQL differ, the bot behaves alike on both."""

from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import func, select

from bot.chat import Person, Place, Request
from bot.store.database import Database
from bot.store.schema import updates
from tests.bot.chat_table import Chat


def test_writers_that_first_read_wait_for_each_other(database_url):  # DB-3, DB-4
    database = Database.open(database_url)

    def read_then_write(number):
        database.run(lambda tx: tx.updates.seen(str(number), 0) or tx.updates.remember(str(number), 0))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(read_then_write, range(80)))

    assert database.run(lambda tx: tx.connection.scalar(select(func.count()).select_from(updates))) == 80
    database.close()


def test_the_largest_ids_and_a_nul_in_any_name_are_stored(database_url, toy):  # DB-6, DB-7
    chat = Chat(database_url)
    place = Place("telegram", str(-(2**63)), topic=str(2**64), community="-1", title="war\0room")
    person = Person("telegram", str(2**64), "no\0rth", handle="north")

    for text in ("/new toy marathon opponent=computer", "/choose ruby", "/deck add a\0b", "/seat give @a\0b"):
        chat.service.handle(Request(person=person, place=place, text=text, id=str(2**64 + len(text))))

    chat.place = place
    chat.do("south", "/status")
    assert chat.table().record.actions == 1
    assert "x y" in chat.refused("south", "/draw x\0y")
    chat.close()
