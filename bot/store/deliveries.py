"""Taking messages from the outbox. A place's oldest row is leased, which holds back the rows behind it."""

import logging
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import msgspec
from sqlalchemy import Connection, bindparam, delete, func, insert, select, tuple_, update

from bot.chat import Place
from bot.store.outbox import Outgoing
from bot.store.schema import outbox, places, posted

log = logging.getLogger(__name__)

# How far down a place's queue we look for a newer edit.
_LOOK_AHEAD = 50
_OUTGOING = msgspec.msgpack.Decoder(Outgoing)

# These run several times for each message, and building one takes longer than running it.
_OF_PLATFORM = outbox.c.platform == bindparam("platform")
_QUEUED = outbox.alias("queued")
_FIRSTS = (
    select(func.min(_QUEUED.c.id))
    .where(_QUEUED.c.platform == bindparam("platform"))
    .group_by(_QUEUED.c.place_id)
)
_DUE = (
    select(outbox.c.place_id)
    .where(outbox.c.id.in_(_FIRSTS), outbox.c.not_before <= bindparam("now"))
    .where(outbox.c.place_id.not_in(bindparam("busy", expanding=True)))
    .order_by(outbox.c.id)
    .limit(bindparam("most"))
    .with_for_update(skip_locked=True)
)
_NEXT_DUE = select(func.min(outbox.c.not_before)).where(_OF_PLATFORM, outbox.c.not_before > bindparam("now"))
_QUEUE = (
    select(outbox)
    .where(_OF_PLATFORM, outbox.c.place_id == bindparam("place"))
    .order_by(outbox.c.id)
    .limit(_LOOK_AHEAD)
)
_LEASE = update(outbox).where(outbox.c.id == bindparam("message"))
_REMOVE = delete(outbox).where(outbox.c.id == bindparam("message"))
_IN_SLOT = posted.c.place_id == bindparam("place"), posted.c.slot == bindparam("name")
_SLOT = select(posted.c.message_id).where(*_IN_SLOT)
_EMPTY_SLOT = delete(posted).where(*_IN_SLOT)
_FILL_SLOT = insert(posted)


@dataclass(frozen=True)
class Claim:
    id: int
    place_id: int
    outgoing: Outgoing
    # Rises with each claim, so a process that has lost its lease can no longer move the row.
    attempt: int
    # The platform's ids of the messages that now fill the message's slot, the one with the buttons last.
    slot: tuple[str, ...]


class Deliveries:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def claim(
        self, platform: str, now: float, until: float, *, busy: Collection[int], limit: int
    ) -> list[Claim]:
        """Lease the next message of each place whose turn has come, apart from the `busy` places."""
        due = self._connection.scalars(
            _DUE, {"platform": platform, "now": now, "busy": list(busy), "most": limit}
        )
        claims = [self._lease(platform, place_id, until) for place_id in due.all()]
        return [claim for claim in claims if claim]

    def next_due(self, platform: str, now: float) -> float | None:
        """When the first lease or back-off runs out."""
        due: float | None = self._connection.scalar(_NEXT_DUE, {"platform": platform, "now": now})
        return due

    def hold(self, claims: Iterable[Claim], until: float) -> None:
        """Extend leases, or hand messages back to be tried again at that time."""
        held = tuple_(outbox.c.id, outbox.c.attempts).in_([(claim.id, claim.attempt) for claim in claims])
        self._connection.execute(update(outbox).where(held).values(not_before=until))

    def release_all(self, platform: str) -> None:
        """On SQLite one process serves a platform, so at its start any lease is a dead one's."""
        if self._connection.dialect.name == "sqlite":
            self._connection.execute(update(outbox).where(outbox.c.platform == platform).values(not_before=0))

    def finish(self, claim: Claim, slot: Sequence[str]) -> None:
        """Remove the message, and note which messages fill its slot from now on."""
        removed = self._connection.execute(_REMOVE, {"message": claim.id}).rowcount
        if not removed or not _has_slot(claim.outgoing) or tuple(slot) == claim.slot:
            return
        self._connection.execute(_EMPTY_SLOT, {"place": claim.place_id, "name": claim.outgoing.slot})
        if slot:
            row = {"place_id": claim.place_id, "slot": claim.outgoing.slot, "message_id": ",".join(slot)}
            self._connection.execute(_FILL_SLOT, row)

    def take(self, place: Place) -> list[Outgoing]:
        """Remove and return all that waits for a place that shows messages itself, as the terminal does."""
        here = select(places.c.id).filter_by(platform=place.platform, chat=place.chat, topic=place.topic)
        taken = delete(outbox).where(outbox.c.platform == place.platform, outbox.c.place_id.in_(here))
        rows = self._connection.execute(taken.returning(outbox.c.id, outbox.c.letter)).all()
        queued = [_decoded(row.id, row.letter) for row in sorted(rows, key=lambda row: row.id)]
        return [outgoing for at, outgoing in enumerate(queued) if outgoing and not _is_superseded(queued, at)]

    def newest_turn_messages(self, platform: str, game_id: int) -> list[tuple[str, str, str]]:
        found = (
            select(places.c.chat, places.c.topic, posted.c.message_id)
            .join_from(places, posted)
            .where(places.c.platform == platform, places.c.game_id == game_id)
            .where(posted.c.slot == f"table:{game_id}")
        )
        return [(chat, topic, ids.split(",")[-1]) for chat, topic, ids in self._connection.execute(found)]

    def _lease(self, platform: str, place_id: int, until: float) -> Claim | None:
        rows = self._connection.execute(_QUEUE, {"platform": platform, "place": place_id}).all()
        queued = [_decoded(row.id, row.letter) for row in rows]
        for at, (row, outgoing) in enumerate(zip(rows, queued, strict=True)):
            if outgoing is None or _is_superseded(queued, at):
                self._connection.execute(_REMOVE, {"message": row.id})
                continue
            attempt = row.attempts + 1
            self._connection.execute(_LEASE, {"message": row.id, "attempts": attempt, "not_before": until})
            return Claim(row.id, place_id, outgoing, attempt, self._slot(place_id, outgoing))
        return None

    def _slot(self, place_id: int, outgoing: Outgoing) -> tuple[str, ...]:
        if not _has_slot(outgoing):
            return ()
        ids = self._connection.scalar(_SLOT, {"place": place_id, "name": outgoing.slot})
        return tuple(ids.split(",")) if ids else ()


def _has_slot(outgoing: Outgoing) -> bool:
    return bool(outgoing.slot) and outgoing.to is None


def _is_superseded(queued: Sequence[Outgoing | None], at: int) -> bool:
    """An edit is, when the next message for its slot is another edit of the same message."""
    outgoing = queued[at]
    if not (outgoing and outgoing.edit and _has_slot(outgoing)):
        return False
    later = (
        other for other in queued[at + 1 :] if other and _has_slot(other) and other.slot == outgoing.slot
    )
    return next((other.edit for other in later), False)


def _decoded(row_id: int, data: bytes) -> Outgoing | None:
    try:
        return _OUTGOING.decode(data)
    except msgspec.DecodeError:
        log.error("Message %s cannot be read, and is dropped", row_id)
        return None
