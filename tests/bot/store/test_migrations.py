import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from bot.store.database import Database, Unavailable, connect
from bot.store.database import database_url as parsed_url
from bot.store.migrate import _migrate_sqlite, _upgrade, known_revisions, migrate, revision_of
from bot.store.schema import metadata


def test_the_migrations_make_exactly_the_models(database_url):
    database = Database.open(database_url)
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert revision_of(connection) == known_revisions()[-1]
    database.close()


def test_a_database_from_a_newer_release_is_refused(database_url):
    database = Database.open(database_url)
    database.run(lambda tx: tx.connection.execute(text("UPDATE alembic_version SET version_num = '9999'")))
    database.close()
    with pytest.raises(Unavailable, match="newer release"):
        Database.open(database_url)


def test_sqlite_is_backed_up_before_it_is_migrated_even_if_another_process_is_quicker(tmp_path, monkeypatch):
    old = connect(tmp_path / "old.db")
    migrate(old, "0001")
    old.dispose()

    def overtaken(*arguments):
        monkeypatch.undo()
        Database.open(tmp_path / "old.db").close()
        _migrate_sqlite(*arguments)

    monkeypatch.setattr("bot.store.migrate._migrate_sqlite", overtaken)
    Database.open(tmp_path / "old.db").close()

    (saved,) = tmp_path.glob("old.db.before*")
    assert saved.name.endswith("upgrade-from-0001") and stat.S_IMODE(saved.stat().st_mode) == 0o600
    backup = sqlite3.connect(saved)
    assert backup.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]
    backup.close()


def test_sqlite_is_set_up_to_keep_every_commit(tmp_path):  # DB-1, DB-2, DB-5
    database = Database.open(tmp_path / "new.db")
    pragmas = ("journal_mode", "foreign_keys", "synchronous")
    settings = database.run(lambda tx: [tx.connection.scalar(text(f"PRAGMA {name}")) for name in pragmas])
    assert settings == ["wal", 1, 2]
    database.close()


@pytest.mark.parametrize(
    ("location", "cause"),
    [
        ("missing/folder.db", "unable to open"),
        ("junk.db", "not a database"),
        ("mysql://x/y", "must be"),
        ("postgresql://north:p@ss@127.0.0.1/games", "as %40"),
    ],
)
def test_a_database_that_cannot_be_used_says_why(tmp_path, monkeypatch, location, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "junk.db").write_text("not a database at all, though long enough to look like one" * 9)
    with pytest.raises(Unavailable, match=cause):
        Database.open(location)


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ("sqlite+aiosqlite:///~/games.db", "sqlite:////home/north/games.db"),
        ("postgres://127.0.0.1/games", "postgresql+psycopg://127.0.0.1/games"),
        ("postgresql+asyncpg://127.0.0.1/games", "postgresql+psycopg://127.0.0.1/games"),
    ],
)
def test_a_url_written_for_another_driver_gets_ours(monkeypatch, given, used):  # DB-8
    monkeypatch.setenv("HOME", "/home/north")
    assert str(parsed_url(given)) == used


def test_a_migration_runs_without_foreign_keys_and_is_undone_if_it_breaks_one(tmp_path, monkeypatch):  # DB-5
    def careless(connection, target):
        _upgrade(connection, target)
        connection.execute(text("INSERT INTO players VALUES ('north', 7)"))

    engine = connect(tmp_path / "old.db")
    migrate(engine, "0001")
    monkeypatch.setattr("bot.store.migrate._upgrade", careless)

    with pytest.raises(RuntimeError, match="break references"):
        migrate(engine)

    with engine.connect() as connection:
        assert revision_of(connection) == "0001" and not inspect(connection).has_table("decks")
    engine.dispose()


def test_processes_that_start_together_on_an_empty_database_migrate_in_turn(database_url):
    with ThreadPoolExecutor(4) as pool:
        databases = list(pool.map(Database.open, [database_url] * 4))

    for database in databases:
        assert database.run(lambda tx: revision_of(tx.connection)) == known_revisions()[-1]
        database.close()
