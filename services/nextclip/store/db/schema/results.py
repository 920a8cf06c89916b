"""The table of estimates."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Table,
    Text,
)

from nextclip.store.db.schema.base import metadata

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
