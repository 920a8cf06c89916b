"""The rounds of each label's audit."""

import io
from dataclasses import fields

import numpy as np
from sqlalchemy import Connection, func, insert, select

from al_core.results.audit import AuditRound
from nextclip.store.db.schema.results import audit_rounds


def rounds(db: Connection, label: str) -> list[AuditRound]:
    stored = (
        select(audit_rounds.c.arrays).where(audit_rounds.c.label == label).order_by(audit_rounds.c.number)
    )
    return [AuditRound(**np.load(io.BytesIO(arrays))) for arrays in db.scalars(stored)]


def count(db: Connection, label: str) -> int:
    return db.execute(select(func.count()).where(audit_rounds.c.label == label)).scalar_one()


def add(db: Connection, label: str, round_: AuditRound) -> None:
    arrays = io.BytesIO()
    np.savez(arrays, **{field.name: getattr(round_, field.name) for field in fields(round_)})
    db.execute(
        insert(audit_rounds), {"label": label, "number": count(db, label), "arrays": arrays.getvalue()}
    )
