"""Takes every trace of some videos out of the database."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, delete, select

from nextclip.store.db.schema.exchange import links as links_table
from nextclip.store.db.schema.index import clips, rankings
from nextclip.store.db.schema.jobs import attempts, outbox, requests
from nextclip.store.db.schema.labels import annotations, tasks
from nextclip.store.db.schema.tracks import tracks
from nextclip.store.db.schema.videos import videos
from nextclip.store.tables import erasure, label_names, links, sources, versions
from nextclip.store.tables.histories import batches


def erase(db: Connection, video_ids: Sequence[str]) -> None:
    files = sources.by_video(db)
    names = {text for video_id in video_ids for file in files.pop(video_id, []) for text in _names_of(file)}
    labels: set[str] = set()
    for video_id in video_ids:
        links.forget_video(db, video_id)
    for batch in batches(video_ids):
        for table in (annotations, tracks):
            labels.update(db.scalars(select(table.c.label).where(table.c.video_id.in_(batch)).distinct()))
        _forget_results(db, batch)
        erasure.delete_rows(db, videos, videos.c.id.in_(batch))
    _forget_labels(db, labels)
    erasure.scrub(db, names - {file.name for own in files.values() for file in own})
    versions.pool_changed(db)


def _names_of(file: sources.Source) -> set[str]:
    return {file.video_id, file.name, sources.without_id(file), file.path or file.name}


def _forget_results(db: Connection, video_ids: Sequence[str]) -> None:
    """What is remembered of a request names its answers, its tasks or its track by id."""
    answers = set(db.scalars(select(annotations.c.id).where(annotations.c.video_id.in_(video_ids))))
    own_tracks = set(db.scalars(select(tracks.c.id).where(tracks.c.video_id.in_(video_ids))))
    own_tasks = set(db.scalars(select(tasks.c.id).join(clips).where(clips.c.video_id.in_(video_ids))))

    def is_about_them(result: Any) -> bool:
        match result:
            case int():
                return result in own_tracks
            case [int(), list(answer_ids), *_]:
                return not answers.isdisjoint(answer_ids)
            case list():
                return not own_tasks.isdisjoint(item for item in result if isinstance(item, str))
        return False

    about = [
        key for key, result in db.execute(select(requests.c.id, requests.c.result)) if is_about_them(result)
    ]
    for batch in batches(about):
        db.execute(delete(requests).where(requests.c.id.in_(batch)))


def _forget_labels(db: Connection, labels: Collection[str]) -> None:
    """Those of them that no other video was answered, tracked or asked about."""
    unused = set(labels)
    for table in (annotations, tracks):
        unused.difference_update(db.scalars(select(table.c.label).distinct()))
    for table in (tasks, links_table) if unused else ():
        unused.difference_update(*db.scalars(select(table.c.labels)))
    for name in unused:
        label_names.forget(db, name)
    for ranking_id, key in db.execute(select(rankings.c.id, rankings.c.labels)).all():
        if not unused.isdisjoint(key.split("\n")):
            erasure.delete_rows(db, rankings, rankings.c.id == ranking_id)
            for table in (outbox, attempts):
                db.execute(delete(table).filter_by(kind="rank", subject=ranking_id))
