"""Filling a scratch database for the benchmark."""

from sqlalchemy import insert, select

from bot.store.database import Database
from bot.store.schema import games, log, places, players, timers

_BATCH = 2000


def add_copies(database: Database, count: int) -> None:
    """Copy the database's only game, with its place, player, log and timer."""
    with database.engine.begin() as connection:
        rows = {
            table: connection.execute(select(table)).mappings().all()
            for table in (games, places, players, log, timers)
        }
        for first in range(2, count + 2, _BATCH):
            numbers = range(first, min(first + _BATCH, count + 2))
            for table, originals in rows.items():
                copies = [
                    {**row, **{name: value for name, value in _own(number).items() if name in row}}
                    for number in numbers
                    for row in originals
                ]
                if copies:
                    connection.execute(insert(table), copies)


def _own(number: int) -> dict[str, object]:
    return {
        "id": number,
        "game_id": number,
        "owner_id": number,
        "place_id": number,
        "chat": f"copy-{number}",
        "person": f"copy:{number}",
    }
