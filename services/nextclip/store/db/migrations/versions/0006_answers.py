"""What each answer was based on, conflicts, labels that are only asked about, and second opinions.

The labels stand as they did: every earlier answer had replaced those before it.
"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _version(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False, server_default="0")


def upgrade() -> None:
    op.add_column("labels", _flag("listed"))
    op.add_column("labels", sa.Column("successor", sa.Text))
    op.add_column("labels", _version("merge_version"))
    op.execute("UPDATE labels SET listed = true")
    op.add_column("tasks", _flag("blind"))
    op.add_column("tasks", sa.Column("strategy", sa.Text, nullable=False, server_default=""))
    _extend_annotations()
    op.create_table(
        "conflicts",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("label", sa.Text, sa.ForeignKey("labels.name"), nullable=False),
        sa.Column("video_id", sa.Text, sa.ForeignKey("videos.id"), nullable=False, index=True),
        sa.Column("start_frame", sa.Integer, nullable=False),
        sa.Column("end_frame", sa.Integer, nullable=False),
        sa.Column("sides", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "blind_share",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("share", sa.Double, nullable=False),
    )


def _extend_annotations() -> None:
    for name in ("replaced", "added"):
        op.add_column("annotations", _flag(name))
    for name in ("unseen", "beside", "earlier_versions"):
        op.add_column("annotations", sa.Column(name, sa.JSON))
    for name in ("source", "session"):
        op.add_column("annotations", sa.Column(name, sa.Text, nullable=False, server_default=""))
    op.add_column("annotations", _version("version"))
    op.execute(
        """UPDATE annotations SET replaced = true WHERE NOT withdrawn AND EXISTS (
            SELECT 1 FROM annotations AS later
            WHERE later.video_id = annotations.video_id AND later.label = annotations.label
              AND later.id > annotations.id AND NOT later.withdrawn
              AND later.watched_start <= annotations.watched_start
              AND later.watched_end >= annotations.watched_end)"""
    )
