"""Takes videos out of the pool, and puts them back."""

from collections.abc import Collection, Iterable

from sqlalchemy import Connection, delete, select

from nextclip.store.db.schema.index import clips
from nextclip.store.db.schema.labels import leases
from nextclip.store.tables import annotations, histories, rankings, versions, videos


def set_removed(db: Connection, video_ids: Iterable[str], removed: bool) -> None:
    """A removed video keeps its history, which comes to nothing until the video is back."""
    if changed := videos.mark(db, video_ids, "removed", removed):
        refresh(db, changed)
        end_leases(db, changed)


def refresh(db: Connection, video_ids: Collection[str]) -> None:
    """After these videos have left or joined the pool, or their answers have been moved."""
    subjects = [subject for video_id in video_ids for subject in annotations.subjects(db, video_id=video_id)]
    histories.rewrite(db, subjects)
    versions.labels_changed(db, {subject.label for subject in subjects})
    versions.pool_changed(db)
    rankings.ask_for_stale(db)


def end_leases(db: Connection, video_ids: Iterable[str]) -> None:
    for batch in histories.batches(video_ids):
        own = select(clips.c.id).where(clips.c.video_id.in_(batch))
        db.execute(delete(leases).where(leases.c.clip_id.in_(own)))
