"""The manifest: each video's parts, their clips, and the streams that they have."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, delete, func, insert, select, update

from nextclip.store.db.schema.index import clips, parts
from nextclip.store.db.schema.videos import videos
from nextclip.values.parts import Part, Span, parts_from
from nextclip.values.timeline import Timeline

_SHARD_CLIPS = 64
_CLIP_STEPS = 38
ROWS = select(
    parts.c.id,
    parts.c.video_id,
    *(parts.c[field] for field in Span._fields),
    *(parts.c[field] for field in Part._fields[3:]),
)
_NEW = {"cut": False, "point_count": 0, "damaged": 0, "tries": 0} | dict.fromkeys(
    ("steps", "own", "points", "words", "failure"), ""
)


def read(db: Connection, query: Select[*tuple[Any, ...]]) -> list[Part]:
    return [Part(row[0], row[1], Span(*row[2:6]), *row[6:]) for row in db.execute(query).all()]


def every(db: Connection) -> list[Part]:
    """In order of content."""
    return read(db, ROWS.order_by(parts.c.video_id, parts.c.start_frame))


def of_video(db: Connection, video_id: str) -> list[Part]:
    return read(db, ROWS.where(parts.c.video_id == video_id).order_by(parts.c.start_frame))


def plan(db: Connection, spans: Iterable[tuple[str, Sequence[Span]]]) -> None:
    """Record new videos' parts, in shards of their own and in the order in which they will be indexed."""
    planned = [
        (_turn(place, len(of_one)), video_id, span)
        for video_id, of_one in spans
        for place, span in enumerate(of_one)
    ]
    last_shard = db.scalar(select(func.max(parts.c.shard)))
    first_shard, clips_so_far, rows = 0 if last_shard is None else last_shard + 1, 0, []
    for turn, video_id, span in sorted(planned):
        shard = first_shard + clips_so_far // _SHARD_CLIPS
        rows.append({"video_id": video_id, "turn": turn, "shard": shard, **span._asdict(), **_NEW})
        clips_so_far += -(-span.steps // _CLIP_STEPS)
    if rows:
        db.execute(insert(parts), rows)


def _turn(place: int, count: int) -> int:
    """The start of a video, then its middle, then its quarters, and so on: any early turn spans all of it."""
    lowest_bit = place & -place
    return (count - 1).bit_length() - lowest_bit.bit_length() + 1 if place else 0


def _is(part: Part) -> ColumnElement[bool]:
    # Not by id, which SQLite gives out again once a video has been erased.
    same_frames = (parts.c.start_frame == part.span.start_frame) & (parts.c.end_step == part.span.end_step)
    return (parts.c.video_id == part.video_id) & same_frames


def change(db: Connection, part: Part, **values: object) -> bool:
    """False if the part is no longer there."""
    return db.execute(update(parts).where(_is(part)).values(values)).rowcount > 0


def forget_stream(db: Connection, part: Part, column: str) -> None:
    """Unless the part has another by now."""
    same = parts.c[column] == getattr(part, column)
    db.execute(update(parts).where(_is(part), same).values({column: ""}))


def add_clips(db: Connection, part: Part, spans: Iterable[tuple[int, int, int, int]]) -> None:
    """Each is a span of frames, then of ticks. A part is cut only once."""
    if db.execute(update(parts).where(_is(part), ~parts.c.cut).values(cut=True)).rowcount:
        fields = ("start_frame", "end_frame", "start_tick", "end_tick")
        rows = [{"video_id": part.video_id, **dict(zip(fields, span, strict=True))} for span in spans]
        db.execute(insert(clips), rows)
        db.execute(update(videos).where(videos.c.id == part.video_id).values(indexed=True))


def retime(db: Connection, video_id: str, timeline: Timeline, ticks_differ: bool) -> None:
    """Bring a video in line with new times. Its clips keep their frames, but may be indexed again."""
    lengths = {"seconds": float(timeline.seconds[-1]), "ticks": int(timeline.ticks[-1])}
    db.execute(update(videos).where(videos.c.id == video_id).values(lengths))
    if not ticks_differ:
        return
    for row in db.execute(select(clips).where(clips.c.video_id == video_id)).all():
        start, end = timeline.to_ticks(row.start_frame, row.end_frame)
        db.execute(update(clips).where(clips.c.id == row.id).values(start_tick=start, end_tick=end))
    before = {part.span.start_frame: part for part in of_video(db, video_id)}
    delete_of(db, video_id)
    plan(db, [(video_id, parts_from(timeline, list(before)))])
    for part in of_video(db, video_id):
        change(db, part, cut=before[part.span.start_frame].cut)


def videos_with(db: Connection, steps: str) -> set[str]:
    return set(db.scalars(select(parts.c.video_id).where(parts.c.steps == steps)))


def damaged_frames(db: Connection) -> dict[str, int]:
    """By video. Not every frame is read, so there may be more."""
    counts = select(parts.c.video_id, func.sum(parts.c.damaged)).where(parts.c.damaged > 0)
    return {video_id: int(count) for video_id, count in db.execute(counts.group_by(parts.c.video_id))}


def delete_of(db: Connection, video_id: str) -> None:
    db.execute(delete(parts).where(parts.c.video_id == video_id))


def count_points(db: Connection) -> int:
    return int(db.scalar(select(func.sum(parts.c.point_count))) or 0)


def forget_words(db: Connection) -> None:
    db.execute(update(parts).values(words=""))
