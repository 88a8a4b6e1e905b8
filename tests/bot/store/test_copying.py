import sqlite3
import stat
from contextlib import closing

import pytest
from sqlalchemy import text
from typer.testing import CliRunner

from bot.cli.main import app
from bot.store.database import connect
from bot.store.migrate import migrate, revision_of
from tests.bot.chat_table import Chat
from tests.bot.toy_game import play_turn


def fieldpost(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch, toy):
    monkeypatch.chdir(tmp_path)


def begun(url=None):
    chat = Chat(url)
    chat.do("north", "/new toy marathon opponent=south")
    play_turn(chat, "north")
    chat.do("south", "/choose navy")
    return chat


def test_a_backup_of_a_running_bot_brings_back_that_moment(database_url, tmp_path):
    chat = begun(database_url)
    assert fieldpost("backup", "saved.db", "--db", database_url).exit_code == 0
    assert stat.S_IMODE((tmp_path / "saved.db").stat().st_mode) == 0o600
    chat.do("south", "/end")

    assert "--replace" in fieldpost("restore", "saved.db", "--db", database_url).output
    assert chat.game["turn"] == 3
    assert fieldpost("restore", "saved.db", "--db", database_url, "--replace").exit_code == 0

    chat.do("south", "/undo")
    assert chat.game["turn"] == 2
    (earlier,) = tmp_path.glob("fieldpost-before-restore-*.db")
    assert Chat(earlier).game["turn"] == 3
    chat.close()


def test_games_go_on_in_postgresql_and_new_ones_get_fresh_ids(postgres_url):
    assert fieldpost("copy-db", begun().url, postgres_url).exit_code == 0

    chat = Chat(postgres_url)
    chat.do("south", "/end")
    chat.do("north", "/resign")
    chat.do("north", "/rematch")
    assert chat.table().id == 2
    assert "not empty" in fieldpost("copy-db", begun().url, postgres_url).output
    chat.close()


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no database at"), (b"", "not a Fieldpost"), (b"text " * 99, "not a database")],
)
def test_a_bad_backup_is_refused_and_replaces_nothing(tmp_path, content, cause):
    chat = begun()
    if content is not None:
        (tmp_path / "bad.db").write_bytes(content)
    result = fieldpost("restore", "bad.db", "--db", chat.url, "--replace")
    assert result.exit_code == 1 and cause in result.output
    assert chat.game["turn"] == 2


def test_a_backup_overwrites_nothing(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "already exists" in fieldpost("backup", "notes.txt", "--db", begun().url).output
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_backup_before_an_upgrade_migrates_nothing_and_suits_the_older_release(database_url):
    engine = connect(database_url)
    migrate(engine, "0001")
    with engine.begin() as connection:
        connection.execute(text("INSERT INTO people (key, record) VALUES ('north', :r)"), {"r": b"{}"})

    assert fieldpost("backup", "saved.db", "--db", database_url).exit_code == 0
    assert fieldpost("copy-db", database_url, "copy.db").exit_code == 0

    with engine.connect() as connection:
        assert revision_of(connection) == "0001"
    engine.dispose()
    with closing(sqlite3.connect("saved.db")) as saved:
        assert saved.execute("SELECT * FROM alembic_version, people").fetchall() == [
            ("0001", "north", None, b"{}")
        ]
        assert saved.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_after_a_newer_release_a_backup_is_restored_into_a_new_database():
    chat = begun()
    fieldpost("backup", "saved.db", "--db", chat.url)
    chat.database.run(lambda tx: tx.connection.execute(text("UPDATE alembic_version SET version_num = '9'")))

    assert "Name a new database" in fieldpost("restore", "saved.db", "--db", chat.url, "--replace").output
    assert fieldpost("restore", "saved.db", "--db", "new.db").exit_code == 0
    assert Chat("new.db").game["turn"] == 2


def test_every_program_makes_a_new_database_for_its_own_user_alone(tmp_path):
    assert fieldpost("play", "--json", "--db", "played.db").exit_code == 0
    assert fieldpost("restore", "played.db", "--db", "restored.db").exit_code == 0
    assert fieldpost("copy-db", "played.db", "sqlite:///copied.db").exit_code == 0

    assert [stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("*.db")] == [0o600] * 3


def test_a_backup_from_a_newer_release_is_refused_without_naming_the_scratch_copy(tmp_path):
    begun("newer.db").close()
    with closing(sqlite3.connect("newer.db")) as driver, driver:
        driver.execute("UPDATE alembic_version SET version_num = '9999'")

    output = fieldpost("restore", "newer.db", "--db", "target.db").output

    assert output.startswith("This database was written by a newer release")
    assert not (tmp_path / "target.db").exists()
