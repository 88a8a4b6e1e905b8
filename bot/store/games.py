"""Games: the snapshot is the truth, and a version number guards every change to it."""

import zlib
from dataclasses import dataclass, field
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, bindparam, delete, func, insert, select, update

from bot.store.archives import Archives
from bot.store.records import TableRecord
from bot.store.schema import games, players
from bot.store.snapshots import changes_from, read_baseline, restored

_COLUMNS = select(*(column for column in games.c if column is not games.c.scenario))
_LOCK = _COLUMNS.where(games.c.id == bindparam("id")).with_for_update(key_share=True)
_SAVE = update(games).where(games.c.id == bindparam("game"), games.c.version == bindparam("loaded"))
_RECORD = msgspec.json.Decoder(TableRecord)


class Conflict(Exception):
    """Another transaction changed the game first. The whole transaction is run again."""


@dataclass
class StoredGame:
    id: int
    ruleset: str
    format: int
    version: int
    place_id: int
    record: TableRecord
    snapshot: bytes | None
    key: bytes
    counter: int
    baseline: bytes = field(default=b"", repr=False)


def _stored(row: Row[Any]) -> StoredGame:
    record, baseline = _RECORD.decode(row.record), read_baseline(row.baseline)
    snapshot = restored(baseline, zlib.decompress(row.snapshot)) if row.snapshot else None
    return StoredGame(
        row.id,
        row.ruleset,
        row.format,
        row.version,
        row.place_id,
        record,
        snapshot,
        row.key,
        row.counter,
        baseline,
    )


class Games:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(
        self,
        ruleset: str,
        format: int,
        place_id: int,
        club: str,
        record: TableRecord,
        scenario: bytes,
        key: bytes,
    ) -> StoredGame:
        added = insert(games).values(
            ruleset=ruleset,
            format=format,
            version=0,
            place_id=place_id,
            community=club,
            over=False,
            record=msgspec.json.encode(record),
            scenario=zlib.compress(scenario),
            key=key,
            counter=0,
            updated=record.opened,
        )
        game_id = self._connection.execute(added.returning(games.c.id)).scalar_one()
        return StoredGame(game_id, ruleset, format, 0, place_id, record, None, key, 0)

    def lock(self, game_id: int) -> StoredGame | None:
        row = self._connection.execute(_LOCK, {"id": game_id}).first()
        return _stored(row) if row else None

    def scenario(self, game_id: int) -> bytes:
        return zlib.decompress(
            self._connection.execute(select(games.c.scenario).where(games.c.id == game_id)).scalar_one()
        )

    def save(self, game: StoredGame, now: float) -> None:
        """Saving a game that is over moves its log to the archives."""
        over, snapshot = game.record.ending is not None, {}
        if game.snapshot:
            # Until the first action the game can be set up again, and no checkpoint rests on the baseline.
            if not game.baseline or not game.record.actions:
                game.baseline = game.snapshot
                snapshot["baseline"] = zlib.compress(game.baseline)
            # While each tap rewrites it, compressing would cost more time than the room is worth.
            level = zlib.Z_DEFAULT_COMPRESSION if over else zlib.Z_NO_COMPRESSION
            snapshot["snapshot"] = zlib.compress(changes_from(game.baseline, game.snapshot), level)
        saved = self._connection.execute(
            _SAVE,
            {
                "game": game.id,
                "loaded": game.version,
                "version": game.version + 1,
                "over": over,
                "record": msgspec.json.encode(game.record),
                "counter": game.counter,
                "updated": now,
                **snapshot,
            },
        )
        if saved.rowcount != 1:
            raise Conflict
        game.version += 1
        if over:
            Archives(self._connection).take_log(game.id)

    def has_player(self, game_id: int, person_key: str) -> bool:
        listed = select(players).where(players.c.game_id == game_id, players.c.person == person_key)
        return self._connection.execute(listed).first() is not None

    def add_player(self, game_id: int, person_key: str) -> None:
        if not self.has_player(game_id, person_key):
            self._connection.execute(insert(players).values(game_id=game_id, person=person_key))

    def take_players_games(self, person_key: str, most: int) -> list[int]:
        """Some of a person's games, finished ones too. They are no longer listed as his."""
        his = players.c.person == person_key
        ids = list(
            self._connection.scalars(
                select(players.c.game_id).where(his).order_by(players.c.game_id).limit(most)
            )
        )
        self._connection.execute(delete(players).where(his, players.c.game_id.in_(ids)))
        return ids

    def of_person(self, person_key: str) -> list[StoredGame]:
        """Those that are not over."""
        query = _COLUMNS.join(players).where(players.c.person == person_key, ~games.c.over)
        return [_stored(row) for row in self._connection.execute(query.order_by(games.c.id))]

    def running(self) -> list[int]:
        return list(self._connection.scalars(select(games.c.id).where(~games.c.over).order_by(games.c.id)))

    def change_key(self, game: StoredGame, key: bytes) -> None:
        game.key = key
        self._connection.execute(update(games).where(games.c.id == game.id).values(key=key))

    def count_opened(self, place_id: int, since: float = 0.0) -> int:
        query = select(func.count()).where(games.c.place_id == place_id, games.c.updated >= since)
        return self._connection.execute(query).scalar_one()
