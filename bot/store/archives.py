"""A finished game's log in one row, since its entries compress ten times better together than apart.

Each column is compressed MessagePack, and is read alone, so that `/log` unpacks no draws and no positions.
This is a stored format.
"""

import zlib
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, bindparam, delete, insert, select

from bot.store.schema import archives, log

_READ = {column.name: select(column).where(archives.c.game_id == bindparam("game")) for column in archives.c}


class ArchivedEntry(NamedTuple):
    number: int
    turn: int
    undone: bool
    entry: bytes


class Archive(NamedTuple):
    """One game's row as it is stored. Each reading is empty for a column that is not there."""

    packed_entries: bytes | None = None
    packed_draws: bytes | None = None
    packed_checkpoints: bytes | None = None

    def entries(self) -> list[ArchivedEntry]:
        return [ArchivedEntry(*each) for each in _unpacked(self.packed_entries) or ()]

    def draws(self) -> list[bytes]:
        """The JSON of each entry's draws."""
        return list(_unpacked(self.packed_draws) or ())

    def checkpoints(self) -> dict[int, bytes]:
        """The changes from the baseline at the start of each turn, by the entry's number."""
        return dict(_unpacked(self.packed_checkpoints) or {})


class Archives:
    """Each reading is empty for a game that has no archive."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def entries(self, game_id: int) -> list[ArchivedEntry]:
        return Archive(packed_entries=self._read(game_id, "entries")).entries()

    def checkpoints(self, game_id: int) -> dict[int, bytes]:
        return Archive(packed_checkpoints=self._read(game_id, "checkpoints")).checkpoints()

    def whole(self, game_id: int) -> Archive:
        query = select(archives.c.entries, archives.c.draws, archives.c.checkpoints)
        return Archive(*self._connection.execute(query.where(archives.c.game_id == game_id)).first() or ())

    def take_log(self, game_id: int) -> None:
        """Move the game's rows out of the log, after any that were moved before."""
        rows = self._connection.execute(
            select(log).where(log.c.game_id == game_id).order_by(log.c.number)
        ).all()
        if not rows:
            return
        before = self.whole(game_id)
        entries, draws, checkpoints = before.entries(), before.draws(), before.checkpoints()
        turns = {each.turn for each in entries if each.number in checkpoints}
        for row in rows:
            entries.append(ArchivedEntry(row.number, row.turn, row.undone, row.entry))
            draws.append(zlib.decompress(row.draws))
            if row.checkpoint and row.turn not in turns:
                turns.add(row.turn)
                checkpoints[row.number] = zlib.decompress(row.checkpoint)
        for table in (log, archives):
            self._connection.execute(delete(table).where(table.c.game_id == game_id))
        self._connection.execute(
            insert(archives).values(
                game_id=game_id,
                entries=_packed(entries),
                draws=_packed(draws),
                checkpoints=_packed(checkpoints),
            )
        )

    def _read(self, game_id: int, column: str) -> bytes | None:
        stored: bytes | None = self._connection.scalar(_READ[column], {"game": game_id})
        return stored


def _packed(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value))


def _unpacked(stored: bytes | None) -> Any:
    return msgspec.msgpack.decode(zlib.decompress(stored)) if stored else None
