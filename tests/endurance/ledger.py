"""Holding what players did and saw against what is stored. It reads the tables without the bot's help."""

import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from sqlalchemy import NullPool, create_engine, select

from bot.store.database import database_url
from bot.store.decks import Tabletop
from bot.store.records import Entry, TableRecord
from bot.store.schema import archives, faults, games, log, outbox, places, tabletops


class Stored(NamedTuple):
    id: int
    started: bool
    record: TableRecord
    entries: list[Entry]

    def next_number(self, seat):
        return self.record.decision_numbers[self.record.seats[seat].name]

    def actions_of(self, seat):
        """Each step of a seat, by the decision number that its button must have had."""
        steps = [entry.actions for entry in self.entries if entry.seat == self.record.seats[seat].name]
        return dict(enumerate(steps, self.next_number(seat) - len(steps)))


class Auditor:
    def __init__(self, url):
        url = database_url(url)
        # An open connection would spare SQLite its recovery after a kill.
        pool = {"poolclass": NullPool} if url.get_backend_name() == "sqlite" else {"pool_pre_ping": True}
        self.engine = create_engine(url, **pool)

    def game_in(self, room):
        here = (places.c.chat == room) & (places.c.topic == "")
        query = (
            select(games.c.id, games.c.snapshot.is_not(None), games.c.record, log.c.entry, archives.c.entries)
            .select_from(
                places.join(games, places.c.game_id == games.c.id).outerjoin(log).outerjoin(archives)
            )
            .where(here)
            .order_by(log.c.number)
        )
        if not (rows := self._rows(query)):
            return None
        archived = msgspec.msgpack.decode(zlib.decompress(rows[0].entries)) if rows[0].entries else []
        stored = [*(entry for *_, entry in archived), *(row.entry for row in rows if row.entry)]
        entries = [msgspec.json.decode(entry, type=Entry) for entry in stored]
        return Stored(*rows[0][:2], msgspec.json.decode(rows[0].record, type=TableRecord), entries)

    def rolls_in(self, room):
        rows = self._rows(select(tabletops.c.record).join(places).where(places.c.chat == room))
        return msgspec.json.decode(rows[0].record, type=Tabletop).rolls if rows else 0

    def outgoing_waiting(self):
        return self._rows(
            select(places.c.chat, outbox.c.attempts, outbox.c.not_before).join_from(outbox, places)
        )

    def faults(self):
        return [row.traceback for row in self._rows(select(faults.c.traceback))]

    def _rows(self, query):
        with self.engine.connect() as connection:
            return connection.execute(query).all()


def _actions_of(command):
    """An attack that is pressed while orders are open first gives up the rest of them."""
    return ["/pass", command.removesuffix(" now")] if command.endswith(" now") else [command]


@dataclass
class Ledger:
    """One game. Its players never undo, so its log can only grow."""

    # By seat and decision number.
    pressed: dict[tuple[int, int], set[str]] = field(default_factory=lambda: defaultdict(set))
    confirmed: set[tuple[int, int]] = field(default_factory=set)
    witnessed: list[Entry] = field(default_factory=list)

    def check(self, stored, seats):
        """`seats` are those that people play."""
        assert stored.entries[: len(self.witnessed)] == self.witnessed, (
            f"game {stored.id} lost stored actions"
        )
        self.witnessed = stored.entries
        taken = {(seat, number): step for seat in seats for number, step in stored.actions_of(seat).items()}
        lost = self.confirmed - taken.keys()
        assert not lost, f"game {stored.id} lost confirmed actions: {lost}"
        for press, step in taken.items():
            assert list(step) in map(_actions_of, self.pressed[press]), (
                f"game {stored.id} doubled {step} at {press}, where {self.pressed[press]} was pressed"
            )
