"""Results and series, filled in for the stored games; timers that a series can own; challenges; uptime."""

import json
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
BATCH = 500
PLAYED_OUT = ("rules", "resignation")

games = sa.table(
    "games",
    sa.column("id"),
    sa.column("ruleset"),
    sa.column("place_id"),
    sa.column("updated"),
    sa.column("record", sa.LargeBinary),
)
places = sa.table(
    "places", sa.column("id"), sa.column("platform"), sa.column("chat"), sa.column("record", sa.LargeBinary)
)
people = sa.table("people", sa.column("key"), sa.column("record", sa.LargeBinary))
timers = sa.table("timers", sa.column("owner_id"), sa.column("kind"), sa.column("due"))


def upgrade() -> None:
    series, results = _create_series(), _create_results()
    _create_challenges()
    _create_uptime()
    with op.batch_alter_table("timers") as batch:
        batch.drop_constraint("fk_timers_game_id", type_="foreignkey")
        batch.alter_column("game_id", new_column_name="owner_id", type_=sa.BigInteger())
    for game in _every_game():
        record = json.loads(game.record)
        if "lenders" in record:
            _add_owners(game, record)
        if "ending" in record:
            op.get_bind().execute(sa.insert(results), list(_result_rows(game, record)))
        if "first_leg" in record:
            _add_match(series, results, game, record)


def _create_series() -> sa.Table:
    table = op.create_table(
        "series",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("community", sa.Text(), nullable=False),
        sa.Column("place_id", SERIAL, nullable=False),
        sa.Column("over", sa.Boolean(), nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["place_id"], ["places.id"], name=op.f("fk_series_place_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_series")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_series_community"), "series", ["community"])
    return table


def _create_results() -> sa.Table:
    table = op.create_table(
        "results",
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("seat", sa.Text(), nullable=False),
        sa.Column("side", sa.Text(), nullable=False),
        sa.Column("person", sa.Text()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text()),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("tie_break", sa.Integer(), nullable=False),
        sa.Column("ruleset", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("ended_by", sa.Text(), nullable=False),
        sa.Column("marked", sa.Boolean(), nullable=False),
        sa.Column("community", sa.Text(), nullable=False),
        sa.Column("place_id", sa.BigInteger(), nullable=False),
        sa.Column("home_id", sa.BigInteger()),
        sa.Column("finished", sa.Double(), nullable=False),
        sa.Column("counts", sa.Boolean(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("level", sa.Text()),
        sa.Column("series_id", sa.BigInteger()),
        sa.PrimaryKeyConstraint("game_id", "seat", name=op.f("pk_results")),
    )
    for column in ("person", "community", "place_id"):
        op.create_index(op.f(f"ix_results_{column}"), "results", [column])
    return table


def _create_challenges() -> None:
    op.create_table(
        "challenges",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("community", sa.Text(), nullable=False),
        sa.Column("place_id", SERIAL, nullable=False),
        sa.Column("challenger", sa.Text(), nullable=False),
        sa.Column("invited", sa.Text()),
        sa.Column("expires", sa.Double(), nullable=False),
        sa.Column("terms", sa.LargeBinary(), nullable=False),
        sa.Column("scenario", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["place_id"], ["places.id"], name=op.f("fk_challenges_place_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_challenges")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_challenges_community"), "challenges", ["community"])


def _create_uptime() -> None:
    op.create_table(
        "uptime",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("running_at", sa.Double(), nullable=False),
        sa.Column("downtime", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_uptime")),
    )


def _every_game() -> Iterator[Any]:
    """With the place that opened it, a batch at a time, since all of them might not fit in memory."""
    query = (
        sa.select(games, places.c.platform, places.c.chat, places.c.record.label("place"))
        .join_from(games, places, places.c.id == games.c.place_id)
        .order_by(games.c.id)
        .limit(BATCH)
    )
    last = 0
    while rows := op.get_bind().execute(query.where(games.c.id > last)).all():
        yield from rows
        last = rows[-1].id


def _community(game: Any) -> str:
    """The tables of a terminal are one community, and so is each chat that belongs to no larger one."""
    if game.platform == "terminal":
        return "terminal:"
    return f"{game.platform}:{json.loads(game.place).get('community') or game.chat}"


def _add_owners(game: Any, record: dict[str, Any]) -> None:
    """In a running game, a seat that was lent to the computer still belongs to its lender."""
    if "ending" in record:
        return
    connection = op.get_bind()
    for seat, key in record["lenders"].items():
        if person := connection.scalar(sa.select(people.c.record).where(people.c.key == key)):
            record.setdefault("owners", {})[seat] = json.loads(person)["person"]
    changed = json.dumps(record, ensure_ascii=False).encode()
    connection.execute(sa.update(games).where(games.c.id == game.id).values(record=changed))


def _result_rows(game: Any, record: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """What counted on a place's scoreboard still counts, and nothing is rated."""
    ending, holders = record["ending"], record.get("holders", {})
    sides = {seat["name"]: seat["side"] for seat in record["seats"]}
    seated = {(p["platform"], p["id"], sides[seat]) for seat, p in holders.items()}
    people = [(platform, own_id) for platform, own_id, _ in seated if platform != "computer"]
    counts = ending["by"] in PLAYED_OUT and len(set(people)) == len(people)
    level = min((own_id for platform, own_id, _ in seated if platform == "computer"), default=None)
    for seat in record["seats"]:
        side = seat["side"]
        team = [holders[s["name"]] for s in record["seats"] if s["side"] == side and s["name"] in holders]
        # An empty seat fell to the first person on its side, and failing that to the computer.
        holder = holders.get(seat["name"]) or min(
            team, key=lambda p: p["platform"] == "computer", default=None
        )
        if holder and holder["platform"] != "forgotten":
            key, name = f"{holder['platform']}:{holder['id']}", holder["name"]
        else:
            key, name = None, ""
        winner = ending.get("winner")
        outcome = "drawn" if winner is None else "won" if winner == side else "lost"
        points, tie_break = [*ending.get("score", {}).get(side, []), 0, 0][:2]
        yield {
            "game_id": game.id,
            "seat": seat["name"],
            "side": side,
            "person": key,
            "name": name.replace("\0", ""),
            "outcome": outcome if ending["by"] in PLAYED_OUT else None,
            "points": points,
            "tie_break": tie_break,
            "ruleset": game.ruleset,
            "title": record["title"]["en"].replace("\0", ""),
            "ended_by": ending["by"],
            "marked": record.get("marked", False),
            "community": _community(game),
            "place_id": game.place_id,
            "home_id": record.get("homes", {}).get(key),
            "finished": game.updated,
            "counts": counts,
            "rated": False,
            "level": level,
        }


def _add_match(series: sa.Table, results: sa.Table, game: Any, record: dict[str, Any]) -> None:
    """A second game that is over is still listed as running, and a timer has the match take note of it."""
    connection, first = op.get_bind(), record.pop("first_leg")
    match = {"running": [game.id], "finished": [first], "state": {}}
    added = sa.insert(series).values(
        kind="match",
        community=_community(game),
        place_id=game.place_id,
        over=False,
        record=json.dumps(match).encode(),
    )
    series_id = connection.execute(added.returning(series.c.id)).scalar_one()
    earlier = json.loads(
        connection.execute(sa.select(games.c.record).where(games.c.id == first)).scalar_one()
    )
    for game_id, each in ((first, earlier), (game.id, record)):
        changed = json.dumps({**each, "series": series_id}, ensure_ascii=False).encode()
        connection.execute(sa.update(games).where(games.c.id == game_id).values(record=changed))
        connection.execute(sa.update(results).where(results.c.game_id == game_id).values(series_id=series_id))
    if "ending" in record:
        connection.execute(sa.insert(timers).values(owner_id=series_id, kind="series", due=game.updated))
