"""After an upgrade, players see what the release showed them. freeze_endings.py asked the release itself."""

import re
import subprocess
import sys
from collections import Counter
from contextlib import closing
from functools import partial

import msgspec
import pytest
from sqlalchemy import MetaData, func, insert, select

from bot.chat import TERMINAL, Place
from bot.narration.language import Say
from bot.store.copying import back_up, copy
from bot.store.database import connect
from bot.store.migrate import migrate
from bot.store.schema import games, log
from bot.tables.series_lines import series_line
from core.cards.verify import verify
from renderers.replay import ReplaySheet
from tests.bot.chat_table import Chat
from tests.upgrades.shown import names_and_numbers
from tests.upgrades.test_frozen import play_to_the_end
from tests.upgrades.thawing import (
    ENDINGS,
    FROZEN,
    as_released,
    assert_shows_what_the_release_did,
    thawed,
    unpacked,
)

# Dies once the logs of two finished games are gone, with SQLite made to write its changes out as it goes.
KILLED_HALFWAY = """
import os, sys
from sqlalchemy import event
from bot.store.database import connect
from bot.store.migrate import migrate

engine, deleted = connect(sys.argv[1]), []
if engine.dialect.name == "sqlite":
    event.listen(engine, "connect", lambda driver, _: driver.execute("PRAGMA cache_size=1"))

@event.listens_for(engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if statement.startswith("DELETE FROM log"):
        deleted.append(statement)
    if len(deleted) == 2:
        os._exit(9)

migrate(engine)
"""


@pytest.fixture
def endings(tmp_path, database_url):
    with closing(thawed(ENDINGS, tmp_path, database_url)) as chat:
        yield chat


def visit(chat, file=ENDINGS):
    """Go to each place, and give what the release showed there."""
    for name, facts in as_released(file)["places"].items():
        chat.place = Place(TERMINAL, name)
        yield facts


def every_row(engine):
    with engine.connect() as connection:
        (tables := MetaData()).reflect(connection)
        return {
            table: [row._asdict() for row in connection.execute(select(table).order_by(*table.primary_key))]
            for table in tables.sorted_tables
        }


def by_name(rows):
    return {table.name: each for table, each in rows.items()}


@pytest.fixture
def released(tmp_path, database_url):
    """An engine on a database that is as release 0.1.0 left it."""
    source, engine = connect(unpacked(ENDINGS, tmp_path)), connect(database_url)
    migrate(engine, "0002")
    with engine.begin() as connection:
        for table, rows in every_row(source).items():
            if rows and table.name != "alembic_version":
                connection.execute(insert(table), rows)
    source.dispose()
    yield engine
    engine.dispose()


@pytest.mark.parametrize("file", [FROZEN / "0.1.0.db.xz", ENDINGS], ids=lambda file: file.name)
def test_every_game_shows_the_same_and_its_old_buttons_work(file, tmp_path, database_url):
    chat = thawed(file, tmp_path, database_url)
    assert_shows_what_the_release_did(chat, file)

    moves = 0
    for move in (facts["move"] for facts in visit(chat, file) if "move" in facts):
        before = chat.table()
        for token in move["tokens"]:
            chat.do(move["name"], token, pressed=True)
        rows = chat.database.run(lambda tx, before=before: tx.log.after(before.id, before.record.entries))
        assert rows[0].entry.actions == move["actions"]
        moves += 1
    assert moves
    chat.close()


def test_finished_games_are_archived_and_still_replay_export_and_verify(endings):
    left = select(func.count()).select_from(log.join(games)).where(games.c.over)
    assert endings.database.run(lambda tx: tx.connection.scalar(left)) == 0

    expected, finished = as_released(ENDINGS)["games"], 0
    for _ in visit(endings):
        table = endings.table()
        if not (table.over and table.started):
            continue
        name, facts = table.seating.humans()[0].name, expected[str(table.id)]
        endings.do(name, "/log 1")
        endings.do(name, "/replay")
        replay = msgspec.json.decode(endings.public[-1].picture.sheet, type=ReplaySheet)
        assert len(replay.frames) == len(facts["replay"]) + 1
        endings.do(name, "/export")
        assert verify(endings.public[-1].file.data).count == sum(len(entry[-1]) for entry in facts["export"])
        finished += 1
    assert finished == 5


def test_the_statistics_are_the_sum_of_what_each_table_showed(endings):
    """The release counted for each table, and showed a linked table the games of another."""
    places = as_released(ENDINGS)["places"]
    shown = [facts["stats"]["north"] for name, facts in places.items() if name != "linked"]
    expected = Counter()
    for player in (player for each in shown for player in each["players"]):
        expected.update({(player["name"], outcome): player[outcome] for outcome in ("won", "lost", "drawn")})

    reply = endings.do("north", "/stats")

    assert {
        (name, key): each[key]
        for each in reply.data["players"]
        for name, key in expected
        if name == each["name"]
    } == expected
    assert len(reply.data["players"]) == len({name for name, _ in expected})
    games = re.findall(r": (\d+) game", reply.messages[0].text)
    assert sum(map(int, games)) == sum(sum(each["games"]) for each in shown)


def test_a_chat_that_was_linked_keeps_its_game_after_it_has_opened_another(endings):
    linked = Place(TERMINAL, "linked")
    button = next(each for each in endings.do("east", "/more", place=linked).messages[0].buttons)
    endings.do("east", "/new m44 crossroads", place=linked)

    assert endings.press("east", button, place=linked).ok


def test_a_finished_match_and_one_in_its_second_game_are_scored(endings):
    for place in ("match", "half-match"):
        endings.place = Place(TERMINAL, place)
        if place == "half-match":
            endings.do("north", "/resign")
        endings.wait()
        game_id = endings.table().id
        line = endings.service.transactions.run(lambda work, n=game_id: series_line(work.table(n), Say()))
        released = as_released(ENDINGS)["places"][place]["match"]
        # M-SET-6: the release gave north, who won 3 to 0, the match for resigning its second game.
        assert names_and_numbers(line) == (["3", "south"] if place == "half-match" else released) != []


def test_the_buttons_of_the_last_public_messages_work(endings):
    for place, name, token, accepted in as_released(ENDINGS)["posted"]:
        reply = endings.send(name, token, pressed=True, place=Place(TERMINAL, place))
        # The release refused these too, once the linked chat had gone on to the rematch.
        mended = place == "linked" and token.endswith(("/more", "/replay"))
        assert reply.ok == (accepted or mended), token


def test_a_game_begun_before_the_upgrade_goes_back_to_an_old_checkpoint_and_on_to_its_end(endings):
    endings.place = Place(TERMINAL, "half-match")
    table = endings.table()
    endings.do("south", "/undo turn")
    endings.do("north", "/agree yes")
    position = table.presenter.summary(endings.table().game.view(None))
    assert position in as_released(ENDINGS)["games"][str(table.id)]["replay"]
    assert endings.table().stored.snapshot != table.stored.snapshot

    endings.service.transactions.run(partial(play_to_the_end, table.id))
    endings.do("north", "/export")
    assert verify(endings.public[-1].file.data).count == endings.table().stored.counter


def test_a_migration_that_is_killed_halfway_loses_nothing(released, database_url):
    before = by_name(every_row(released))
    released.dispose()

    killed = subprocess.run([sys.executable, "-c", KILLED_HALFWAY, database_url], timeout=120, check=False)

    assert killed.returncode == 9
    assert by_name(every_row(released)) == before
    with closing(Chat(database_url)) as chat:
        assert_shows_what_the_release_did(chat, ENDINGS)


def test_backups_from_before_and_after_the_upgrade_are_restored(released, database_url, tmp_path):
    back_up(database_url, tmp_path / "before.db")
    migrate(released)
    back_up(database_url, tmp_path / "after.db")

    for backup in ("before.db", "after.db"):
        copy(str(tmp_path / backup), database_url, replace=True)
        with closing(Chat(database_url)) as chat:
            assert_shows_what_the_release_did(chat, ENDINGS)
