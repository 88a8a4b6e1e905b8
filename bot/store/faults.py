"""What it takes to reproduce a fault in our own code."""

from sqlalchemy import Connection, delete, insert, select

from bot.store.schema import faults, games

_KEPT = 200


class Faults:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, now: float, command: str, traceback: str, game_id: int | None) -> int:
        """Keep the command with the game as it was before it, and give the fault's number."""
        game = self._connection.execute(
            select(games.c.counter, games.c.snapshot).where(games.c.id == game_id)
        )
        counter, snapshot = game.first() or (None, None)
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
