"""The newest estimate of each label's detector. It is stored so that `status` needs no detector."""

from dataclasses import asdict

from sqlalchemy import Connection, delete, insert, select

from nextclip.store.db.schema.results import estimates
from nextclip.store.tables import versions
from nextclip.values.status import Estimate


def get(db: Connection, label: str) -> Estimate | None:
    row = db.execute(select(estimates).where(estimates.c.label == label)).first()
    if row is None:
        return None
    current = row.version >= versions.last_change(db, [label])
    return Estimate(row.average_precision, row.positives_left, row.advice, row.enough and current, current)


def put(db: Connection, label: str, version: int, estimate: Estimate) -> None:
    values = {name: value for name, value in asdict(estimate).items() if name != "current"}
    db.execute(delete(estimates).where(estimates.c.label == label))
    db.execute(insert(estimates), {"label": label, "version": version, **values})
