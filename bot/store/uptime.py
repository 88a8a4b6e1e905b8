"""How long the bot has been down in all, so that no clock charges a player for it."""

from sqlalchemy import Connection, insert, select, update

from bot.store.schema import uptime


class Uptime:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def note_running(self, now: float, *, down_after: float = float("inf")) -> None:
        """If no process has done so for more than `down_after` seconds, the gap is counted as downtime."""
        row = self._connection.execute(select(uptime).with_for_update()).first()
        if row is None:
            self._connection.execute(insert(uptime).values(id=1, running_at=now, downtime=0))
        elif (gap := now - row.running_at) > 0:
            downtime = row.downtime + (gap if gap > down_after else 0)
            self._connection.execute(update(uptime).values(running_at=now, downtime=downtime))

    def downtime(self) -> float:
        """In seconds, since the database was made."""
        return self._connection.scalar(select(uptime.c.downtime)) or 0.0
