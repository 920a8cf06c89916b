"""Moves answers and tracks to the video that has the same frames, cutting those that only partly fit.

A row keeps its id wherever that leaves the history of each stretch of frames in order.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, insert, select, update

from nextclip.store.db.schema.labels import annotations, watched
from nextclip.store.db.schema.tracks import key_frames, tracks
from nextclip.store.tables import erasure, held_out, track_boxes, versions
from nextclip.store.tables.videos import VideoRow
from nextclip.values.frame_runs import Run
from nextclip.values.spans import Span, overlap, without

Row = dict[str, Any]


class _Part(NamedTuple):
    """Frames of the old video, and where their labels go."""

    span: Span
    video_id: str
    shift: int

    def place(self, start: int, end: int) -> Span | None:
        start, end = max(start, self.span[0]), min(end, self.span[1])
        return (start + self.shift, end + self.shift) if start < end else None


@dataclass
class Tally:
    """Ids of those that are not withdrawn. One that was cut is in both."""

    carried: set[int] = field(default_factory=set)
    left: set[int] = field(default_factory=set)


class Carrier:
    """If the old video is still in the pool, through another file, it keeps all that it has."""

    def __init__(self, db: Connection, old: VideoRow, new_id: str, runs: Sequence[Run]) -> None:
        self._db, self._old, self._new_id = db, old, new_id
        others = without([(0, old.frames)], [run[:2] for run in runs])
        self._parts = [_Part(run[:2], new_id, run.shift) for run in runs]
        self._parts += [_Part(span, old.id, 0) for span in others]
        self._track_ids: dict[tuple[int, _Part], int] = {}
        self.answers, self.tracks = Tally(), Tally()

    def carry(self) -> None:
        for track in self._rows(tracks, video_id=self._old.id):
            self._carry_track(track)
        present = self._rows(annotations, video_id=self._new_id)
        self._keep_apart(present, self._carry_answers())
        if self._old.id in held_out.video_ids(self._db):
            held_out.hold(self._db, [self._new_id])
        self._db.execute(watched.delete().filter_by(video_id=self._old.id))

    def _carry_track(self, track: Row) -> None:
        """Each part that has key frames becomes a track. The one with most keeps the id."""
        keys: dict[_Part, list[Row]] = defaultdict(list)
        for key in self._rows(key_frames, track_id=track["id"]):
            keys[next(part for part in self._parts if part.place(key["frame"], key["frame"] + 1))].append(key)
        span = track["start_frame"], track["end_frame"]
        fixed = track_boxes.read(self._db, track["id"], span)
        if self._old.replaced:
            track_boxes.replace(self._db, track["id"], span)
        boxes = {part: sum(_shows_a_box(key, span) for key in own) for part, own in keys.items()}
        first = max(boxes, key=boxes.__getitem__, default=None)
        for part, own in keys.items():
            withdrawn = track["withdrawn"] or not boxes[part]
            if not self._is_stored(self.tracks, track, part):
                continue
            start, end = part.place(*span) or part.span
            piece = {
                "video_id": part.video_id,
                "start_frame": start,
                "end_frame": end,
                "withdrawn": withdrawn,
            }
            track_id = self._store(tracks, track | piece, in_place=part == first)
            for key in own:
                self._store(
                    key_frames, key | {"track_id": track_id, "frame": key["frame"] + part.shift}, True
                )
            runs = (run.within(*part.span) for run in fixed)
            moved = tuple(run._replace(start=run.start + part.shift) for run in runs)
            track_boxes.replace(self._db, track_id, (start, end), moved)
            if not withdrawn or track["withdrawn"]:
                self._track_ids[track["id"], part] = track_id

    def _carry_answers(self) -> list[Row]:
        """Returns those that the new video gains."""
        version = versions.labels_changed(self._db, [])
        ids: dict[tuple[int, _Part], int] = {}
        renumbered: set[_Part] = set()
        gained = []
        for answer in self._rows(annotations, video_id=self._old.id):
            id_is_free = True
            for part in self._parts:
                piece = self._piece(answer, part)
                if piece is None or not self._is_stored(self.answers, answer, part):
                    continue
                for column in ("unseen", "beside"):
                    piece[column] = [
                        ids[one, part] for one in answer[column] or () if (one, part) in ids
                    ] or None
                if part.video_id == self._new_id:  # nobody has seen it there yet
                    piece |= {
                        "version": version,
                        "earlier_versions": [version] if answer["withdrawn"] else None,
                    }
                    gained.append(piece)
                in_place = id_is_free and part not in renumbered
                piece["id"] = ids[answer["id"], part] = self._store(annotations, piece, in_place)
                id_is_free &= not in_place
                if not in_place:
                    renumbered.add(part)
            if id_is_free and self._old.replaced:
                erasure.delete_rows(self._db, annotations, annotations.c.id == answer["id"])
        return gained

    def _piece(self, answer: Row, part: _Part) -> Row | None:
        actions = [
            action
            | {"start": span[0], "end": span[1], "track": self._track_ids.get((action.get("track"), part))}
            for action in answer["actions"]
            if (span := part.place(action["start"], action["end"]))
        ]
        frames = None if answer["added"] else part.place(answer["watched_start"], answer["watched_end"])
        if frames is None and not actions:
            return None
        start, end = frames or _hull((action["start"], action["end"]) for action in actions)
        cut = {"watched_start": start, "watched_end": end, "actions": actions, "added": frames is None}
        return answer | cut | {"video_id": part.video_id}

    def _keep_apart(self, present: Sequence[Row], gained: Sequence[Row]) -> None:
        """Answers to the new video and to the old one had not seen each other, so none replaces another."""
        changed = {}
        for pair in ((own, other) for own in present for other in gained if own["label"] == other["label"]):
            earlier, later = sorted(pair, key=lambda answer: answer["id"])
            if overlap(_reach(earlier), _reach(later)):
                changed[later["id"]] = later["unseen"] = sorted({*(later["unseen"] or ()), earlier["id"]})
        for answer_id, unseen in changed.items():
            self._db.execute(update(annotations).filter_by(id=answer_id).values(unseen=unseen))

    def _is_stored(self, tally: Tally, row: Row, part: _Part) -> bool:
        """Counts a piece, and says whether it is to be written."""
        carried = part.video_id == self._new_id
        if not row["withdrawn"]:
            (tally.carried if carried else tally.left).add(row["id"])
        return carried or self._old.replaced

    def _rows(self, table: Table, **wanted: object) -> list[Row]:
        rows = self._db.execute(select(table).filter_by(**wanted).order_by(table.c.id))
        return [dict(row) for row in rows.mappings()]

    def _store(self, table: Table, row: Row, in_place: bool) -> int:
        values = {name: value for name, value in row.items() if name != "id"}
        if in_place and self._old.replaced:
            self._db.execute(update(table).where(table.c.id == row["id"]), values)
            return int(row["id"])
        return int(self._db.execute(insert(table).returning(table.c.id), values).scalar_one())


def _shows_a_box(key: Row, span: Span) -> bool:
    return bool(key["current"] and key["x"] is not None and span[0] <= key["frame"] < span[1])


def _hull(spans: Iterable[Span]) -> Span:
    starts, ends = zip(*spans, strict=True)
    return min(starts), max(ends)


def _reach(answer: Row) -> Span:
    own = answer["watched_start"], answer["watched_end"]
    return _hull([own, *((action["start"], action["end"]) for action in answer["actions"])])
