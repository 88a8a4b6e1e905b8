"""When each game next needs attention. Any process may claim a timer that is due."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, func, insert, select, update

from bot.store.schema import timers


class Timers:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def set(self, game_id: int, kind: str, due: float | None) -> None:
        self._connection.execute(delete(timers).where(timers.c.game_id == game_id, timers.c.kind == kind))
        if due is not None:
            self._connection.execute(insert(timers).values(game_id=game_id, kind=kind, due=due))

    def claim(self, kinds: Collection[str], now: float, lease: float) -> tuple[int, str] | None:
        """Take the timer longest overdue. If its work is not done within the lease, it falls due again."""
        overdue = select(timers).where(timers.c.due <= now, timers.c.kind.in_(kinds)).order_by(timers.c.due)
        row = self._connection.execute(overdue.limit(1).with_for_update(skip_locked=True)).first()
        if row is None:
            return None
        self.postpone(row.game_id, row.kind, now + lease)
        return row.game_id, row.kind

    def postpone(self, game_id: int, kind: str, due: float) -> None:
        self._connection.execute(
            update(timers).where(timers.c.game_id == game_id, timers.c.kind == kind).values(due=due)
        )

    def release_all(self, kind: str, now: float) -> None:
        """For a kind that is always due at once. At a start on SQLite, a lease is likely a dead process's."""
        if self._connection.dialect.name == "sqlite":
            self._connection.execute(
                update(timers).where(timers.c.kind == kind, timers.c.due > now).values(due=now)
            )

    def next_due(self, kinds: Collection[str], before: float) -> float | None:
        """`before` keeps the search for a rare kind from passing over every game's reminder."""
        due: float | None = self._connection.scalar(
            select(func.min(timers.c.due)).where(timers.c.due <= before, timers.c.kind.in_(kinds))
        )
        return due
