"""The tables of the index and of the rankings."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    true,
)

from nextclip.store.db.schema.base import metadata, required

stream_choice = Table(
    "stream_choice",  # one row
    metadata,
    Column("id", Integer, primary_key=True),
    Column("model", Text, nullable=False),  # a name, a folder or "none"; empty until the first video
    Column("steps", Text, nullable=False),  # the stream that goes with that model
    Column("own_width", Integer, nullable=False),  # of the user's embeddings; 0 if there are none
)

video_streams = Table(
    "video_streams",
    metadata,
    Column("video_id", ForeignKey("videos.id"), primary_key=True),
    Column("steps", Text, nullable=False),  # the stream last made for it
    Column("lost", Boolean, nullable=False),  # that stream could not be made, as its file is gone
    Column("own", Text, nullable=False),  # the stream that holds the user's embeddings of it, if any
)

project = Table(
    "project",  # one row
    metadata,
    Column("id", Integer, primary_key=True),
    required("version", BigInteger),
    required("pool_version", BigInteger),  # when clips or their features last changed
    required("vocabulary", Integer),  # 0 until the first is fitted
    required("epoch", BigInteger, server_default="0"),  # of the one coordinator that may publish
    required("vocabulary_points", BigInteger),  # the size of the pool that it was fitted on
)


clips = Table(
    "clips",
    metadata,
    Column("id", Integer, primary_key=True),
    required("video_id", ForeignKey("videos.id"), index=True),
    required("start_frame", Integer),
    required("end_frame", Integer),
    required("start_tick", Integer),
    required("end_tick", Integer),
)


rankings = Table(
    "rankings",
    metadata,
    Column("id", Integer, primary_key=True),
    required("labels", Text),  # sorted, one on each line
    required("strategy", Text),
    Column("version", BigInteger),  # null until it is computed, and again once it is used up
    required("complete", Boolean),  # it lists every unlabelled clip
    required("use_time", Double),
    UniqueConstraint("labels", "strategy", name="uq_rankings_labels_strategy"),
)


ranked_clips = Table(
    "ranked_clips",
    metadata,
    Column("ranking_id", ForeignKey("rankings.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    required("clip_id", ForeignKey("clips.id")),
    required("suggestions", JSON),
    required("reason", Text),
    required("exact", Boolean, server_default=true()),
)
