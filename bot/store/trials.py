"""Watching the database for a press that the running bot has taken in the doctor's place."""

from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

from bot.store.database import Unavailable, connect, database_url
from bot.store.updates import Updates


def bot_has_seen(location: str, code: str) -> bool:
    """Without making or migrating the database."""
    try:
        url = database_url(location)
        if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
            return False
        engine = connect(location)
        try:
            with engine.connect() as connection:
                return Updates(connection).was_tried(code)
        finally:
            engine.dispose()
    except (SQLAlchemyError, Unavailable):
        return False
