"""Examining the database without creating, migrating or changing it."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, text
from sqlalchemy.exc import SQLAlchemyError

from bot.findings import Finding, note, ok, problem
from bot.store.database import Unavailable, connect, database_url, require_recent_sqlite
from bot.store.health import read_health
from bot.store.migrate import NewerDatabase, known_revisions, revision_of

_MEGABYTE = 1_000_000
_LEAST_FREE = 100 * _MEGABYTE
_LATE_SECONDS = 300
_RESTORE = "If it is the right file, run `fieldpost restore BACKUP --db NEW`, and set DATABASE_URL to NEW."
_MAY_WRITE = text(
    "SELECT has_schema_privilege(current_schema(), 'CREATE') "
    "AND current_setting('transaction_read_only') = 'off'"
)


def examine(location: str) -> Iterator[Finding]:
    try:
        url = database_url(location)
        if url.get_backend_name() == "sqlite":
            yield from _sqlite(Path(url.database or "").absolute())
        else:
            yield from _opened(location, f"PostgreSQL at {url.set(query={})}")
    except Unavailable as error:
        yield problem(str(error), "See to that, or correct DATABASE_URL as .env.example shows.")
    except (SQLAlchemyError, sqlite3.Error) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        yield problem(
            f"The database cannot be used: {cause}",
            "Check DATABASE_URL, and that the server runs and has that database and user.",
        )


def _sqlite(file: Path) -> Iterator[Finding]:
    require_recent_sqlite()
    if not os.path.isdir(file.parent):
        yield problem(f"There is no folder {file.parent}.", "Create it, or change DATABASE_URL.")
        return
    exists = os.path.exists(file)
    if not os.access(file.parent, os.W_OK | os.X_OK) or (exists and not os.access(file, os.W_OK)):
        yield problem(f"{file} cannot be written.", "Give the file and its folder to the bot's user.")
        return
    if (free := shutil.disk_usage(file.parent).free) < _LEAST_FREE:
        yield problem(f"Only {free // _MEGABYTE} MB are free in {file.parent}.", "Make room on that disk.")
    if not exists:
        yield ok(f"{file} will be made at the first start.")
    elif damage := _damage(file):
        yield problem(f"{file} is damaged, or is not a database: {damage}", _RESTORE)
    else:
        yield from _opened(str(file), f"SQLite at {file}")


def _damage(file: Path) -> str:
    """On a plain connection, which does not hold up a running bot."""
    try:
        with closing(sqlite3.connect(file)) as driver:
            verdict: str = driver.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.Error as error:
        return str(error)
    return "" if verdict == "ok" else verdict


def _opened(location: str, name: str) -> Iterator[Finding]:
    engine = connect(location)
    try:
        with engine.connect() as connection:
            findings = list(_contents(connection, name))
    finally:
        engine.dispose()
    yield from findings


def _contents(connection: Connection, name: str) -> Iterator[Finding]:
    if connection.dialect.name == "postgresql" and not connection.scalar(_MAY_WRITE):
        yield problem(
            f"This user may not write tables in {name}.",
            "Make the user the database's owner, and connect to the primary server.",
        )
        return
    revision = revision_of(connection)
    if revision is None:
        yield ok(f"{name} answers. Its tables will be made at the first start.")
    elif revision not in known_revisions():
        yield problem(f"{name} cannot be used by this release.", str(NewerDatabase(revision)))
    elif revision != known_revisions()[-1]:
        yield note(f"{name} will be upgraded at the next start.", "Run `fieldpost backup` first.")
    else:
        health = read_health(connection, time.time())
        yield ok(f"{name} is up to date. Games opened: {health.games_opened}.")
        if health.timers_late_seconds > _LATE_SECONDS:
            yield note("Reminders or the computer's turns are overdue.", "Start the bot: `fieldpost run`.")
        if health.faults:
            yield note(
                f"Faults in Fieldpost's own code so far: {health.faults}.",
                "The table `faults` holds what a bug report needs. Share it with care: it has hands.",
            )
