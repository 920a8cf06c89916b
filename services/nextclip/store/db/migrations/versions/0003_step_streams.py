"""The learned detector's streams, and estimates of each label's quality."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    choice = op.create_table(
        "stream_choice",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("steps", sa.Text(), nullable=False),
        sa.Column("own_width", sa.Integer(), nullable=False),
    )
    op.bulk_insert(choice, [{"id": 1, "model": "", "steps": "", "own_width": 0}])
    op.create_table(
        "video_streams",
        sa.Column("video_id", sa.Text(), sa.ForeignKey("videos.id"), primary_key=True),
        sa.Column("steps", sa.Text(), nullable=False),
        sa.Column("lost", sa.Boolean(), nullable=False),
        sa.Column("own", sa.Text(), nullable=False),
    )
    op.create_table(
        "estimates",
        sa.Column("label", sa.Text(), sa.ForeignKey("labels.name"), primary_key=True),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("average_precision", sa.Double(), nullable=True),
        sa.Column("positives_left", sa.Double(), nullable=True),
        sa.Column("advice", sa.Text(), nullable=False),
        sa.Column("enough", sa.Boolean(), nullable=False),
    )
    # Rankings made by the earlier detector are out of date.
    op.execute("UPDATE rankings SET version = NULL")
