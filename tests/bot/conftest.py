import os
import uuid

import pytest
from sqlalchemy import create_engine, text
from sqlalchemy.exc import OperationalError

from bot.games.registry import PRESENTERS
from bot.store.database import database_url as parsed_url
from tests.bot.chat_table import Chat
from tests.bot.toy_game import PRESENTER as TOY
from tests.rigs.sheets import draw_in_this_process

POSTGRES = os.environ.get("TEST_POSTGRES_URL", "postgresql://127.0.0.1/test")


@pytest.fixture(autouse=True)
def no_drawing_process(monkeypatch):
    """Each would take a second to start. Its own tests, and those of the real program, have one."""
    draw_in_this_process(monkeypatch)


@pytest.fixture
def postgres_url():
    """An empty schema of its own on a real PostgreSQL server."""
    url, schema = parsed_url(POSTGRES), f"fieldpost_{uuid.uuid4().hex}"
    engine = create_engine(url, isolation_level="AUTOCOMMIT", connect_args={"connect_timeout": 3})
    try:
        with engine.connect() as connection:
            connection.execute(text(f"CREATE SCHEMA {schema}"))
    except OperationalError:
        pytest.skip(f"no PostgreSQL at {url}; set TEST_POSTGRES_URL")
    yield url.update_query_dict({"options": f"-csearch_path={schema}"}).render_as_string(hide_password=False)
    with engine.connect() as connection:
        connection.execute(text(f"DROP SCHEMA {schema} CASCADE"))
    engine.dispose()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'fieldpost.db'}"
    return request.getfixturevalue("postgres_url")


@pytest.fixture
def toy(monkeypatch):
    """Adds the toy race to the games that the bot referees."""
    monkeypatch.setitem(PRESENTERS, "toy", TOY)


@pytest.fixture
def race(toy):
    """A chat in which north (red) and south (blue) have begun a long toy race."""
    chat = Chat()
    chat.do("north", "/new toy marathon")
    chat.do("south", "/join")
    return chat
