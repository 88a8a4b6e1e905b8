"""An old SQLite (DB-10), and PostgreSQL databases that are not in UTF-8 (DB-11)."""

import sqlite3
import uuid
from contextlib import closing

import pytest
from sqlalchemy import create_engine, text
from sqlalchemy.exc import ProgrammingError

from bot.store.checkup import examine
from bot.store.database import Database, Unavailable, database_url
from tests.bot.chat_table import Chat


def test_an_old_sqlite_is_named_at_the_start_and_by_the_doctor(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))

    with pytest.raises(Unavailable, match=r"3\.34\.1.*3\.35"):
        Database.open(tmp_path / "games.db")
    (finding,) = examine(str(tmp_path / "games.db"))

    assert "3.34.1" in str(finding) and not list(tmp_path.iterdir())


@pytest.fixture
def encoded_url(postgres_url, request):
    url, name = database_url(postgres_url).set(query={}), f"fieldpost_{uuid.uuid4().hex}"
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        try:
            connection.execute(
                text(f"CREATE DATABASE {name} ENCODING '{request.param}' LOCALE 'C' TEMPLATE template0")
            )
        except ProgrammingError:
            pytest.skip("this user may not create a database")
        yield url.set(database=name).render_as_string(hide_password=False)
        connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    engine.dispose()


@pytest.mark.parametrize("encoded_url", ["SQL_ASCII"], indirect=True)
def test_a_sql_ascii_database_keeps_any_name(encoded_url):
    with closing(Chat(encoded_url)) as chat:
        chat.do("north", "/deck add Città 🎲", file="Ace")

        assert chat.do("north", "/deck list").data["decks"][-1]["title"] == "Città 🎲"
    assert "up to date" in str(list(examine(encoded_url)))


@pytest.mark.parametrize("encoded_url", ["LATIN1"], indirect=True)
def test_an_encoding_that_would_lose_names_is_refused(encoded_url):
    with pytest.raises(Unavailable, match="LATIN1"):
        Database.open(encoded_url)
    assert "LATIN1" in str(list(examine(encoded_url)))
