"""Telegram's updates that were confirmed before they were handled (TG-22)."""

from collections.abc import Mapping

from sqlalchemy import Connection, delete, insert, select

from bot.store.schema import backlog


class Backlog:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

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
