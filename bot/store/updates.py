"""Deliveries already acted on, and those that are waiting to be."""

from collections.abc import Mapping

from sqlalchemy import Connection, bindparam, delete, insert, select

from bot.store.schema import backlog, updates

# Longer than any platform repeats a delivery, and shorter than the week after which Telegram reuses ids.
REMEMBERED_SECONDS = 3 * 24 * 3600

_RECEIVED = select(updates.c.received).where(updates.c.id == bindparam("id"))
_INSERT = insert(updates)


class Updates:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def seen(self, update_id: str, now: float) -> bool:
        received = self._connection.execute(_RECEIVED, {"id": update_id}).scalar()
        if received is not None and received < now - REMEMBERED_SECONDS:
            self.prune(now)
            return False
        return received is not None

    def remember(self, update_id: str, now: float) -> None:
        self._connection.execute(_INSERT, {"id": update_id, "received": now})

    def note_trial(self, code: str, now: float) -> None:
        if not self.was_tried(code):
            self.remember(f"trial:{code}", now)

    def was_tried(self, code: str) -> bool:
        return self._connection.execute(_RECEIVED, {"id": f"trial:{code}"}).first() is not None

    def keep(self, bot: int, bodies: Mapping[int, bytes], now: float) -> None:
        """Updates, by their numbers, that the platform is about to forget."""
        self._connection.execute(delete(backlog).where(backlog.c.bot == bot, backlog.c.number.in_(bodies)))
        rows = [
            {"bot": bot, "number": number, "received": now, "body": body} for number, body in bodies.items()
        ]
        self._connection.execute(insert(backlog), rows)

    def kept(self, bot: int, since: float) -> list[bytes]:
        """In the order in which they came. Older ones are dropped."""
        self._connection.execute(delete(backlog).where(backlog.c.received < since))
        query = (
            select(backlog.c.body).where(backlog.c.bot == bot).order_by(backlog.c.received, backlog.c.number)
        )
        return list(self._connection.scalars(query))

    def release(self, bot: int, number: int) -> None:
        self._connection.execute(delete(backlog).where(backlog.c.bot == bot, backlog.c.number == number))

    def prune(self, now: float) -> None:
        self._connection.execute(delete(updates).where(updates.c.received < now - REMEMBERED_SECONDS))
