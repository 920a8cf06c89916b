"""Limits a call to one folder of the pool."""

from collections.abc import Iterable

from sqlalchemy import Connection

from nextclip.store.tables import sources


def videos_under(db: Connection, folder: str, among: Iterable[str]) -> set[str]:
    """The ids of the videos under this folder, or of the one that it names. All, if it is empty."""
    return set(among).intersection(row.id for row in sources.find_all(db, [folder])) if folder else set(among)
