"""The tables as they are now. Each change here needs a file in `migrations/versions`.

Times are seconds since 1970. A version is a count of the project's changes to labels and pool.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    true,
)

metadata = MetaData()


def _required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


project = Table(
    "project",  # one row
    metadata,
    Column("id", Integer, primary_key=True),
    _required("version", BigInteger),
    _required("pool_version", BigInteger),  # when clips or their features last changed
    _required("vocabulary", Integer),  # 0 until the first is fitted
    _required("epoch", BigInteger, server_default="0"),  # of the one coordinator that may publish
    _required("vocabulary_points", BigInteger),  # the size of the pool that it was fitted on
)

videos = Table(
    "videos",
    metadata,
    Column("id", Text, primary_key=True),
    _required("frames", Integer),
    _required("width", Integer),
    _required("height", Integer),
    _required("seconds", Double),
    _required("ticks", Integer),
    _required("points", BigInteger),
    _required("indexed", Boolean),  # it has every stream
    _required("replaced", Boolean),  # its files now hold other content, so nobody can watch it
)

sources = Table(
    "sources",  # the files, and so the names, of a video
    metadata,
    Column("id", Integer, primary_key=True),
    _required("video_id", ForeignKey("videos.id"), index=True),
    _required("name", Text, index=True),
    _required("given_name", Text, index=True),  # before any collision
    Column("path", Text, unique=True),  # null once the file has moved away or changed
    Column("size", BigInteger),  # null for an upload, whose path is on another machine
    Column("modified_ns", BigInteger),
)

clips = Table(
    "clips",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("video_id", ForeignKey("videos.id"), index=True),
    _required("start_frame", Integer),
    _required("end_frame", Integer),
    _required("start_tick", Integer),
    _required("end_tick", Integer),
)

labels = Table(
    "labels",
    metadata,
    Column("name", Text, primary_key=True),
    _required("version", BigInteger),  # when its annotations last changed
)

tasks = Table(
    "tasks",
    metadata,
    Column("id", Text, primary_key=True),
    _required("clip_id", ForeignKey("clips.id")),
    _required("labels", JSON),
    _required("suggestions", JSON),
    _required("reason", Text),
    _required("annotator", Text),
    _required("create_time", Double),
    _required("expire_time", Double),
    _required("version", BigInteger),
    _required("lag", BigInteger),
    _required("exact", Boolean, server_default=true()),
)

leases = Table(
    "leases",
    metadata,
    Column("clip_id", ForeignKey("clips.id"), primary_key=True),
    _required("task_id", ForeignKey("tasks.id")),
    _required("expire_time", Double),
)

skips = Table(
    "skips",
    metadata,
    Column("clip_id", ForeignKey("clips.id"), primary_key=True),
    Column("label", ForeignKey("labels.name"), primary_key=True),
)

annotations = Table(
    "annotations",  # the history: rows are added and marked withdrawn, never changed or deleted
    metadata,
    Column("id", Integer, primary_key=True),
    _required("video_id", ForeignKey("videos.id")),
    _required("label", ForeignKey("labels.name")),
    _required("watched_start", Integer),
    _required("watched_end", Integer),
    _required("actions", JSON),
    _required("annotator", Text),
    Column("task_id", ForeignKey("tasks.id")),
    _required("create_time", Double),
    _required("withdrawn", Boolean),
    _required("conflict", Boolean),
    Index("ix_annotations_video_label", "video_id", "label"),
)

watched = Table(
    "watched",  # what the history comes to; rewritten with it
    metadata,
    Column("label", ForeignKey("labels.name"), primary_key=True),
    Column("video_id", ForeignKey("videos.id"), primary_key=True),
    Column("start_frame", Integer, primary_key=True),
    _required("end_frame", Integer),
    _required("actions", JSON),
    _required("action_count", Integer),
)

rankings = Table(
    "rankings",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("labels", Text),  # sorted, one on each line
    _required("strategy", Text),
    Column("version", BigInteger),  # null until it is computed, and again once it is used up
    _required("complete", Boolean),  # it lists every unlabelled clip
    _required("use_time", Double),
    UniqueConstraint("labels", "strategy", name="uq_rankings_labels_strategy"),
)

ranked_clips = Table(
    "ranked_clips",
    metadata,
    Column("ranking_id", ForeignKey("rankings.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    _required("clip_id", ForeignKey("clips.id")),
    _required("suggestions", JSON),
    _required("reason", Text),
    _required("exact", Boolean, server_default=true()),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("kind", Text),
    _required("subject", Integer),
    sqlite_autoincrement=True,  # a row that was relayed is deleted by id, so ids must not come back
)

attempts = Table(
    "attempts",  # a row for each job that is running, has failed or is dead
    metadata,
    Column("kind", Text, primary_key=True),
    Column("subject", Integer, primary_key=True),
    _required("count", Integer),
    _required("dead", Boolean),
    _required("error", Text),
    _required("update_time", Double),
)

operations = Table(
    "operations",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("request", JSON),
    _required("progress", JSON),
    Column("report", JSON),
    _required("done", Boolean),
    _required("create_time", Double),
)

tokens = Table(
    "tokens",
    metadata,
    Column("id", Text, primary_key=True),
    _required("hash", Text),
    _required("role", Text),
    _required("name", Text),
    _required("create_time", Double),
)

requests = Table(
    "requests",
    metadata,
    Column("id", Text, primary_key=True),
    _required("fingerprint", Text),
    _required("result", JSON),
)
