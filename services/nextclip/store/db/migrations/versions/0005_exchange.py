"""Adds the memory of imports, and links to labelling platforms."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "imported", sa.Column("fingerprint", sa.BigInteger, primary_key=True, autoincrement=False)
    )
    op.create_table(
        "links",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("platform", sa.Text, nullable=False),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("remote_project", sa.Integer, nullable=False),
        sa.Column("token", sa.Text, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("labels", sa.JSON, nullable=False),
        sa.Column("ahead", sa.Integer, nullable=False),
        sa.Column("callback", sa.Text, nullable=False),
        sa.Column("active", sa.Boolean, nullable=False),
        sa.Column("sync_time", sa.Double),
        sa.Column("problem", sa.Text, nullable=False),
    )
    op.create_table(
        "linked_tasks",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("link_id", sa.Integer, sa.ForeignKey("links.id"), nullable=False, index=True),
        sa.Column("task_id", sa.Text, sa.ForeignKey("tasks.id")),
        sa.Column("remote_id", sa.BigInteger),
        sa.Column("stamp", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("answers", sa.JSON, nullable=False),
        sa.Column("problem", sa.Text, nullable=False),
    )
