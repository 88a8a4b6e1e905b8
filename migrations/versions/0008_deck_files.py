"""Deck files that wait for their senders to say how to read them."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "deck_files",
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("place_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("sent", sa.Double(), nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("person", "place_id", "token", name="pk_deck_files"),
        sa.ForeignKeyConstraint(["place_id"], ["places.id"], name="fk_deck_files_place_id"),
    )
