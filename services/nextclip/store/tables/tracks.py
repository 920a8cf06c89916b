"""Tracks, and the history of their key frames."""

import time
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, literal, select, update

from nextclip.store.db.schema.tracks import key_frames, tracks
from nextclip.store.db.schema.videos import videos as video_rows
from nextclip.store.tables import sources, track_boxes, videos
from nextclip.store.tables.videos import VideoRow
from nextclip.values.errors import NotFound
from nextclip.values.labels import Box
from nextclip.values.tracks import KeyFrame, TrackInfo

_ONE = select(tracks).where(tracks.c.id == bindparam("id"))
_REMOVED_VIDEOS = select(video_rows.c.id).where(video_rows.c.removed)
_KEYS = (
    select(key_frames.c.frame, key_frames.c.gone, *(key_frames.c[name] for name in "xywh"))
    .where(key_frames.c.track_id == bindparam("id"), key_frames.c.current)
    # Those that a shorter range leaves out come back if it grows again.
    .where(key_frames.c.frame >= bindparam("start"), key_frames.c.frame < bindparam("end"))
    .order_by(key_frames.c.frame)
)
_RETIRE = (
    update(key_frames)
    .where(key_frames.c.track_id == bindparam("track"), key_frames.c.frame == bindparam("at"))
    .values(current=False)
)


class StoredTrack(NamedTuple):
    info: TrackInfo
    video: VideoRow


def add(
    db: Connection, video_id: str, label: str, span: tuple[int, int], strategy: str, annotator: str
) -> int:
    row = {
        "video_id": video_id,
        "label": label,
        "start_frame": span[0],
        "end_frame": span[1],
        "strategy": strategy,
        "annotator": annotator,
        "create_time": time.time(),
        "withdrawn": False,
    }
    track_id: int = db.execute(insert(tracks).returning(tracks.c.id), row).scalar_one()
    return track_id


def add_key_frames(db: Connection, track_id: int, added: Sequence[KeyFrame], annotator: str) -> None:
    """None of their frames may have a current key frame."""
    shared = {"track_id": track_id, "annotator": annotator, "create_time": time.time(), "current": True}
    rows = [
        {
            **shared,
            "frame": key.frame,
            "gone": key.gone,
            **dict(zip("xywh", key.box or [None] * 4, strict=True)),
        }
        for key in added
    ]
    if rows:
        db.execute(insert(key_frames), rows)


def retire_key_frames(db: Connection, track_id: int, frames: Iterable[int]) -> None:
    if rows := [{"track": track_id, "at": frame} for frame in frames]:
        db.execute(_RETIRE, rows)


def retire_outside(db: Connection, track_id: int, span: tuple[int, int]) -> None:
    outside = ~key_frames.c.frame.between(span[0], span[1] - 1)
    db.execute(update(key_frames).where(key_frames.c.track_id == track_id, outside).values(current=False))


def copy_key_frames(db: Connection, source: int, target: int, span: tuple[int, int]) -> None:
    """With who drew them and when. Where the target has a current key frame, that one stays."""
    own = key_frames.alias()
    taken = select(own.c.frame).where(own.c.track_id == target, own.c.current)
    columns = [column for column in key_frames.c if column.name not in ("id", "track_id")]
    rows = select(literal(target), *columns).where(
        key_frames.c.track_id == source,
        key_frames.c.current,
        key_frames.c.frame.between(span[0], span[1] - 1),
        key_frames.c.frame.not_in(taken),
    )
    db.execute(insert(key_frames).from_select([key_frames.c.track_id, *columns], rows))


def describe(db: Connection, track_id: int, label: str, span: tuple[int, int]) -> None:
    changes = {"label": label, "start_frame": span[0], "end_frame": span[1]}
    db.execute(update(tracks).where(tracks.c.id == track_id).values(changes))


def withdraw(db: Connection, track_id: int, withdrawn: bool = True) -> None:
    db.execute(update(tracks).where(tracks.c.id == track_id).values(withdrawn=withdrawn))


def get(db: Connection, track_id: int) -> StoredTrack:
    row = db.execute(_ONE, {"id": track_id}).first() if 0 < track_id < 2**31 else None
    if row is None or (video := videos.get(db, row.video_id)) is None:
        raise NotFound(f"There is no track {track_id}.")
    start, end = row.start_frame, row.end_frame
    keys = tuple(
        KeyFrame(frame, None if box[0] is None else Box(*box), gone)
        for frame, gone, *box in db.execute(_KEYS, {"id": track_id, "start": start, "end": end})
    )
    info = TrackInfo(
        row.id,
        sources.name_of(db, video.id),
        row.label,
        start,
        end,
        row.strategy,
        keys,
        row.annotator,
        datetime.fromtimestamp(row.create_time, UTC),
        row.withdrawn,
        end - start in (len(keys), track_boxes.count(db, track_id, (start, end))),
    )
    return StoredTrack(info, video)


def ids(
    db: Connection,
    label: str,
    video_id: str,
    after: int = 0,
    limit: int | None = None,
    withdrawn: bool = False,
    during: tuple[int, int | None] = (0, None),
    longest: int | None = None,
) -> list[int]:
    """Oldest first. An empty `label` or `video_id` matches all. Each shares a frame with `during`."""
    wanted = [
        column == value for column, value in [(tracks.c.label, label), (tracks.c.video_id, video_id)] if value
    ]
    wanted += [tracks.c.video_id.not_in(_REMOVED_VIDEOS), tracks.c.end_frame > during[0]]
    if during[1] is not None:
        wanted.append(tracks.c.start_frame < during[1])
    if longest is not None:
        wanted.append(tracks.c.end_frame - tracks.c.start_frame <= longest)
    query = select(tracks.c.id).where(tracks.c.id > after, tracks.c.withdrawn == withdrawn, *wanted)
    return list(db.scalars(query.order_by(tracks.c.id).limit(limit)))
