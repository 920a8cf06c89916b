"""The table of tokens."""

from sqlalchemy import Boolean, Column, Double, Table, Text, false

from nextclip.store.db.schema.base import metadata, required

tokens = Table(
    "tokens",
    metadata,
    Column("id", Text, primary_key=True),
    required("hash", Text),
    required("role", Text),
    required("name", Text),
    required("create_time", Double),
    required("revoked", Boolean, server_default=false()),
)
