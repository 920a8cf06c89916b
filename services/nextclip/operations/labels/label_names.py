"""Finds the label that a name means."""

from sqlalchemy import Connection

from nextclip.store.tables import versions
from nextclip.values.errors import NotFound, did_you_mean


def known_label(db: Connection, label: str) -> str:
    known = versions.label_names(db)
    if label.strip() not in known:
        hint = did_you_mean(label, known) or " A label exists once a video is annotated with it."
        raise NotFound(f"The project has no label {label!r}.{hint}")
    return label.strip()
