"""Audits, held-out videos, and a history of estimates."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.drop_table("estimates")  # they rested on no evidence; the next ranking makes new ones
    op.create_table(
        "estimates",
        sa.Column("label", sa.Text(), sa.ForeignKey("labels.name"), primary_key=True),
        sa.Column("version", sa.BigInteger(), primary_key=True),
        sa.Column("create_time", sa.Double(), nullable=False),
        sa.Column("estimate", sa.JSON(), nullable=False),
    )
    op.create_table(
        "audit_rounds",
        sa.Column("label", sa.Text(), sa.ForeignKey("labels.name"), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("arrays", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "held_out", sa.Column("video_id", sa.Text(), sa.ForeignKey("videos.id"), primary_key=True)
    )
    op.create_table(
        "unreadable_files",
        sa.Column("path", sa.Text(), primary_key=True),
        sa.Column("reason", sa.Text(), nullable=False),
    )
