"""Holding what players did and saw against what is stored. It reads the tables without the bot's help."""

import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import msgspec
from sqlalchemy import NullPool, create_engine, select

from bot.store.clubs import Totals
from bot.store.database import database_url
from bot.store.decks import Tabletop
from bot.store.records import Entry, SeriesRecord, TableRecord
from bot.store.schema import archives, clubs, faults, games, log, outbox, places, results, series, tabletops


class Stored(NamedTuple):
    id: int
    record: TableRecord
    entries: list[Entry]

    @property
    def computer_steps(self):
        holders = self.record.holders
        return sum(entry.seat in holders and holders[entry.seat].is_computer for entry in self.entries)

    def next_number(self, seat):
        return self.record.decision_numbers[self.record.seats[seat].name]

    def actions_of(self, seat):
        """Each step of a seat, by the decision number that its button must have had."""
        steps = [entry.actions for entry in self.entries if entry.seat == self.record.seats[seat].name]
        return dict(enumerate(steps, self.next_number(seat) - len(steps)))


class Books(NamedTuple):
    """What a club keeps beside its games."""

    # The number of rows, by game.
    results: Counter[int]
    games_counted: int
    # By id, each that has had a game: whether it is over, and its record.
    series: dict[int, tuple[bool, SeriesRecord]]


def _stored(rows):
    archived = msgspec.msgpack.decode(zlib.decompress(rows[0].entries)) if rows[0].entries else []
    stored = [*(entry for *_, entry in archived), *(row.entry for row in rows if row.entry)]
    entries = [msgspec.json.decode(entry, type=Entry) for entry in stored]
    return Stored(rows[0].id, msgspec.json.decode(rows[0].record, type=TableRecord), entries)


class Auditor:
    def __init__(self, url):
        url = database_url(url)
        # An open connection would spare SQLite its recovery after a kill.
        pool = {"poolclass": NullPool} if url.get_backend_name() == "sqlite" else {"pool_pre_ping": True}
        self.engine = create_engine(url, **pool)

    def games_in(self, room):
        """Those of its threads too, oldest first."""
        query = (
            select(games.c.id, games.c.record, log.c.entry, archives.c.entries)
            .select_from(
                places.join(games, places.c.id == games.c.place_id).outerjoin(log).outerjoin(archives)
            )
            .where(places.c.chat == room)
            .order_by(games.c.id, log.c.number)
        )
        return [_stored(list(rows)) for _, rows in groupby(self._rows(query), lambda row: row.id)]

    def books_of(self, room):
        here = select(places.c.id).where(places.c.chat == room)
        club = select(games.c.community).where(games.c.place_id.in_(here))
        totals = self._rows(select(clubs.c.totals).where(clubs.c.community.in_(club)))
        rows = self._rows(select(series).where(series.c.place_id.in_(here)))
        records = [(row, msgspec.json.decode(row.record, type=SeriesRecord)) for row in rows]
        return Books(
            Counter(row.game_id for row in self._rows(select(results).where(results.c.place_id.in_(here)))),
            sum(sum(msgspec.json.decode(row.totals, type=Totals).games.values()) for row in totals),
            {row.id: (row.over, record) for row, record in records if record.running or record.finished},
        )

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
