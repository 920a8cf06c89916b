"""Each label's estimates. They are stored so that `status` needs no detector, and progress has a history."""

import time
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from nextclip.store.db.schema.labels import labels
from nextclip.store.db.schema.results import estimates
from nextclip.store.tables import versions
from nextclip.values.status import Estimate, Interval


def get(db: Connection, label: str) -> Estimate | None:
    newest = select(estimates).where(estimates.c.label == label).order_by(estimates.c.version.desc())
    row = db.execute(newest.limit(1)).first()
    if row is None:
        return None
    estimate, current = _loaded(row.estimate), row.version >= versions.last_change(db, [label])
    return replace(estimate, enough=estimate.enough and current, current=current)


def history(db: Connection, label: str) -> list[tuple[float, Estimate]]:
    """Oldest first, each with the time at which it was made."""
    rows = db.execute(select(estimates).where(estimates.c.label == label).order_by(estimates.c.version))
    return [(row.create_time, _loaded(row.estimate)) for row in rows]


def put(db: Connection, label: str, version: int, estimate: Estimate) -> None:
    """It replaces one that was made from the same labels, so the history has an entry for each change."""
    changed = db.scalar(select(labels.c.version).where(labels.c.name == label))
    if changed is None:
        return  # the label was deleted meanwhile
    same_labels = estimates.c.version.between(min(changed, version), version)
    db.execute(delete(estimates).where(estimates.c.label == label, same_labels))
    row = {"label": label, "version": version, "create_time": time.time(), "estimate": asdict(estimate)}
    db.execute(insert(estimates), row)


def _loaded(stored: dict[str, Any]) -> Estimate:
    intervals: dict[str, Any] = {
        name: Interval(**stored[name]) for name in ("quality", "left") if stored[name]
    }
    return Estimate(**stored | intervals)
