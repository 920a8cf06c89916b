"""Brings back what is added again, and carries labels over to a changed file's new content."""

import contextlib
import hashlib
from collections.abc import Collection, Iterable
from pathlib import Path

from nextclip.indexing.host import Host
from nextclip.store import presence
from nextclip.store.files import fingerprint_files
from nextclip.store.project_folder import ProjectFolder
from nextclip.store.tables import sources, video_changes, video_pool, videos
from nextclip.store.tables.carried_labels import Carrier
from nextclip.store.tables.sources import Source
from nextclip.store.tables.video_changes import Change
from nextclip.store.tables.videos import VideoRow
from nextclip.values.errors import NotReady, UnreadableVideo
from nextclip.values.frame_runs import Fingerprints, Run, same_runs
from nextclip.values.progress import OnProgress, Progress
from nextclip.values.videos import ChangedFile

_CHUNK = 8 * 2**20


def carry_labels(host: Host, video_ids: Iterable[str], on_progress: OnProgress) -> tuple[ChangedFile, ...]:
    """`video_ids` are those of every file that was just added, new or not."""
    added = set(video_ids)
    lacking = _without_fingerprints(host, added)
    with host.database.write() as db:
        video_pool.set_removed(db, added, False)
        sources.link_remuxed(db, {file.video_id for file in lacking})
    presence.survey(host.folder, only_missing=True)
    for done, file in enumerate(lacking):
        host.check_open()
        on_progress(Progress("Fingerprinting frames", done, len(lacking)))
        _keep_fingerprints(host, file)
    with host.database.holding("carry"):
        with host.database.read() as db:
            changes = video_changes.pending(db)
        reports = []
        for done, change in enumerate(changes):
            on_progress(Progress("Comparing changed files", done, len(changes)))
            reports += _carry(host, change)
    return tuple(reports)


def _without_fingerprints(host: Host, video_ids: Collection[str]) -> list[Source]:
    """Among users' own files, which may change. An upload keeps its content."""
    with host.database.read() as db:
        files = [file for video_id in sorted(video_ids) for file in sources.of_video(db, video_id)]
    own = (file for file in files if file.path and file.size is not None)
    return [file for file in own if not fingerprint_files.exists(host.folder.storage, file.video_id)]


def _keep_fingerprints(host: Host, file: Source) -> None:
    with host.database.read() as db:
        video = videos.get(db, file.video_id)
    if video and (path := file.file()):
        found = _of_file(path, video.frames)
        if found is not None and file.file():  # it has not changed meanwhile
            fingerprint_files.write(host.folder.storage, video.id, found)


def _carry(host: Host, change: Change) -> list[ChangedFile]:
    folder = host.folder
    with folder.database.read() as db:
        old, new = (sources.find(db, video_id) for video_id in change)
    runs = _same_frames(folder, old, new, host.settings.workers)
    if runs is None:
        return []  # it has changed once more; the next `add` sees to both
    with folder.database.write() as db:
        carrier = Carrier(db, sources.find(db, old.id), new.id, runs)
        carrier.carry()
        video_changes.finish(db, change)
        video_pool.refresh(db, change)
        if old.replaced:
            video_pool.end_leases(db, [old.id])
        answers, tracks = carrier.answers, carrier.tracks
        report = ChangedFile(
            name=sources.name_of(db, new.id),
            old_name=sources.name_of(db, old.id),
            same_frames=sum(run.end - run.start for run in runs),
            old_frames=old.frames,
            carried_answers=len(answers.carried),
            carried_tracks=len(tracks.carried),
            left_answers=len(answers.left),
            left_tracks=len(tracks.left),
        )
    return [report]


def _same_frames(folder: ProjectFolder, old: VideoRow, new: VideoRow, threads: int) -> list[Run] | None:
    """None if the new content cannot be read."""
    if (now := _of_video(folder, new)) is None:
        return None
    before = _of_video(folder, old)
    if before is None:
        before = _of_start(folder, old, new)
    if before is not None:
        return same_runs(before, now)
    from nextclip.indexing.first_release_frames import same_start  # OpenCV and Numba are slow to import

    with contextlib.suppress(NotReady, UnreadableVideo):
        return same_start(folder, old, folder.video_file(new.id), threads)
    return None


def _of_video(folder: ProjectFolder, video: VideoRow) -> Fingerprints | None:
    if (stored := fingerprint_files.read(folder.storage, video.id, video.frames)) is not None:
        return stored
    with contextlib.suppress(NotReady):
        return _of_file(folder.video_file(video.id), video.frames)
    return None


def _of_start(folder: ProjectFolder, old: VideoRow, new: VideoRow) -> Fingerprints | None:
    """A recording that has only grown still begins with the old file, byte for byte."""
    with folder.database.read() as db:
        left = max(file.size or 0 for file in sources.of_video(db, old.id))
    digest = hashlib.sha256()
    with contextlib.suppress(NotReady), folder.storage.scratch() as start:
        path = folder.video_file(new.id)
        if path.is_file() and 0 < left < path.stat().st_size:
            with path.open("rb") as whole, start.open("wb") as file:
                while chunk := whole.read(min(left, _CHUNK)):
                    digest.update(chunk)
                    left -= file.write(chunk)
        if digest.hexdigest() == old.id:
            return _of_file(start, old.frames)
    return None


def _of_file(path: Path, frames: int) -> Fingerprints | None:
    from nextclip.media.fingerprints import frame_fingerprints  # PyAV is slow to import

    with contextlib.suppress(UnreadableVideo):
        if len(found := frame_fingerprints(path, frames)) == frames:
            return found
    return None
