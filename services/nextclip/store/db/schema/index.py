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
    false,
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
    required("generation", Integer, server_default="0"),  # rises when what was fitted must be forgotten
    required("words_wanted", Boolean, server_default=false()),  # until every part has its words
    required("outage", Text, server_default=""),  # what the indexer waits for, if anything
    required("rough_pace", Double, server_default="0"),  # steps a second, lately; 0 if it is not known
    required("full_pace", Double, server_default="0"),
)

parts = Table(
    "parts",  # the manifest: each stream's column names the folder that holds this part's file, or is empty
    metadata,
    Column("id", Integer, primary_key=True),
    required("video_id", ForeignKey("videos.id"), index=True),
    required("start_frame", Integer),
    required("end_frame", Integer),
    required("first_step", Integer),
    required("end_step", Integer),
    required("shard", Integer),
    required("turn", Integer),  # parts of an earlier turn are indexed first; -1 if someone waits for it
    required("cut", Boolean),  # its clips are known
    required("steps", Text),
    required("own", Text),  # the user's embeddings, of the whole video
    required("points", Text),
    required("words", Text),
    required("point_count", BigInteger),
    required("damaged", Integer),  # of the frames that were read
    required("tries", Integer),  # begun and never ended, as by a crash
    required("failure", Text),  # why it is not tried again until the next `add`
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
