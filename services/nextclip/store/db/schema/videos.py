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
    required("points", BigInteger),
    required("indexed", Boolean),  # it has every stream
    required("replaced", Boolean),  # its files now hold other content, so nobody can watch it
)


sources = Table(
    "sources",  # the files, and so the names, of a video
    metadata,
    Column("id", Integer, primary_key=True),
    required("video_id", ForeignKey("videos.id"), index=True),
    required("name", Text, index=True),
    required("given_name", Text, index=True),  # before any collision
    Column("path", Text, unique=True),  # null once the file has moved away or changed
    Column("size", BigInteger),  # null for an upload, whose path is on another machine
    Column("modified_ns", BigInteger),
)
