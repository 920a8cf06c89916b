"""The tables of labels, tasks and answers."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    true,
)

from nextclip.store.db.schema.base import metadata, required

labels = Table(
    "labels",
    metadata,
    Column("name", Text, primary_key=True),
    required("version", BigInteger),  # when its annotations last changed
)


tasks = Table(
    "tasks",
    metadata,
    Column("id", Text, primary_key=True),
    required("clip_id", ForeignKey("clips.id")),
    required("labels", JSON),
    required("suggestions", JSON),
    required("reason", Text),
    required("annotator", Text),
    required("create_time", Double),
    required("expire_time", Double),
    required("version", BigInteger),
    required("lag", BigInteger),
    required("exact", Boolean, server_default=true()),
)


leases = Table(
    "leases",
    metadata,
    Column("clip_id", ForeignKey("clips.id"), primary_key=True),
    required("task_id", ForeignKey("tasks.id")),
    required("expire_time", Double),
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
    required("video_id", ForeignKey("videos.id")),
    required("label", ForeignKey("labels.name")),
    required("watched_start", Integer),
    required("watched_end", Integer),
    required("actions", JSON),
    required("annotator", Text),
    Column("task_id", ForeignKey("tasks.id")),
    required("create_time", Double),
    required("withdrawn", Boolean),
    required("conflict", Boolean),
    Index("ix_annotations_video_label", "video_id", "label"),
)


watched = Table(
    "watched",  # what the history comes to; rewritten with it
    metadata,
    Column("label", ForeignKey("labels.name"), primary_key=True),
    Column("video_id", ForeignKey("videos.id"), primary_key=True),
    Column("start_frame", Integer, primary_key=True),
    required("end_frame", Integer),
    required("actions", JSON),
    required("action_count", Integer),
)
