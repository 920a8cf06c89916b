"""Tokens, operations, attempts at jobs, the coordinator's epoch, and rankings that are not exact."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("project", sa.Column("epoch", sa.BigInteger, nullable=False, server_default="0"))
    for table in ("tasks", "ranked_clips"):
        op.add_column(table, sa.Column("exact", sa.Boolean, nullable=False, server_default=sa.true()))
    op.execute("ALTER TABLE rankings DROP COLUMN error")
    op.drop_table("outbox")  # the coordinator asks again for each ranking that is stale
    op.create_table(
        "outbox",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("subject", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "attempts",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("subject", sa.Integer, primary_key=True),
        sa.Column("count", sa.Integer, nullable=False),
        sa.Column("dead", sa.Boolean, nullable=False),
        sa.Column("error", sa.Text, nullable=False),
        sa.Column("update_time", sa.Double, nullable=False),
    )
    op.create_table(
        "operations",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("request", sa.JSON, nullable=False),
        sa.Column("progress", sa.JSON, nullable=False),
        sa.Column("report", sa.JSON),
        sa.Column("done", sa.Boolean, nullable=False),
        sa.Column("create_time", sa.Double, nullable=False),
    )
    op.create_table(
        "tokens",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("hash", sa.Text, nullable=False),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("create_time", sa.Double, nullable=False),
    )
