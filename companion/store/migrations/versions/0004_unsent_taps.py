"""The taps that an imported copy brought along, until the table records or discards them."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("tables", sa.Column("unsent", sa.String))
