"""Format 2: snapshots become changes from a baseline, and each finished game's log becomes one archive.

It has its own copy of the packing, so that it goes on writing this format whatever the store later does.
"""

import zlib
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
FIELDS = msgspec.json.Decoder(dict[str, msgspec.Raw])
LEAST_BYTES = 512

games = sa.table(
    "games",
    sa.column("id"),
    sa.column("over", sa.Boolean),
    *(sa.column(name, sa.LargeBinary) for name in ("scenario", "baseline", "snapshot")),
)
log = sa.table(
    "log",
    *map(sa.column, ("game_id", "number", "turn")),
    sa.column("undone", sa.Boolean),
    *(sa.column(name, sa.LargeBinary) for name in ("entry", "draws", "checkpoint")),
)


def upgrade() -> None:
    op.add_column("games", sa.Column("baseline", sa.LargeBinary()))
    archives = op.create_table(
        "archives",
        sa.Column("game_id", SERIAL, autoincrement=False, nullable=False),
        sa.Column("entries", sa.LargeBinary(), nullable=False),
        sa.Column("draws", sa.LargeBinary(), nullable=False),
        sa.Column("checkpoints", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_archives_game_id")),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_archives")),
    )
    connection = op.get_bind()
    # A game at a time, since all of them might not fit in memory.
    for game_id in connection.scalars(sa.select(games.c.id).order_by(games.c.id)).all():
        game = connection.execute(sa.select(games).where(games.c.id == game_id)).one()
        # The present position holds all that never changes, so it serves as the baseline.
        packed = {"scenario": zlib.compress(game.scenario)}
        if game.snapshot:
            packed |= {"baseline": zlib.compress(game.snapshot), "snapshot": _packed(None)}
        connection.execute(sa.update(games).where(games.c.id == game_id).values(packed))
        if game.over:
            _archive(connection, archives, game)
        else:
            _shrink_checkpoints(connection, game)


def _archive(connection: sa.Connection, archives: sa.Table, game: Any) -> None:
    own = log.c.game_id == game.id
    rows = connection.execute(sa.select(log).where(own).order_by(log.c.number)).all()
    if not rows:
        return
    turn_starts = {row.turn: row for row in reversed(rows) if row.checkpoint}
    checkpoints = {row.number: _changes(game, row) for row in reversed(turn_starts.values())}
    connection.execute(
        sa.insert(archives).values(
            game_id=game.id,
            entries=_packed([(row.number, row.turn, row.undone, row.entry) for row in rows]),
            draws=_packed([zlib.decompress(row.draws) for row in rows]),
            checkpoints=_packed(checkpoints),
        )
    )
    connection.execute(sa.delete(log).where(own))


def _shrink_checkpoints(connection: sa.Connection, game: Any) -> None:
    own = log.c.game_id == game.id
    kept = sa.select(log.c.number, log.c.checkpoint).where(own, log.c.checkpoint.is_not(None))
    shrunk = [
        {"entry_number": row.number, "checkpoint": zlib.compress(_changes(game, row), 1)}
        for row in connection.execute(kept).all()
    ]
    if shrunk:
        connection.execute(sa.update(log).where(own, log.c.number == sa.bindparam("entry_number")), shrunk)


def _packed(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value))


def _changes(game: Any, row: Any) -> bytes:
    return msgspec.msgpack.encode(_compare(game.snapshot, zlib.decompress(row.checkpoint)))


def _compare(old: bytes, new: bytes) -> object:
    if new == old:
        return None
    if len(old) < LEAST_BYTES or not (old.startswith(b"{") and new.startswith(b"{")):
        return new
    before = FIELDS.decode(old)
    return {
        name: _compare(bytes(before.get(name, b"")), bytes(value))
        for name, value in FIELDS.decode(new).items()
    }
