import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from bot.chat import Place, Request
from bot.store.schema import faults
from bot.throttle import COMMANDS_A_MINUTE, FILES_A_MINUTE, Throttle
from tests.bot.chat_table import Chat, tells
from tests.bot.toy_game import play_turn

pytestmark = pytest.mark.usefixtures("toy")


@pytest.fixture
def chat(database_url):
    chat = Chat(database_url)
    chat.do("north", "/new toy marathon opponent=south")
    yield chat
    chat.close()


def test_a_game_goes_on_after_a_restart_in_mid_turn(chat):
    chat.do("north", "/choose ruby")
    chat.do("north", "/move A 2")
    chat.restart()
    chat.do("north", "/undo")
    chat.do("north", "/end")
    assert (chat.game["turn"], chat.game["pawns"]) == (2, {})


def test_a_repeated_delivery_does_nothing_twice(chat):
    for command in ("/choose ruby", "/move A 1", "/move A 2"):
        chat.do("north", command)
    for _ in range(2):
        chat.do("north", "/undo", id="update-7")
    assert chat.game["pawns"] == {"A": 1}

    chat.now += 7 * 24 * 3600  # TG-16: ids come round again
    chat.do("north", "/undo", id="update-7")
    assert chat.game["pawns"] == {}


def test_fifty_simultaneous_presses_of_one_button_apply_once(chat):
    chat.do("north", "/turn")
    token, north = chat.button("north", "ruby").token, chat.person("north")
    # From two places, so that the lock on the place cannot be what saves it.
    places = [chat.place, Place("terminal", "north", private=True)] * 25
    requests = [
        Request(person=north, place=p, text=token, pressed=True, id=str(n)) for n, p in enumerate(places)
    ]

    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(chat.service.handle, requests))

    assert sum(reply.ok for reply in replies) == 1
    assert all(reply.refusal == "stale-button" for reply in replies if not reply.ok)
    assert chat.table().record.actions == 1


def test_a_fault_in_the_rules_is_rolled_back_and_kept_without_logging_the_hand(chat, caplog):
    chat.faults_expected = True
    chat.do("north", "/choose ruby")
    before = chat.table().stored.snapshot

    with caplog.at_level(logging.ERROR):
        assert tells(chat.refused("north", "/move A 13", because="fault"), 1)

    assert "ZeroDivisionError" in caplog.text and "ruby" not in caplog.text
    fault = chat.database.run(lambda tx: tx.connection.execute(select(faults)).one())
    assert "/move A 13" in fault.command and fault.snapshot == before == chat.table().stored.snapshot
    chat.do("north", "/end")


def test_text_that_no_database_accepts_is_only_a_bad_command(chat):
    chat.refused("north", "/choose a\x00b\ud800'; DROP TABLE games", because="TOY-1")
    chat.refused("north", "/choose " + "x" * 5000, because="line-too-long")


def test_the_computer_plays_after_a_restart_and_its_turn_joins_one_table(database_url):
    chat = Chat(database_url)
    chat.do("north", "/new toy marathon opponent=computer")
    posted = len(chat.public)
    play_turn(chat, "north")
    chat.restart()
    chat.wait()

    (table,) = chat.public[posted:]
    assert "red rolled 1\nblue rolled 1" in table.text and [p.name for p in table.mentions] == ["north"]
    chat.close()


def test_a_group_that_gets_a_new_id_keeps_its_game(database_url):  # TG-10
    old, new = Place("telegram", "-5", community="-5"), Place("telegram", "-1005", community="-1005")
    chat = Chat(database_url, place=old)
    chat.do("north", "/new toy marathon opponent=north")
    chat.do("south", "/help", place=new)
    chat.database.run(lambda tx: tx.places.move("telegram", "-5", "-1005"))
    play_turn(chat, "north", place=new)
    assert chat.sent[-1].place == new
    chat.close()


def test_a_full_disk_refuses_cleanly_and_damages_nothing():
    chat = Chat()
    chat.do("north", "/new toy marathon opponent=south")
    chat.do("north", "/choose ruby")
    with chat.database.engine.connect() as connection:
        connection.connection.execute(
            "PRAGMA max_page_count=1"
        )  # SQLite then allows no page beyond those in use

    square = 0
    while (reply := chat.send("north", f"/move A {square % 2 + 1}")).ok:
        square += 1
        assert square < 500

    assert reply.refusal == "no-storage"
    chat.restart()
    assert chat.table().record.actions == square + 1
    chat.do("north", "/end")


def test_the_throttle_says_when_to_try_again_and_spares_others():
    throttle = Throttle()
    assert not any(throttle.seconds_to_wait("north", 615) for _ in range(COMMANDS_A_MINUTE))
    assert throttle.seconds_to_wait("north", 615) == 45
    assert throttle.seconds_to_wait("south", 615) == throttle.seconds_to_wait("north", 660) == 0


def test_a_flood_of_files_is_throttled_sooner():
    chat, group = Chat(), Place("telegram", "-5")

    for number in range(FILES_A_MINUTE):
        chat.do("north", f"/deck add deck{number}", file="Ace\nKing", place=group)

    chat.refused("north", "/deck add another", file="Ace", place=group, because="too-fast")
