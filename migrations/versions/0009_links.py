"""The places that games have stood in through a link, so that their clubs can list those games."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

# Where a game stands now, and where a finished one was played from.
_LINKED = """
SELECT linked.game_id, places.id, places.platform, places.chat, places.record
FROM (
    SELECT games.id AS game_id, places.id AS place_id FROM games JOIN places ON places.game_id = games.id
    WHERE places.id <> games.place_id
    UNION SELECT game_id, home_id FROM results WHERE home_id <> place_id
) AS linked JOIN places ON places.id = linked.place_id
"""


def upgrade() -> None:
    links = op.create_table(
        "links",
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("place_id", sa.BigInteger(), nullable=False),
        sa.Column("community", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "place_id", name="pk_links"),
    )
    op.create_index("ix_links_community", "links", ["community"])
    for game_id, place_id, platform, chat, record in op.get_bind().execute(sa.text(_LINKED)).all():
        within = "" if platform == "terminal" else json.loads(bytes(record)).get("community") or chat
        row = {"game_id": game_id, "place_id": place_id, "community": f"{platform}:{within}"}
        op.get_bind().execute(sa.insert(links), row)
