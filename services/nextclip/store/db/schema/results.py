"""The tables of estimates, audits, held-out videos and unreadable files."""

from sqlalchemy import JSON, BigInteger, Column, Double, ForeignKey, Integer, LargeBinary, Table, Text

from nextclip.store.db.schema.base import metadata, required

estimates = Table(
    "estimates",  # each label's newest is the one in force; the others are its history
    metadata,
    Column("label", ForeignKey("labels.name"), primary_key=True),
    Column("version", BigInteger, primary_key=True),
    required("create_time", Double),
    required("estimate", JSON),
)


audit_rounds = Table(
    "audit_rounds",  # never changed: the intervals are worked out from these and the labels as they stand
    metadata,
    Column("label", ForeignKey("labels.name"), primary_key=True),
    Column("number", Integer, primary_key=True),
    required("arrays", LargeBinary),
)


held_out = Table("held_out", metadata, Column("video_id", ForeignKey("videos.id"), primary_key=True))


unreadable_files = Table(
    "unreadable_files", metadata, Column("path", Text, primary_key=True), required("reason", Text)
)
