"""Stores many annotations at once, and remembers what has been imported."""

import hashlib
import json
import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import JSON, Connection, Text, TypeDecorator, bindparam, cast, insert, select

from al_core.arrays import Floats, Ints
from nextclip.store.db.schema.exchange import imported
from nextclip.store.db.schema.labels import annotations, watched
from nextclip.store.db.schema.videos import sources
from nextclip.store.tables.action_json import loaded_actions
from nextclip.store.tables.histories import batches
from nextclip.values.authors import Author
from nextclip.values.labels import Action
from nextclip.values.viewings import Viewing


class Encoded(NamedTuple):
    """A viewing whose actions are already the JSON that is stored."""

    video_id: str
    label: str
    watched_start: int
    watched_end: int
    actions: str
    action_count: int
    plain: bool
    """It meets no other viewing of the import, and its actions lie within it."""

    def viewing(self) -> Viewing:
        return Viewing(self.watched_start, self.watched_end, _actions(self.actions))


class _AlreadyJson(TypeDecorator[str]):
    impl, cache_ok = JSON, True

    def bind_processor(self, dialect: object) -> None:
        return None


def _actions(text: str) -> tuple[Action, ...]:
    return loaded_actions(json.loads(text))


def encode(frames: Ints, boxes: Floats, offsets: Ints) -> list[str]:
    """The JSON for the rows between each offset and the next. Python would take ten times as long."""

    def text(column: Any) -> Any:
        return pa.array(np.ascontiguousarray(column), from_pandas=True).cast(pa.string())

    box = pc.binary_join_element_wise("[", pc.binary_join_element_wise(*map(text, boxes.T), ","), "]", "")
    parts = [
        '{"start":',
        text(frames[:, 0]),
        ',"end":',
        text(frames[:, 1]),
        ',"box":',
        box.fill_null("null"),
        "}",
    ]
    grouped = pa.ListArray.from_arrays(offsets.astype(np.int32), pc.binary_join_element_wise(*parts, ""))
    return list(pc.binary_join_element_wise("[", pc.binary_join(grouped, ","), "]", "").to_pylist())


def fingerprint(text: str) -> int:
    return int.from_bytes(hashlib.sha1(text.encode(), usedforsecurity=False).digest()[:8], signed=True)


def known(db: Connection, fingerprints: Sequence[int]) -> set[int]:
    if db.scalar(select(imported).limit(1)) is None:
        return set()
    among = select(imported).where(imported.c.fingerprint.in_(bindparam("among", expanding=True)))
    return {found for batch in batches(fingerprints) for found in db.scalars(among, {"among": batch})}


def remember(db: Connection, fingerprints: Iterable[int]) -> None:
    if rows := [{"fingerprint": value} for value in sorted(fingerprints)]:
        db.execute(insert(imported), rows)


class Standing:
    """The labels as they stand, read once."""

    def __init__(self, db: Connection, labels: Sequence[str]) -> None:
        columns = watched.c["video_id", "label", "start_frame", "end_frame"]
        self._stretches: dict[tuple[str, str], list[tuple[int, int, str]]] = {}
        for video_id, label, start, end, actions, *_ in db.execute(
            select(*columns, cast(watched.c.actions, Text)).where(watched.c.label.in_(labels))
        ):
            self._stretches.setdefault((video_id, label), []).append((start, end, actions))
        answered = select(*annotations.c["video_id", "label"]).where(annotations.c.label.in_(labels))
        self._answered = {tuple(row) for row in db.execute(answered.distinct())}

    def has_history(self, new: Encoded) -> bool:
        return new[:2] in self._answered

    def overlaps(self, new: Encoded) -> bool:
        return any(
            start < new.watched_end and new.watched_start < end
            for start, end, _ in self._stretches.get(new[:2], ())
        )

    def agrees(self, new: Encoded, undisputed: bool = False) -> bool:
        for start, end, text in self._stretches.get(new[:2], ()):
            if start <= new.watched_start and new.watched_end <= end:
                if text == new.actions:
                    return True
                met = [
                    a
                    for a in _actions(text)
                    if a.start_frame < new.watched_end and new.watched_start < a.end_frame
                ]
                if undisputed and any(action.conflict for action in met):
                    return False
                return sorted(map(repr, met)) == sorted(map(repr, new.viewing().actions))
        return False


def add(db: Connection, viewings: Sequence[Encoded], author: Author, version: int) -> None:
    """Only for plain viewings that have no history: each is its own watched stretch."""
    if rows := [new._asdict() for new in viewings]:
        actions = bindparam("actions", type_=_AlreadyJson)
        origin = {"annotator": author.name, "source": author.source, "create_time": time.time()}
        state = {"version": version, "withdrawn": False, "conflict": False}
        db.execute(insert(annotations).values(actions=actions, **origin, **state), rows)
        ends: dict[str, Any] = {
            "start_frame": bindparam("watched_start"),
            "end_frame": bindparam("watched_end"),
        }
        db.execute(insert(watched).values(actions=actions, **ends), rows)


def files(db: Connection) -> list[tuple[str, str, str | None]]:
    """The video id, name and path of every file. A video's first gives it its name."""
    ordered = select(*sources.c["video_id", "name", "path"]).order_by(sources.c.path.is_(None), sources.c.id)
    return [(video_id, name, path) for video_id, name, path in db.execute(ordered)]
