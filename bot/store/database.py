"""Opening the database, and running one whole transaction at a time."""

import os
import random
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, OperationalError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from bot.store.backlog import Backlog
from bot.store.challenges import Challenges
from bot.store.clubs import Clubs
from bot.store.decks import Decks
from bot.store.deliveries import Deliveries
from bot.store.faults import Faults
from bot.store.games import Conflict, Games
from bot.store.history import History
from bot.store.links import Links
from bot.store.log import Log
from bot.store.migrate import NewerDatabase, migrate
from bot.store.outbox import Outbox
from bot.store.people import People
from bot.store.places import Places
from bot.store.ratings import Ratings
from bot.store.results import Results
from bot.store.series import SeriesRows
from bot.store.timers import Timers
from bot.store.updates import Updates
from bot.store.uploads import Uploads
from bot.store.uptime import Uptime

T = TypeVar("T")

# The first with RETURNING (DB-10).
_OLDEST_SQLITE = (3, 35)
_WRITES = "writes"
_ATTEMPTS = 5
_POSTGRES_CONNECTIONS = 8
# PostgreSQL's codes for a serialization failure and a deadlock.
_TRY_AGAIN = ("40001", "40P01")
# A machine that vanishes closes no connection, and its transaction would keep a game locked for hours.
ABANDONED_SECONDS = 60
# Likewise, a database server that vanishes must not hold our threads.
_NETWORK_PATIENCE = {"connect_timeout": 10, "keepalives_idle": 30, "tcp_user_timeout": 60_000}


class Unavailable(Exception):
    """The database cannot be used just now: it is down, locked, or the disk is full."""


class Transaction:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.backlog = Backlog(connection)
        self.challenges = Challenges(connection)
        self.clubs = Clubs(connection)
        self.decks = Decks(connection)
        self.deliveries = Deliveries(connection)
        self.faults = Faults(connection)
        self.games = Games(connection)
        self.history = History(connection)
        self.links = Links(connection)
        self.log = Log(connection)
        self.outbox = Outbox(connection)
        self.people = People(connection)
        self.places = Places(connection)
        self.ratings = Ratings(connection)
        self.results = Results(connection)
        self.series = SeriesRows(connection)
        self.timers = Timers(connection)
        self.updates = Updates(connection)
        self.uploads = Uploads(connection)
        self.uptime = Uptime(connection)

    @property
    def writes(self) -> int:
        """A count that rises with each statement that changes rows."""
        count: int = self.connection.info.get(_WRITES, 0)
        return count


def _count_write(connection: Connection, statement: Any, *_: Any) -> None:
    if getattr(statement, "is_dml", False):
        connection.info[_WRITES] = connection.info.get(_WRITES, 0) + 1


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        event.listen(engine, "after_execute", _count_write)

    @classmethod
    def open(cls, location: str | Path) -> "Database":
        """Open a URL or a SQLite file, creating and migrating as needed, or raise Unavailable."""
        engine = connect(location)
        _create_in_private(engine.url)
        try:
            migrate(engine)
        except (SQLAlchemyError, sqlite3.Error, NewerDatabase) as error:
            engine.dispose()
            raise Unavailable(f"Cannot use {engine.url}: {getattr(error, 'orig', error)}") from None
        return cls(engine)

    @property
    def writers(self) -> int:
        """How many transactions are worth running at once."""
        return 1 if self.engine.dialect.name == "sqlite" else _POSTGRES_CONNECTIONS

    def run(self, job: Callable[[Transaction], T]) -> T:
        """Commit what `job` does, or nothing if it raises. After losing a race it is run again."""
        for attempt in range(1, _ATTEMPTS):
            try:
                return self._run_once(job)
            except (Conflict, IntegrityError):
                time.sleep(random.uniform(0, 0.01 * attempt))
        return self._run_once(job)

    def close(self) -> None:
        self.engine.dispose()

    def _run_once(self, job: Callable[[Transaction], T]) -> T:
        try:
            with self.engine.begin() as connection:
                return job(Transaction(connection))
        except PoolTimeout as error:
            raise Unavailable("every connection is busy") from error
        except DBAPIError as error:
            if getattr(error.orig, "sqlstate", None) in _TRY_AGAIN:
                raise Conflict from error
            if isinstance(error, OperationalError) or error.connection_invalidated:
                raise Unavailable(str(error.orig)) from error
            raise


def database_url(location: str | Path) -> URL:
    if "://" not in str(location):
        return URL.create("sqlite", database=str(Path(location).expanduser()))
    unusable = Unavailable("The database must be a file's path, or a sqlite:// or postgresql:// URL.")
    try:
        url = make_url(str(location))
    except (ArgumentError, ValueError):
        raise unusable from None
    # Whichever driver the URL names, ours is used (DB-8).
    if url.get_backend_name() == "sqlite":
        return url.set(drivername="sqlite", database=url.database and os.path.expanduser(url.database))
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise unusable
    if "@" in f"{url.host}{url.database}":
        raise Unavailable("In the database's URL, write each @ of the password as %40.")
    return url.set(drivername="postgresql+psycopg")


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        version = ".".join(map(str, sqlite3.sqlite_version_info))
        raise Unavailable(
            f"This Python has SQLite {version}, and Fieldpost needs 3.35 "
            "or newer. Use a newer system or Python, the Docker image, or PostgreSQL."
        )


def connect(location: str | Path) -> Engine:
    """An engine that is not yet migrated. Its errors never quote parameters, which hold hands and keys."""
    url = database_url(location)
    if url.get_backend_name() != "sqlite":
        return _connect_to_postgres(url)
    require_recent_sqlite()
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": 30})

    @event.listens_for(engine, "connect")
    def configure(driver: sqlite3.Connection, _: object) -> None:
        driver.isolation_level = None
        for pragma in ("journal_mode=WAL", "foreign_keys=ON", "synchronous=FULL"):
            driver.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def take_the_write_lock(connection: Connection) -> None:
        # With a plain BEGIN, two transactions that read and then write fail instead of waiting.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


def _create_in_private(url: URL) -> None:
    """A new file will hold every hand, so it is for this user alone. Its journal takes the same mode."""
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        with suppress(OSError):  # It is there already, or opening it will say what is wrong.
            Path(str(url.database)).resolve().touch(mode=0o600, exist_ok=False)


def _connect_to_postgres(url: URL) -> Engine:
    patience = {name: value for name, value in _NETWORK_PATIENCE.items() if name not in url.query}
    try:
        engine = create_engine(
            url,
            hide_parameters=True,
            pool_size=_POSTGRES_CONNECTIONS,
            pool_pre_ping=True,
            # Otherwise a SQL_ASCII database gives bytes for text (DB-11).
            connect_args={**patience, "client_encoding": "utf8"},
        )
    except ImportError:
        raise Unavailable(
            'For PostgreSQL, install Fieldpost with its extra: pip install ".[postgres]"'
        ) from None

    @event.listens_for(engine, "connect")
    def limit_locks(driver: Any, _: object) -> None:
        driver.execute(f"SET idle_in_transaction_session_timeout = '{ABANDONED_SECONDS}s'")
        driver.commit()
        if (encoding := driver.info.parameter_status("server_encoding")) not in ("UTF8", "SQL_ASCII"):
            driver.close()
            raise Unavailable(
                f"The database's encoding is {encoding}, which cannot hold every name. "
                "Make one with: createdb --encoding UTF8 --locale C --template template0"
            )

    return engine
