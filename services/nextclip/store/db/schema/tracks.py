"""The tables of tracks."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, LargeBinary, Table, Text, false

from nextclip.store.db.schema.base import metadata

tracks = Table(
    "tracks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("video_id", ForeignKey("videos.id"), nullable=False, index=True),
    Column("label", Text, nullable=False),  # names an object, so it is not one of the actions' labels
    Column("start_frame", Integer, nullable=False),
    Column("end_frame", Integer, nullable=False),
    Column("strategy", Text, nullable=False),
    Column("annotator", Text, nullable=False),
    Column("create_time", Double, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
)

key_frames = Table(
    "key_frames",  # the history: a box that is replaced or removed is only marked so
    metadata,
    Column("id", Integer, primary_key=True),
    Column("track_id", ForeignKey("tracks.id"), nullable=False),
    Column("frame", Integer, nullable=False),
    *(Column(name, Double) for name in "xywh"),  # null: not visible
    Column("annotator", Text, nullable=False),
    Column("create_time", Double, nullable=False),
    Column("current", Boolean, nullable=False),
    Column("gone", Boolean, nullable=False, server_default=false()),
    Index("ix_key_frames_track_frame", "track_id", "frame"),
)

track_boxes = Table(
    "track_boxes",  # runs of frames whose boxes were fixed when someone finished the track
    metadata,
    Column("track_id", ForeignKey("tracks.id"), primary_key=True),
    Column("start_frame", Integer, primary_key=True),
    Column("end_frame", Integer, nullable=False),
    Column("boxes", LargeBinary, nullable=False),  # x, y, w, h as little-endian doubles; NaN: not visible
)
