"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _table_id() -> sa.Column[int]:
    key = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.Integer, key, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("code", sa.String, nullable=False, unique=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("sheet", sa.String),
        sa.Column("options", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("seats", sa.String, nullable=False),
        sa.Column("maker", sa.String, nullable=False),
        sa.Column("devices", sa.Integer, nullable=False),
        sa.Column("created", sa.Float, nullable=False),
        sa.Column("deleted", sa.Float),
        sa.Column("rematch", sa.String),
    )
    op.create_table(
        "members",
        _table_id(),
        sa.Column("device", sa.String, primary_key=True, index=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("seat", sa.Integer),
    )
    op.create_table(
        "entries",
        _table_id(),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("time", sa.Float, nullable=False),
        sa.Column("action_id", sa.String),
        sa.Column("digest", sa.String),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("entry", sa.LargeBinary, nullable=False),
        sa.Column("state", sa.LargeBinary, nullable=False),
        sa.UniqueConstraint("table_id", "action_id"),
    )
    op.create_table(
        "sheets",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("maker", sa.String, nullable=False, index=True),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("saved", sa.Float, nullable=False),
    )
    op.create_table("owners", sa.Column("device", sa.String, primary_key=True))
