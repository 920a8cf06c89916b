"""The stored boxes of finished tracks, and key frames that say "gone from here on"."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("key_frames", sa.Column("gone", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "track_boxes",
        sa.Column("track_id", sa.Integer, sa.ForeignKey("tracks.id"), primary_key=True),
        sa.Column("start_frame", sa.Integer, primary_key=True),
        sa.Column("end_frame", sa.Integer, nullable=False),
        sa.Column("boxes", sa.LargeBinary, nullable=False),
    )
