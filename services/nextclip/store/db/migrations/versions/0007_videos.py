"""Videos that are removed or missing, files that have changed, and tokens that were revoked."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for table, flag in [("videos", "removed"), ("videos", "missing"), ("tokens", "revoked")]:
        op.add_column(table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "video_changes",
        sa.Column("old_id", sa.Text(), sa.ForeignKey("videos.id"), primary_key=True),
        sa.Column("new_id", sa.Text(), sa.ForeignKey("videos.id"), primary_key=True),
        sa.Column("carry_time", sa.Double()),
    )
    op.drop_index("ix_sources_given_name", "sources")
    op.execute("ALTER TABLE sources RENAME COLUMN given_name TO file_name")
    # Trimming every character but the slash from the right leaves the folders.
    op.execute(
        "UPDATE sources SET file_name = "
        "substr(file_name, length(rtrim(file_name, replace(file_name, '/', ''))) + 1)"
    )
    op.create_index("ix_sources_file_name", "sources", ["file_name"])
