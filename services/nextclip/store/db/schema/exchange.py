"""The tables of imports and of links to platforms."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Integer, Table, Text

from nextclip.store.db.schema.base import metadata

imported = Table(
    "imported",  # what files have said so far, so that saying it again undoes no correction
    metadata,
    Column("fingerprint", BigInteger, primary_key=True, autoincrement=False),
)

links = Table(
    "links",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("remote_project", Integer, nullable=False),
    Column("token", Text, nullable=False),  # the platform's, encrypted; empty once unlinked
    Column("secret", Text, nullable=False),  # what the platform presents to the back end
    Column("labels", JSON, nullable=False),
    Column("ahead", Integer, nullable=False),
    Column("callback", Text, nullable=False),
    Column("assignees", JSON, nullable=False, server_default="[]"),
    Column("active", Boolean, nullable=False),
    Column("sync_time", Double),
    Column("problem", Text, nullable=False),
)

linked_tasks = Table(
    "linked_tasks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("link_id", ForeignKey("links.id"), nullable=False, index=True),
    Column("task_id", ForeignKey("tasks.id")),  # null for one that the team made itself
    Column("remote_id", BigInteger),  # null until the platform is known to have it
    Column("stamp", Text, nullable=False),  # changes whenever the platform's task does
    Column("state", Text, nullable=False),
    Column("answers", JSON, nullable=False),  # for each label, a fingerprint and the annotation's id
    Column("problem", Text, nullable=False),
)

erased_tasks = Table(
    "erased_tasks",  # those of erased videos, until the platform has deleted them too
    metadata,
    Column("id", Integer, primary_key=True),
    Column("link_id", ForeignKey("links.id"), nullable=False),
    Column("remote_id", BigInteger),  # null if its sending had not finished
    Column("task_id", Text),  # null for one that the team made itself
)
