"""Clubs: their running totals, ratings and library, and who is named in a series."""

import json
from collections import Counter, defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

OUTCOMES = ("won", "lost", "drawn")


def upgrade() -> None:
    _add_columns()
    clubs, tallies = _add_tables()
    club_of = _clubs_of_places()
    for name in ("games", "scenarios"):
        table = sa.table(name, sa.column("place_id"), sa.column("community"))
        filled = sa.update(table).where(table.c.place_id == sa.bindparam("place"))
        if rows := [{"place": place, "community": club} for place, club in club_of.items()]:
            op.get_bind().execute(filled, rows)
    _count_results(clubs, tallies, club_of)


def _text(name: str, **options: Any) -> sa.Column[str]:
    return sa.Column(name, sa.Text(), **{"nullable": False, **options})


def _add_columns() -> None:
    op.add_column("places", _text("hidden", server_default=""))
    op.add_column("games", _text("community", server_default=""))
    op.add_column("scenarios", _text("community", server_default=""))
    op.add_column("scenarios", sa.Column("approved", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("scenarios", _text("file_name", nullable=True))
    op.add_column("scenarios", sa.Column("file", sa.LargeBinary()))
    op.create_index("ix_games_community", "games", ["community", "over", "id"])
    op.create_index("ix_scenarios_community", "scenarios", ["community"])
    for table, columns in (("results", ["finished", "game_id"]), ("series", ["kind", "over", "id"])):
        op.drop_index(f"ix_{table}_community", table)
        op.create_index(f"ix_{table}_community", table, ["community", *columns])
    op.create_index("ix_results_series_id", "results", ["series_id"])


def _rating_columns() -> list[sa.Column[Any]]:
    kinds = {"mu": sa.Double, "sigma": sa.Double, "played": sa.Double, "results": sa.Integer}
    return [sa.Column(name, kind(), nullable=False) for name, kind in kinds.items()]


def _add_tables() -> tuple[sa.Table, sa.Table]:
    clubs = op.create_table(
        "clubs",
        _text("community"),
        sa.Column("totals", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("community", name="pk_clubs"),
    )
    tallies = op.create_table(
        "tallies",
        *map(_text, ("community", "level", "person", "name")),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in OUTCOMES),
        sa.PrimaryKeyConstraint("community", "level", "person", name="pk_tallies"),
    )
    op.create_index("ix_tallies_person", "tallies", ["person"])
    op.create_index("ix_tallies_community", "tallies", ["community", "level", "won"])
    op.create_table(
        "ratings",
        *map(_text, ("community", "person", "name")),
        *_rating_columns(),
        sa.PrimaryKeyConstraint("community", "person", name="pk_ratings"),
    )
    op.create_index("ix_ratings_person", "ratings", ["person"])
    op.create_index("ix_ratings_community", "ratings", ["community", "mu"])
    op.create_table(
        "rating_steps",
        _text("community"),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("number", "slot", "team")),
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("first_game", sa.BigInteger()),
        sa.Column("finished", sa.Double(), nullable=False),
        sa.Column("drawn", sa.Boolean(), nullable=False),
        _text("person", nullable=True),
        *_rating_columns(),
        sa.Column("mu_after", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("community", "number", "slot", name="pk_rating_steps"),
    )
    for column in ("game_id", "first_game", "person"):
        op.create_index(f"ix_rating_steps_{column}", "rating_steps", [column])
    op.create_table(
        "series_people",
        _text("person"),
        sa.Column("series_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("person", "series_id", name="pk_series_people"),
        sa.ForeignKeyConstraint(["series_id"], ["series.id"], name="fk_series_people_series_id"),
    )
    return clubs, tallies


def _clubs_of_places() -> dict[int, str]:
    """The tables of a terminal are one club, and so is each chat that belongs to no larger one."""
    places = sa.table(
        "places", *map(sa.column, ("id", "platform", "chat")), sa.column("record", sa.LargeBinary)
    )
    return {
        place.id: "terminal:"
        if place.platform == "terminal"
        else f"{place.platform}:{json.loads(place.record).get('community') or place.chat}"
        for place in op.get_bind().execute(sa.select(places))
    }


def _count_results(clubs: sa.Table, tallies: sa.Table, club_of: dict[int, str]) -> None:
    """A player who came through a link has his own result in his own club too."""
    names = ("game_id", "person", "name", "outcome", "ruleset", "community", "home_id", "counts", "level")
    results = sa.table("results", *map(sa.column, names))
    query = sa.select(results).where(results.c.outcome.is_not(None)).order_by(results.c.game_id)
    games: defaultdict[str, dict[int, Any]] = defaultdict(dict)
    players: defaultdict[tuple[str, str, str], dict[int, Any]] = defaultdict(dict)
    for seat in op.get_bind().execute(query):
        for club in {seat.community, club_of.get(seat.home_id, seat.community)}:
            games[club][seat.game_id] = seat
            if seat.counts and seat.person and not seat.person.startswith("computer:"):
                players[club, seat.level or "", seat.person][seat.game_id] = seat
    for club, seats in games.items():
        totals = {
            "games": Counter(seat.ruleset for seat in seats.values()),
            "friendly": sum(not seat.counts for seat in seats.values()),
        }
        op.get_bind().execute(sa.insert(clubs).values(community=club, totals=json.dumps(totals).encode()))
    for (club, level, person), seats in players.items():
        counts = {each: sum(seat.outcome == each for seat in seats.values()) for each in OUTCOMES}
        row = {"community": club, "level": level, "person": person, "name": seats[max(seats)].name}
        op.get_bind().execute(sa.insert(tallies).values(**row, **counts))
