"""An upload can be a campaign, or another kind of file."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("scenarios", sa.Column("kind", sa.Text(), nullable=False, server_default="scenario"))
