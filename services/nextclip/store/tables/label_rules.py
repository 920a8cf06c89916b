"""Labels' zones, and the sets of labels that exclude each other."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, insert, select, update

from nextclip.store.db.schema.label_rules import label_rules
from nextclip.store.db.schema.labels import labels
from nextclip.values.detections import LabelRules
from nextclip.values.labels import Box

_LISTED = select(label_rules).join(labels).where(labels.c.listed)


def in_force(db: Connection) -> dict[str, LabelRules]:
    """Of the labels that have any, in order."""
    rows = sorted(db.execute(_LISTED), key=lambda row: row.label)
    found = {}
    for row in rows:
        rivals = [
            o.label
            for o in rows
            if o is not row and row.exclusive_set and o.exclusive_set == row.exclusive_set
        ]
        if row.zone or rivals:
            found[row.label] = LabelRules(row.label, Box(*row.zone) if row.zone else None, tuple(rivals))
    return found


def set_zone(db: Connection, label: str, zone: Box | None) -> None:
    _put(db, label, zone=list(zone or ()))


def set_exclusive(db: Connection, names: Sequence[str], release: bool) -> None:
    number = (db.scalar(select(func.max(label_rules.c.exclusive_set))) or 0) + 1
    for label in names:
        _put(db, label, exclusive_set=None if release else number)


def _put(db: Connection, label: str, **values: object) -> None:
    if not db.execute(update(label_rules).where(label_rules.c.label == label).values(values)).rowcount:
        db.execute(insert(label_rules).values(label=label, **values))
