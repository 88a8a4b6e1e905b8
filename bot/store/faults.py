"""What it takes to reproduce a fault in our own code."""

import zlib
from contextlib import suppress

import msgspec
from sqlalchemy import Connection, delete, insert, select

from bot.store.schema import faults, games
from bot.store.snapshots import read_baseline, restored

_KEPT = 200


class Faults:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, now: float, command: str, traceback: str, game_id: int | None) -> int:
        """Keep the command with the game as it was before it, and give the fault's number."""
        game = self._connection.execute(
            select(games.c.counter, games.c.baseline, games.c.snapshot).where(games.c.id == game_id)
        )
        counter, baseline, snapshot = game.first() or (None, None, None)
        if snapshot:
            # A damaged snapshot may be the fault itself, and is then kept as it is stored.
            with suppress(zlib.error, msgspec.DecodeError):
                snapshot = restored(read_baseline(baseline), zlib.decompress(snapshot))
        added = insert(faults).values(
            happened=now,
            command=command,
            traceback=traceback,
            game_id=game_id,
            counter=counter,
            snapshot=snapshot,
        )
        number: int = self._connection.execute(added.returning(faults.c.id)).scalar_one()
        self._connection.execute(delete(faults).where(faults.c.id <= number - _KEPT))
        return number
