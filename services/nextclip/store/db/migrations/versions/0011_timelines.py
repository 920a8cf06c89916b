"""The frame rates that people give for videos without timestamps."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "given_rates",
        sa.Column("video_id", sa.Text(), sa.ForeignKey("videos.id"), primary_key=True),
        sa.Column("fps", sa.Double(), nullable=False),
    )
