"""Links to platforms."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("links", sa.Column("assignees", sa.JSON, nullable=False, server_default="[]"))
    op.create_table(
        "erased_tasks",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("link_id", sa.Integer, sa.ForeignKey("links.id"), nullable=False),
        sa.Column("remote_id", sa.BigInteger),
        sa.Column("task_id", sa.Text),
    )
