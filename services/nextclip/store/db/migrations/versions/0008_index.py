"""The index is kept in parts. Each video that is already there becomes one."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_PARTS = """
INSERT INTO parts (video_id, start_frame, end_frame, first_step, end_step, shard, turn, cut,
                   steps, own, points, words, point_count, damaged, tries, failure)
SELECT v.id, 0, v.frames, 0, (v.ticks + 7) / 8, (ROW_NUMBER() OVER (ORDER BY v.id) - 1) / 64, 0, TRUE,
       CASE WHEN s.lost THEN '' ELSE COALESCE(s.steps, '') END, COALESCE(s.own, ''), 'points-1',
       CASE WHEN v.indexed THEN 'words-' || CAST((SELECT vocabulary FROM project) AS TEXT) ELSE '' END,
       v.points, 0, 0, ''
FROM videos v LEFT JOIN video_streams s ON s.video_id = v.id
ORDER BY v.id
"""


def _required(name: str, kind: sa.types.TypeEngine[object] | type, **options: object) -> sa.Column[object]:
    return sa.Column(name, kind, nullable=False, **options)  # type: ignore[arg-type]


def upgrade() -> None:
    numbers = ("start_frame", "end_frame", "first_step", "end_step", "shard", "turn", "damaged", "tries")
    op.create_table(
        "parts",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("video_id", sa.Text(), sa.ForeignKey("videos.id"), nullable=False, index=True),
        *(_required(name, sa.Integer) for name in numbers),
        *(_required(name, sa.Text) for name in ("steps", "own", "points", "words", "failure")),
        _required("cut", sa.Boolean),
        _required("point_count", sa.BigInteger),
    )
    op.execute(_PARTS)
    op.execute("UPDATE videos SET indexed = TRUE")
    op.drop_table("video_streams")
    for column in (
        _required("generation", sa.Integer, server_default="0"),
        _required("words_wanted", sa.Boolean, server_default=sa.false()),
        _required("outage", sa.Text, server_default=""),
        _required("rough_pace", sa.Double, server_default="0"),
        _required("full_pace", sa.Double, server_default="0"),
    ):
        op.add_column("stream_choice", column)
    op.add_column("requests", sa.Column("seen_time", sa.Double()))
    op.create_table(
        "calls",
        sa.Column("id", sa.Integer(), primary_key=True),
        _required("name", sa.Text),
        _required("request", sa.Text),
        sa.Column("response", sa.Text()),
        sa.Column("error", sa.Text()),
        _required("create_time", sa.Double),
        sqlite_autoincrement=True,
    )
