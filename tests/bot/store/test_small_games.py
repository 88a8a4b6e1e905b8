import zlib

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import func, select, update

from bot.store.records import EndedBy, Ending, Entry
from bot.store.schema import faults, games, log
from bot.store.snapshots import changes_from, restored
from core.engine.phrase import Phrase
from tests.bot.chat_table import Chat
from tests.bot.toy_game import play_turn

LONG = "unchanging " * 5000
documents = st.recursive(
    st.sampled_from([None, 0, 1.5, "", 'é"\0', LONG[:600], [], [1]]),
    lambda values: st.dictionaries(st.sampled_from(["a", "b", 'c"é']), values),
    max_leaves=8,
).map(msgspec.json.encode)


@given(documents, documents)
def test_any_snapshot_comes_back_byte_for_byte(baseline, snapshot):
    assert restored(baseline, changes_from(baseline, snapshot)) == snapshot
    assert restored(baseline, changes_from(b"", snapshot)) == snapshot


def test_what_does_not_change_is_left_out_however_large_and_deep():
    def state(turn):
        return msgspec.json.encode({"map": LONG, "campaign": {"battles": [LONG], "turn": turn}})

    assert len(changes_from(state(1), state(2))) < 100


def test_a_game_that_is_set_up_again_repeats_nothing_of_its_new_set_up(database_url):
    chat = Chat(database_url)
    chat.do("north", "/new m44 crossroads opponent=@north")
    first = chat.table().stored.snapshot

    def set_up_again(work):
        table = work.table(1)
        table.rechoose({**table.record.choices, "pace": "strict"}, Phrase("The pace is strict."))
        work.close()

    chat.service.transactions.run(set_up_again)
    again = chat.table().stored.snapshot
    chat.do("north", chat.do("north", "/options").data["options"][0])

    def read(tx):
        newest = select(log.c.number, log.c.checkpoint).order_by(log.c.number.desc())
        number, checkpoint = tx.connection.execute(newest).first()
        return tx.log.checkpoint(1, number), checkpoint, tx.connection.scalar(select(games.c.snapshot))

    before_the_action, checkpoint, snapshot = chat.database.run(read)
    assert first != again == before_the_action
    assert len(checkpoint) < 20 and b"tiles" in again and b"tiles" not in zlib.decompress(snapshot)
    chat.close()


def everything(tx):
    starts = tx.log.turn_starts(1)
    return {
        "whole": tx.log.whole(1),
        "after": [tx.log.after(1, number) for number in (0, 5, 99)],
        "turns": [tx.log.of_turn(1, turn) for turn in range(6)],
        "replay": {number: tx.log.checkpoint(1, number) for number in starts},
        "snapshot": tx.games.lock(1).snapshot,
    }


@pytest.fixture
def begun(database_url, toy):
    chat = Chat(database_url)
    chat.do("north", "/new toy marathon opponent=south")
    chat.do("north", "/choose ruby")
    chat.do("north", "/undo")
    for name in ("north", "south") * 2:
        play_turn(chat, name)
    yield chat
    chat.close()


def rows_in_the_log(chat):
    return chat.database.run(lambda tx: tx.connection.scalar(select(func.count()).select_from(log)))


def test_a_finished_game_reads_as_before_with_no_row_left_in_the_log(begun):
    def close(tx):
        game = tx.games.lock(1)
        game.record.ending = Ending(EndedBy.CLOSING)
        tx.games.save(game, begun.now)

    before = begun.database.run(everything)
    assert len(before["replay"]) == 4 and any(row.undone for row, _ in before["whole"])

    for _ in range(2):
        begun.database.run(close)
        assert begun.database.run(everything) == before and rows_in_the_log(begun) == 0


def test_an_entry_written_after_the_end_joins_the_archive(begun):
    begun.do("north", "/resign")
    before = begun.database.run(everything)
    number = begun.table().record.entries + 1

    begun.database.run(lambda tx: tx.log.add(1, number, 5, Entry(actions=["late"]), [], None))
    added = begun.database.run(everything)
    begun.database.run(lambda tx: tx.games.save(tx.games.lock(1), begun.now))

    assert added["whole"][:-1] == before["whole"] and added["whole"][-1][0].number == number
    assert begun.database.run(everything) == added and rows_in_the_log(begun) == 0


def test_a_fault_keeps_the_whole_snapshot_or_else_the_damaged_one(begun):
    def fault(tx):
        number = tx.faults.add(begun.now, "/end", "traceback", 1)
        return tx.connection.scalar(select(faults.c.snapshot).where(faults.c.id == number))

    assert begun.database.run(fault) == msgspec.json.encode(begun.table().game.state)
    begun.database.run(lambda tx: tx.connection.execute(update(games).values(snapshot=b"damaged")))
    assert begun.database.run(fault) == b"damaged"
