"""The tables of the learned detector: which streams it reads, and how good it is thought to be."""

from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Table, Text

from nextclip.store.schema import metadata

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

estimates = Table(
    "estimates",
    metadata,
    Column("label", ForeignKey("labels.name"), primary_key=True),
    Column("version", BigInteger, nullable=False),
    Column("average_precision", Double),
    Column("positives_left", Double),
    Column("advice", Text, nullable=False),
    Column("enough", Boolean, nullable=False),
)
