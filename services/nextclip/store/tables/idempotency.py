"""Makes a write safe to repeat: its `request_id` is stored with its result, in the same transaction."""

import hashlib
import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, bindparam, insert, select

from nextclip.store.db.schema.jobs import requests
from nextclip.values.errors import RequestReused
from nextclip.values.limits import check_name

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_ONE = select(requests).where(requests.c.id == bindparam("id"))
_INSERT = insert(requests)
_OPTIONAL = {"watched_all", "based_on", "session", "annotations", "folder"}
"""Fields that stored fingerprints may predate, and that therefore count only when they are given."""


def _asked(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {
        name: value
        for name, value in fields
        if name != "conflict" or not isinstance(value, bool)  # a mark on an action that was read
        if name not in _OPTIONAL or not (value is None or value is False or value in ("", ()))
    }


class IdempotencyKey:
    """Without a `request_id`, nothing is remembered."""

    def __init__(self, request_id: str, request: "DataclassInstance") -> None:
        self._id = check_name(request_id, "request_id")
        # Which ranking a call waits for is not part of what it asks, and may differ on a second try.
        content = [type(request).__name__, {**asdict(request, dict_factory=_asked), "min_version": None}]
        self._fingerprint = hashlib.sha256(json.dumps(content).encode()).hexdigest()

    def earlier_result(self, db: Connection) -> Any:
        """What was remembered for this request, or None if it is new."""
        row = db.execute(_ONE, {"id": self._id}).first() if self._id else None
        if row and row.fingerprint != self._fingerprint:
            raise RequestReused(f"The request_id {self._id!r} was used for another request. Use a new one.")
        return row.result if row else None

    def remember(self, db: Connection, result: object) -> None:
        if self._id:
            db.execute(_INSERT, {"id": self._id, "fingerprint": self._fingerprint, "result": result})
