"""When each game or series next needs attention. Any process may claim a timer that is due."""

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from bot.store.schema import timers

_NEXT_DUE = select(func.min(timers.c.due)).where(
    timers.c.due <= bindparam("before"), timers.c.kind == bindparam("kind")
)


class Timers:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def set(self, owner_id: int, kind: str, due: float | None) -> None:
        self._connection.execute(delete(timers).where(timers.c.owner_id == owner_id, timers.c.kind == kind))
        if due is not None:
            self._connection.execute(insert(timers).values(owner_id=owner_id, kind=kind, due=due))

    def claim(self, kind: str, now: float, lease: float) -> int | None:
        """Whose timer is longest overdue. Unless its work is done in the lease, it is due again."""
        overdue = select(timers).where(timers.c.due <= now, timers.c.kind == kind).order_by(timers.c.due)
        row = self._connection.execute(overdue.limit(1).with_for_update(skip_locked=True)).first()
        if row is None:
            return None
        self.postpone(row.owner_id, kind, now + lease)
        return int(row.owner_id)

    def postpone(self, owner_id: int, kind: str, due: float) -> None:
        self._connection.execute(
            update(timers).where(timers.c.owner_id == owner_id, timers.c.kind == kind).values(due=due)
        )

    def release_all(self, kind: str, now: float) -> None:
        """For a kind that is always due at once. At a start on SQLite, a lease is likely a dead process's."""
        if self._connection.dialect.name == "sqlite":
            self._connection.execute(
                update(timers).where(timers.c.kind == kind, timers.c.due > now).values(due=now)
            )

    def next_due(self, kind: str, before: float) -> float | None:
        """`before` keeps the search for a rare kind from passing over every game's reminder."""
        due: float | None = self._connection.scalar(_NEXT_DUE, {"before": before, "kind": kind})
        return due
