"""Each game's log. Entries are only ever added; an undone one is flagged and keeps its draws."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, bindparam, func, insert, select, update

from bot.store.records import Entry
from bot.store.schema import log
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
_ENTRY = msgspec.json.Decoder(Entry)


@dataclass(frozen=True)
class LogRow:
    number: int
    turn: int
    undone: bool
    entry: Entry


def _log_row(row: Row[*tuple[Any, ...]]) -> LogRow:
    return LogRow(row.number, row.turn, row.undone, _ENTRY.decode(row.entry))


class Log:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(
        self, game_id: int, number: int, turn: int, entry: Entry, draws: Sequence[Draw], before: bytes | None
    ) -> None:
        self._connection.execute(
            _INSERT,
            {
                "game_id": game_id,
                "number": number,
                "turn": turn,
                "undone": False,
                "entry": msgspec.json.encode(entry),
                "draws": zlib.compress(msgspec.json.encode(draws), 1),
                "checkpoint": zlib.compress(before, 1) if before else None,
            },
        )

    def after(self, game_id: int, number: int) -> list[LogRow]:
        """The entries that still stand."""
        rows = self._connection.execute(_AFTER, {"game": game_id, "after": number})
        return [_log_row(row) for row in rows]

    def of_turn(self, game_id: int, turn: int) -> list[LogRow]:
        query = _ENTRIES.where(log.c.game_id == game_id, log.c.turn == turn, ~log.c.undone)
        return [_log_row(row) for row in self._connection.execute(query)]

    def whole(self, game_id: int) -> list[tuple[LogRow, list[Draw]]]:
        """Every entry, undone ones too, with the chance that it used."""
        rows = self._connection.execute(_ENTRIES.add_columns(log.c.draws).where(log.c.game_id == game_id))
        return [
            (
                _log_row(row),
                msgspec.json.decode(zlib.decompress(row.draws), type=list[Draw]),
            )
            for row in rows
        ]

    def checkpoint(self, game_id: int, number: int) -> bytes | None:
        stored = self._connection.scalar(
            select(log.c.checkpoint).where(log.c.game_id == game_id, log.c.number == number)
        )
        return zlib.decompress(stored) if stored else None

    def turn_starts(self, game_id: int) -> list[int]:
        """The entry whose checkpoint opens each turn."""
        firsts = (
            select(func.min(log.c.number))
            .where(log.c.game_id == game_id, log.c.checkpoint.is_not(None), ~log.c.undone)
            .group_by(log.c.turn)
        )
        return sorted(self._connection.scalars(firsts))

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
