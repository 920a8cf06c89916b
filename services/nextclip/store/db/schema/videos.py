"""The tables of videos and their files."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    Table,
    Text,
    false,
)

from nextclip.store.db.schema.base import metadata, required

videos = Table(
    "videos",
    metadata,
    Column("id", Text, primary_key=True),
    required("frames", Integer),
    required("width", Integer),
    required("height", Integer),
    required("seconds", Double),
    required("ticks", Integer),
    required("points", BigInteger),  # only of videos from release 0.1.0; now each part has its own count
    required("indexed", Boolean),  # it has clips
    required("replaced", Boolean),  # its files now hold other content, so nobody can watch it
    required("removed", Boolean, server_default=false()),  # until it is added again
    required("missing", Boolean, server_default=false()),  # none of its files was there at the last look
)


sources = Table(
    "sources",  # the files, and so the names, of a video
    metadata,
    Column("id", Integer, primary_key=True),
    required("video_id", ForeignKey("videos.id"), index=True),
    required("name", Text, index=True),
    required("file_name", Text, index=True),  # the last part of its name, by which like names are found
    Column("path", Text, unique=True),  # null once the file has moved away or changed
    Column("size", BigInteger),  # null for an upload, whose path is on another machine
    Column("modified_ns", BigInteger),
)


video_changes = Table(
    "video_changes",  # a file that held one video has come to hold another
    metadata,
    Column("old_id", ForeignKey("videos.id"), primary_key=True),
    Column("new_id", ForeignKey("videos.id"), primary_key=True),
    Column("carry_time", Double),  # null until its labels have been carried over
)
