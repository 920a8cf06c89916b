"""Finds the label that a name means."""

from collections.abc import Iterable

from sqlalchemy import Connection

from nextclip.store.tables import label_names, versions
from nextclip.values.errors import NotFound, did_you_mean


def known_label(db: Connection, label: str, of_tracks_too: bool = False) -> str:
    known = label_names.existing(db) if of_tracks_too else versions.label_names(db)
    if found := label_names.among(label.strip(), known):
        return found
    hint = _renamed(db, label) or did_you_mean(label, known) or " A label exists once an answer uses it."
    raise NotFound(f"The project has no label {label!r}.{hint}")


def asked_labels(db: Connection, names: Iterable[str]) -> list[str]:
    """Each once, as the project spells it. They need not exist, but a renamed one is not looked for anew."""
    asked_before = [row.name for row in label_names.rows(db).values() if not row.successor]
    existing = label_names.existing(db)
    labels: list[str] = []
    for name in names:
        if found := label_names.among(name, existing) or label_names.among(name, [*labels, *asked_before]):
            labels.append(found)
        elif hint := _renamed(db, name):
            raise NotFound(f"The project has no label {name!r}.{hint} To use the name again, create it.")
        else:
            labels.append(name)
    return list(dict.fromkeys(labels))


def _renamed(db: Connection, label: str) -> str:
    row = (known := label_names.rows(db)).get(label_names.among(label.strip(), known) or "")
    return f" It is now called {label_names.current(db, row.name)!r}." if row and row.successor else ""
