"""Decks on demand: their piles, histories, pictures and players."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "tabletops",
        sa.Column("place_id", SERIAL, nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["place_id"], ["places.id"], name=op.f("fk_tabletops_place_id")),
        sa.PrimaryKeyConstraint("place_id", name=op.f("pk_tabletops")),
    )
    op.create_table(
        "decks",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("place_id", SERIAL, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("designs", sa.LargeBinary(), nullable=False),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("state", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["place_id"], ["places.id"], name=op.f("fk_decks_place_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_decks")),
        sa.UniqueConstraint("place_id", "name", name=op.f("uq_decks_place_id")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "deck_steps",
        sa.Column("deck_id", SERIAL, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("step", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["deck_id"], ["decks.id"], name=op.f("fk_deck_steps_deck_id")),
        sa.PrimaryKeyConstraint("deck_id", "number", name=op.f("pk_deck_steps")),
    )
    op.create_table(
        "deck_pictures",
        sa.Column("deck_id", SERIAL, nullable=False),
        sa.Column("card", sa.Integer(), nullable=False),
        sa.Column("jpeg", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["deck_id"], ["decks.id"], name=op.f("fk_deck_pictures_deck_id")),
        sa.PrimaryKeyConstraint("deck_id", "card", name=op.f("pk_deck_pictures")),
    )
    op.create_table(
        "deck_players",
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("deck_id", SERIAL, nullable=False),
        sa.ForeignKeyConstraint(["deck_id"], ["decks.id"], name=op.f("fk_deck_players_deck_id")),
        sa.PrimaryKeyConstraint("person", "deck_id", name=op.f("pk_deck_players")),
    )
