"""The counts behind `status`."""

from sqlalchemy import Connection, func, select

from nextclip.store.db.schema.labels import watched
from nextclip.store.db.schema.videos import videos
from nextclip.store.tables import (
    conflicts,
    estimates,
    held_out,
    progress,
    rankings,
    second_opinions,
    stream_records,
    versions,
)
from nextclip.store.tables.videos import IN_POOL, count_missing
from nextclip.values.status import LabelStatus, Status


def of_project(db: Connection) -> Status:
    count, seconds = db.execute(select(func.count(), func.sum(videos.c.seconds)).where(IN_POOL)).one()
    return Status(
        version=versions.state(db).version,
        videos=count,
        clips=progress.count_clips(db),
        seconds=seconds or 0.0,
        unfinished_videos=db.execute(select(func.count()).where(~videos.c.indexed)).scalar_one(),
        leased_clips=len(progress.leased_clips(db)),
        pending_rankings=len(rankings.stale(db)),
        labels=tuple(_of_label(db, name) for name in versions.label_names(db)),
        model=stream_records.choice(db).model,
        videos_without_streams=len(stream_records.behind(db)),
        videos_with_embeddings=stream_records.count_with_own(db),
        missing_videos=count_missing(db),
        held_out_videos=len(held_out.video_ids(db)),
    )


def _of_label(db: Connection, label: str) -> LabelStatus:
    seconds = (watched.c.end_frame - watched.c.start_frame) * videos.c.seconds / videos.c.frames
    totals = select(func.sum(watched.c.action_count), func.sum(seconds)).select_from(watched.join(videos))
    actions, seconds_watched = db.execute(totals.where(watched.c.label == label)).one()
    return LabelStatus(
        label=label,
        actions=actions or 0,
        labelled_clips=progress.count_clips(db, progress.is_labelled(label)),
        unlabelled_clips=progress.count_clips(db, progress.is_unlabelled(label)),
        seconds_watched=seconds_watched or 0.0,
        estimate=estimates.get(db, label),
        conflicts=conflicts.count(db, label),
        agreement=second_opinions.agreement(db, label),
    )
