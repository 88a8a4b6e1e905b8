"""Backup, restore and moving to another database: each is a copy of one moment, and changes no source."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Engine, MetaData, Table, delete, func, insert, select, text
from sqlalchemy.exc import SQLAlchemyError

from bot.store.backup_file import snapshot, whole_or_absent
from bot.store.database import Database, Transaction, Unavailable, connect, database_url
from bot.store.migrate import NewerDatabase, known_revisions, migrate, revision_of
from bot.store.schema import games, metadata, places

_BATCH = 500


class NotEmpty(Exception):
    """The target already holds games or places."""


class UnusableTarget(Unavailable):
    """It cannot be reached, is damaged, or was written by a newer release."""


def back_up(location: str, file: Path) -> int:
    """Write a SQLite file, whichever the database, without holding up the bot. Gives the number of games."""
    try:
        if file.exists():
            raise Unavailable(f"{file} already exists. Choose another name.")
        with _all_or_nothing(), whole_or_absent(file) as unfinished:
            return _save(location, unfinished)
    except OSError as error:
        raise Unavailable(f"Cannot write {file}: {error.strerror}.") from None


def copy(
    source: str, target: str, *, replace: bool = False, amend: Callable[[Transaction], None] | None = None
) -> int:
    """The source may be an older release's: a scratch copy is what gets migrated, and amended."""
    with _all_or_nothing(), TemporaryDirectory() as scratch:
        _save(source, file := Path(scratch) / "source.db")
        with (
            closing(_open_scratch(file, amend)) as original,
            closing(_open_target(target)) as database,
            original.engine.connect() as reading,
            database.engine.begin() as writing,
        ):
            if not replace and writing.scalar(select(places.c.id).limit(1)) is not None:
                raise NotEmpty
            for table in reversed(metadata.sorted_tables):
                writing.execute(delete(table))
            _copy_rows(reading, writing, metadata.sorted_tables)
            if writing.dialect.name == "postgresql":
                _resume_numbering(writing)
            return writing.execute(select(func.count()).select_from(games)).scalar_one()


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    try:
        yield
    except (SQLAlchemyError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        raise Unavailable(f"The copy failed, and nothing was changed: {cause}") from None
    except NewerDatabase as error:
        raise Unavailable(str(error)) from None


def _open_scratch(file: Path, amend: Callable[[Transaction], None] | None) -> Database:
    """Migrated first, so that a refusal does not name a file that the operator has never heard of."""
    with _engine(file) as engine:
        migrate(engine)
    database = Database.open(file)
    if amend:
        database.run(amend)
    return database


def _open_target(location: str) -> Database:
    try:
        return Database.open(location)
    except Unavailable as error:
        raise UnusableTarget(str(error)) from None


def _save(location: str, to: Path) -> int:
    """In the tables of whichever release wrote it, so that this release can open the copy again."""
    url = database_url(location)
    if url.get_backend_name() == "postgresql":
        _save_postgres(location, to)
    elif (file := Path(url.database or "")).is_file():
        snapshot(file, to)
    else:
        raise Unavailable(f"There is no database at {file}.")
    with closing(sqlite3.connect(to)) as driver:
        if not driver.execute("SELECT 1 FROM sqlite_master WHERE name = 'games'").fetchone():
            raise Unavailable(f"{url} is not a Fieldpost database.")
        # A file in WAL mode cannot be read from a read-only disk.
        driver.execute("PRAGMA journal_mode=DELETE")
        count: int = driver.execute("SELECT count(*) FROM games").fetchone()[0]
    return count


def _save_postgres(location: str, to: Path) -> None:
    with _engine(location) as server, _engine(to) as file, server.connect() as reading:
        reading.execution_options(isolation_level="REPEATABLE READ")
        if (revision := revision_of(reading)) is None:
            return
        if revision not in known_revisions():
            raise NewerDatabase(revision)
        migrate(file, revision)
        with file.begin() as writing:
            (of_that_release := MetaData()).reflect(writing, only=lambda name, _: name != "alembic_version")
            _copy_rows(reading, writing, of_that_release.sorted_tables)


@contextmanager
def _engine(location: str | Path) -> Iterator[Engine]:
    engine = connect(location)
    try:
        yield engine
    finally:
        engine.dispose()


def _copy_rows(reading: Connection, writing: Connection, tables: Sequence[Table]) -> None:
    for table in tables:
        rows = reading.execute(select(table).execution_options(yield_per=_BATCH)).mappings()
        for batch in rows.partitions():
            writing.execute(insert(table), [dict(row) for row in batch])


def _resume_numbering(writing: Connection) -> None:
    """PostgreSQL's sequences take no notice of rows that bring their own ids."""
    for table in metadata.sorted_tables:
        if (serial := table.autoincrement_column) is not None:
            last = writing.scalar(select(func.max(serial))) or 0
            writing.execute(
                text("SELECT setval(pg_get_serial_sequence(:table, :column), :next, false)"),
                {"table": table.name, "column": serial.name, "next": last + 1},
            )
