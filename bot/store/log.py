"""Each game's log. Entries are only ever added; an undone one is flagged and keeps its draws.

A finished game's entries are in its archive, so each reading looks there too.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, bindparam, func, insert, select, update

from bot.store.archives import Archive, ArchivedEntry, Archives
from bot.store.records import Entry
from bot.store.schema import games, log
from bot.store.snapshots import read_baseline, restored
from core.engine.chance import Draw

_INSERT = insert(log)
_ENTRIES = select(log.c.number, log.c.turn, log.c.undone, log.c.entry).order_by(log.c.number)
_CHECKPOINTS = (
    log.c.game_id == bindparam("game"),
    log.c.number > bindparam("after"),
    log.c.turn == bindparam("of_turn"),
    log.c.checkpoint.is_not(None),
)
_FIRST_CHECKPOINT = select(func.min(log.c.number)).where(*_CHECKPOINTS).correlate(None).scalar_subquery()
_THIN = update(log).where(*_CHECKPOINTS, log.c.number > _FIRST_CHECKPOINT).values(checkpoint=None)
_AFTER = _ENTRIES.where(log.c.game_id == bindparam("game"), log.c.number > bindparam("after"), ~log.c.undone)
_BASELINE = select(games.c.baseline).where(games.c.id == bindparam("game"))
_ENTRY = msgspec.json.Decoder(Entry)
_DRAWS = msgspec.json.Decoder(list[Draw])


@dataclass(frozen=True)
class LogRow:
    number: int
    turn: int
    undone: bool
    entry: Entry


def _log_row(row: Row[*tuple[Any, ...]] | ArchivedEntry) -> LogRow:
    return LogRow(row.number, row.turn, row.undone, _ENTRY.decode(row.entry))


@dataclass(frozen=True)
class LogCopy:
    """A game's whole log, still packed as it is stored."""

    archive: Archive
    # Each has a number, turn, whether it is undone, entry, draws and checkpoint.
    rows: list[tuple[int, int, bool, bytes, bytes, bytes | None]]

    def whole(self) -> list[tuple[LogRow, list[Draw]]]:
        """Every entry, undone ones too, with the chance that it used."""
        stored = [
            *zip(self.archive.entries(), self.archive.draws(), strict=True),
            *((ArchivedEntry(*row[:4]), zlib.decompress(row[4])) for row in self.rows),
        ]
        return [(_log_row(entry), _DRAWS.decode(draws)) for entry, draws in stored]

    def turn_starts(self) -> dict[int, bytes]:
        """By turn, the checkpoint that opens it, as its changes from the baseline."""
        kept = self.archive.checkpoints()
        firsts = {each.turn: kept[each.number] for each in self.archive.entries() if each.number in kept}
        for _, turn, undone, _, _, checkpoint in self.rows:
            if checkpoint and not undone and turn not in firsts:
                firsts[turn] = zlib.decompress(checkpoint)
        return firsts


class Log:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._archives = Archives(connection)

    def add(
        self, game_id: int, number: int, turn: int, entry: Entry, draws: Sequence[Draw], changes: bytes | None
    ) -> None:
        """`changes` lead from the game's baseline to its snapshot before the entry."""
        self._connection.execute(
            _INSERT,
            {
                "game_id": game_id,
                "number": number,
                "turn": turn,
                "undone": False,
                "entry": msgspec.json.encode(entry),
                "draws": zlib.compress(msgspec.json.encode(draws), 1),
                "checkpoint": changes and zlib.compress(changes, 1),
            },
        )

    def after(self, game_id: int, number: int) -> list[LogRow]:
        """The entries that still stand."""
        rows = self._connection.execute(_AFTER, {"game": game_id, "after": number}).all()
        # An archive holds only earlier entries than the log does, so a tap need seldom look for one.
        archive = [] if rows and rows[0].number == number + 1 else self._archives.entries(game_id)
        archived = [row for row in archive if row.number > number and not row.undone]
        return [*map(_log_row, archived), *map(_log_row, rows)]

    def of_turn(self, game_id: int, turn: int) -> list[LogRow]:
        query = _ENTRIES.where(log.c.game_id == game_id, log.c.turn == turn, ~log.c.undone)
        archived = [row for row in self._archives.entries(game_id) if row.turn == turn and not row.undone]
        return [*map(_log_row, archived), *map(_log_row, self._connection.execute(query))]

    def whole(self, game_id: int) -> list[tuple[LogRow, list[Draw]]]:
        return self.copy(game_id).whole()

    def copy(self, game_id: int) -> LogCopy:
        query = _ENTRIES.add_columns(log.c.draws, log.c.checkpoint).where(log.c.game_id == game_id)
        return LogCopy(self._archives.whole(game_id), [tuple(row) for row in self._connection.execute(query)])

    def checkpoint(self, game_id: int, number: int) -> bytes | None:
        stored = self._connection.scalar(
            select(log.c.checkpoint).where(log.c.game_id == game_id, log.c.number == number)
        )
        changes = zlib.decompress(stored) if stored else self._archives.checkpoints(game_id).get(number)
        return restored(self._baseline(game_id), changes) if changes else None

    def turn_starts(self, game_id: int) -> list[int]:
        """The entry whose checkpoint opens each turn."""
        firsts = (
            select(func.min(log.c.number))
            .where(log.c.game_id == game_id, log.c.checkpoint.is_not(None), ~log.c.undone)
            .group_by(log.c.turn)
        )
        return sorted([*self._archives.checkpoints(game_id), *self._connection.scalars(firsts)])

    def strike_from(self, game_id: int, number: int) -> None:
        """Flag the actions from that entry on as undone. Notes, which have no checkpoint, stand."""
        self._connection.execute(
            update(log)
            .where(log.c.game_id == game_id, log.c.number >= number, log.c.checkpoint.is_not(None))
            .values(undone=True, checkpoint=None)
        )

    def thin(self, game_id: int, turn: int, after: int) -> None:
        """Drop a turn's checkpoints but its first. `after` bounds the search in a long game."""
        self._connection.execute(_THIN, {"game": game_id, "of_turn": turn, "after": after})

    def _baseline(self, game_id: int) -> bytes:
        return read_baseline(self._connection.scalar(_BASELINE, {"game": game_id}))
