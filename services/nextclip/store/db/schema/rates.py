"""The table of the frame rates that people gave."""

from sqlalchemy import Column, Double, ForeignKey, Table

from nextclip.store.db.schema.base import metadata, required

given_rates = Table(
    "given_rates",  # of videos without timestamps
    metadata,
    Column("video_id", ForeignKey("videos.id"), primary_key=True),
    required("fps", Double),
)
