"""Backup, restore and moving to another database: all are one consistent copy of every table."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, delete, func, insert, select, text
from sqlalchemy.exc import SQLAlchemyError

from bot.store.database import Database, Unavailable, connect, database_url
from bot.store.migrate import revision_of
from bot.store.schema import games, metadata, places

_BATCH = 500


class NotEmpty(Exception):
    """The target already holds games or places."""


def back_up(location: str, file: Path) -> int:
    """Write a SQLite file, whichever the database, without holding up the bot. Gives the number of games."""
    if file.exists():
        raise Unavailable(f"{file} already exists. Choose another name.")
    unfinished = file.with_name(f"{file.name}.unfinished")
    try:
        # It holds every hand and key.
        unfinished.unlink(missing_ok=True)
        unfinished.touch(mode=0o600)
        count = copy(location, str(unfinished))
        unfinished.rename(file)
    except OSError as error:
        raise Unavailable(f"Cannot write {file}: {error.strerror}.") from None
    finally:
        unfinished.unlink(missing_ok=True)
    return count


def copy(source: str, target: str, *, replace: bool = False) -> int:
    """All or nothing. The source is left as it is, even if an older release wrote it."""
    try:
        with (
            _frozen(source) as reading,
            closing(Database.open(target)) as database,
            database.engine.begin() as writing,
        ):
            return _copy_rows(reading, writing, replace)
    except (SQLAlchemyError, sqlite3.Error) as error:
        raise Unavailable(
            f"The copy failed, and nothing was changed: {getattr(error, 'orig', error)}"
        ) from None


def _copy_rows(reading: Connection, writing: Connection, replace: bool) -> int:
    if not replace and writing.scalar(select(places.c.id).limit(1)) is not None:
        raise NotEmpty
    for table in reversed(metadata.sorted_tables):
        writing.execute(delete(table))
    for table in metadata.sorted_tables:
        for rows in (
            reading.execute(select(table).execution_options(yield_per=_BATCH)).mappings().partitions()
        ):
            writing.execute(insert(table), [dict(row) for row in rows])
        if writing.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
            last = writing.scalar(select(func.max(serial))) or 0
            writing.execute(
                text("SELECT setval(pg_get_serial_sequence(:table, :column), :next, false)"),
                {"table": table.name, "column": serial.name, "next": last + 1},
            )
    return writing.execute(select(func.count()).select_from(games)).scalar_one()


@contextmanager
def _frozen(location: str) -> Iterator[Connection]:
    """The database as it is at one moment, in this release's tables."""
    url = database_url(location)
    with TemporaryDirectory() as scratch:
        if url.get_backend_name() == "sqlite":
            location = _snapshot(Path(url.database or ""), Path(scratch) / "copy.db")
        _require_ours(location, str(url))
        with closing(Database.open(location)) as database, database.engine.connect() as connection:
            if connection.dialect.name == "postgresql":
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection


def _snapshot(file: Path, to: Path) -> str:
    if not file.is_file():
        raise Unavailable(f"There is no database at {file}.")
    with closing(sqlite3.connect(file)) as driver:
        driver.execute("VACUUM INTO ?", (str(to),))
    return str(to)


def _require_ours(location: str, name: str) -> None:
    engine = connect(location)
    try:
        with engine.connect() as connection:
            if revision_of(connection) is None:
                raise Unavailable(f"{name} is not a Fieldpost database.")
    finally:
        engine.dispose()
