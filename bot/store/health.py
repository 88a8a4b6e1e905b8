"""Signs of life of the whole database, which are cheap to take however large it is."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, func, insert, select

from bot.store.schema import faults, games, outbox, timers, updates


@dataclass(frozen=True)
class Health:
    games_opened: int
    faults: int
    # By platform.
    outgoing_waiting: dict[str, int]
    timers_late_seconds: float


def read_health(connection: Connection, now: float) -> Health:
    waiting = connection.execute(select(outbox.c.platform, func.count()).group_by(outbox.c.platform))
    return Health(
        outgoing_waiting={row[0]: row[1] for row in waiting},
        games_opened=connection.scalar(select(func.max(games.c.id))) or 0,
        faults=connection.scalar(select(func.max(faults.c.id))) or 0,
        timers_late_seconds=max(0.0, now - (connection.scalar(select(func.min(timers.c.due))) or now)),
    )


def try_writing(connection: Connection, now: float) -> None:
    """A database on a full disk still answers questions."""
    connection.execute(delete(updates).where(updates.c.id == "health"))
    connection.execute(insert(updates).values(id="health", received=now))
