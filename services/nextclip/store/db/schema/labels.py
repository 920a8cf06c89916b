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
    false,
    true,
)

from nextclip.store.db.schema.base import metadata, required

labels = Table(
    "labels",
    metadata,
    Column("name", Text, primary_key=True),
    required("version", BigInteger),  # when its annotations last changed
    required("listed", Boolean, server_default=false()),  # false if only asked about, deleted or renamed
    Column("successor", Text),  # the name that it was given instead
    required("merge_version", BigInteger, server_default="0"),  # when another was last merged into it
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
    required("blind", Boolean, server_default=false()),  # a second opinion
    required("strategy", Text, server_default=""),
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
    "annotations",  # the history: what an answer said is kept, whatever becomes of it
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
    required("conflict", Boolean),  # this and `replaced` are rewritten with `watched`
    required("replaced", Boolean, server_default=false()),
    required("added", Boolean, server_default=false()),  # this and the next two: see `values.history.Given`
    Column("unseen", JSON(none_as_null=True)),
    Column("beside", JSON(none_as_null=True)),
    required("source", Text, server_default=""),
    required("session", Text, server_default=""),
    required("version", BigInteger, server_default="0"),  # when it was stored, withdrawn or restored
    Column("earlier_versions", JSON(none_as_null=True)),  # the times before that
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


conflicts = Table(
    "conflicts",  # those that are not settled; rewritten with `watched`
    metadata,
    Column("id", Integer, primary_key=True),
    required("label", ForeignKey("labels.name")),
    required("video_id", ForeignKey("videos.id"), index=True),
    required("start_frame", Integer),
    required("end_frame", Integer),
    required("sides", JSON),
    sqlite_autoincrement=True,  # an id says which sides someone saw, so it must not come back
)


blind_share = Table(
    "blind_share",  # at most one row
    metadata,
    Column("id", Integer, primary_key=True),
    required("share", Double),  # of the clips, that go to a second person
)
