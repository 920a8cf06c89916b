"""The table of what labels' detectors are told."""

from sqlalchemy import JSON, Column, ForeignKey, Integer, Table

from nextclip.store.db.schema.base import metadata

label_rules = Table(
    "label_rules",
    metadata,
    Column("label", ForeignKey("labels.name"), primary_key=True),
    Column("zone", JSON),  # x, y, w and h, as shares of the picture
    Column("exclusive_set", Integer),  # labels with the same number exclude each other
)
