"""Notices videos whose files have gone or come back, so that nobody is handed a clip that cannot be shown."""

from collections.abc import Sequence

from sqlalchemy import Connection

from nextclip.store.project_folder import ProjectFolder
from nextclip.store.tables import rankings, sources, versions, videos
from nextclip.store.tables.sources import Source
from nextclip.values.text import counted


def survey(folder: ProjectFolder, only_missing: bool = False) -> None:
    """Looks for the file of every video, or of those that were missing."""
    with folder.database.read() as db:
        marked = videos.flagged(db, "missing")
        if only_missing and not marked:
            return
        files = {key: own for key, own in sources.by_video(db).items() if key in marked or not only_missing}
    gone = {video_id for video_id, own in files.items() if not _is_there(folder, own, trust_size=False)}
    if gone != marked:
        with folder.database.write(durable=False) as db:
            _mark(db, gone - marked, marked - gone)


def recheck(folder: ProjectFolder, db: Connection, clip_ids: Sequence[int]) -> bool:
    """Before these clips are leased. Returns True if other clips can be shown than was thought.

    Files come and go by the disk, so one surprise is a reason to look for them all. It runs inside
    a write, so it reads no video that was thought to be there.
    """

    def is_there(video_id: str, trust_size: bool) -> bool:
        return _is_there(folder, sources.of_video(db, video_id), trust_size)

    shown = all(is_there(video_id, trust_size=True) for video_id in videos.of_clips(db, clip_ids))
    if shown and not any(is_there(video_id, trust_size=False) for video_id in videos.any_missing(db)):
        return False
    marked, files = videos.flagged(db, "missing"), sources.by_video(db)
    gone = {video_id for video_id, own in files.items() if not _is_there(folder, own, video_id not in marked)}
    return _mark(db, gone - marked, marked - gone)


def note(db: Connection) -> str:
    """A sentence to append that says how many of the pool's videos cannot be shown, or nothing."""
    if not (count := videos.count_missing(db)):
        return ""
    return (
        f" Left out, as their files have moved or changed: {counted(count, 'video')}. "
        "`nextclip videos` lists them; add them again from where they are now."
    )


def _is_there(folder: ProjectFolder, own: Sequence[Source], trust_size: bool) -> bool:
    if any(source.size is None or source.file(trust_size) for source in own):
        return True
    return folder.uploads.details(own[0].video_id) is not None  # as in a restored project


def _mark(db: Connection, gone: set[str], back: set[str]) -> bool:
    changed = [*videos.mark(db, gone, "missing", True), *videos.mark(db, back, "missing", False)]
    if changed:
        versions.pool_changed(db)
        rankings.ask_for_stale(db)
    return bool(changed)
