"""The host's secret, the taps that an imported copy brought, and those whom a new code shut out.

Results are now placed and scored differently, so every table is marked as due.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("tables", sa.Column("unsent", sa.String))
    op.execute("UPDATE tables SET due = 1")
    # `companion backup` adds this one to its copy of an older database.
    op.execute("CREATE TABLE IF NOT EXISTS secret (value VARCHAR NOT NULL, PRIMARY KEY (value))")
    table = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "former_members",
        sa.Column("table_id", sa.Integer, table, primary_key=True),
        sa.Column("device", sa.String, primary_key=True),
        sa.Column("through", sa.Integer, nullable=False),
        sa.Column("seats", sa.String, nullable=False),
    )
