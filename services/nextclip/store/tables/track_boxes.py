"""The boxes that were fixed when someone finished a track, in runs of frames that do not overlap."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from nextclip.store.db.schema.tracks import track_boxes

_FRAME_BYTES = 32


class BoxRun(NamedTuple):
    start: int
    boxes: bytes
    """x, y, w and h for each frame, as little-endian doubles. NaN where the object is not visible."""

    @property
    def end(self) -> int:
        return self.start + len(self.boxes) // _FRAME_BYTES

    def within(self, start: int, end: int) -> "BoxRun":
        first, last = (max(frame - self.start, 0) for frame in (start, end))
        return BoxRun(self.start + first, self.boxes[first * _FRAME_BYTES : last * _FRAME_BYTES])


def _touching(track_id: int, span: tuple[int, int]) -> ColumnElement[bool]:
    columns = track_boxes.c
    return (columns.track_id == track_id) & (columns.start_frame < span[1]) & (columns.end_frame > span[0])


def read(db: Connection, track_id: int, span: tuple[int, int]) -> tuple[BoxRun, ...]:
    query = select(track_boxes.c.start_frame, track_boxes.c.boxes).where(_touching(track_id, span))
    return tuple(BoxRun(*row).within(*span) for row in db.execute(query.order_by(track_boxes.c.start_frame)))


def count(db: Connection, track_id: int, span: tuple[int, int]) -> int:
    """How many of the span's frames have a stored box."""
    query = select(track_boxes.c.start_frame, track_boxes.c.end_frame).where(_touching(track_id, span))
    return sum(min(end, span[1]) - max(start, span[0]) for start, end in db.execute(query))


def replace(db: Connection, track_id: int, span: tuple[int, int], runs: tuple[BoxRun, ...] = ()) -> None:
    """Of the span's frames, only those of `runs` have a stored box afterwards."""
    if span[1] <= span[0]:
        return
    removing = delete(track_boxes).where(_touching(track_id, span))
    old = [BoxRun(*row) for row in db.execute(removing.returning(*track_boxes.c["start_frame", "boxes"]))]
    kept = [part for run in old for part in (run.within(0, span[0]), run.within(span[1], run.end))]
    rows = [
        {"track_id": track_id, "start_frame": run.start, "end_frame": run.end, "boxes": run.boxes}
        for run in (*kept, *runs)
        if run.boxes
    ]
    if rows:
        db.execute(insert(track_boxes), rows)
