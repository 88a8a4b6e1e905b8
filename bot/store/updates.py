"""Deliveries already acted on."""

from sqlalchemy import Connection, bindparam, delete, insert, select

from bot.store.schema import updates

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

    def prune(self, now: float) -> None:
        self._connection.execute(delete(updates).where(updates.c.received < now - REMEMBERED_SECONDS))
