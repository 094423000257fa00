"""Results, merged names, and what the home page needs to know of a table without opening it.

Every table is marked as due. `tables/results.catch_up` then reads each, as it does after any end.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tables", sa.Column("clock", sa.Boolean))
    op.add_column("tables", sa.Column("game_title", sa.String))
    op.add_column("tables", sa.Column("finished", sa.Boolean))
    op.add_column("tables", sa.Column("due", sa.Integer))
    op.execute("UPDATE tables SET finished = 0, due = 1")
    op.create_index("ix_tables_due", "tables", ["due"])
    op.create_index("ix_tables_listed", "tables", ["deleted", "finished"])
    table = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "results",
        sa.Column("table_id", sa.Integer, table, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("closed", sa.Integer),
        sa.Column("result", sa.String, nullable=False),
    )
    op.create_table(
        "merges",
        sa.Column("viewer", sa.String, primary_key=True),
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("into", sa.String, nullable=False),
    )
