"""Adds files to a project, a wave at a time, so that the first are indexed while later ones are read."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from nextclip.indexing.changed_files import carry_labels
from nextclip.indexing.host import Host
from nextclip.indexing.intake import Candidate, Intake, Surveyed, enter, waves
from nextclip.indexing.step_streams import settle_model
from nextclip.indexing.waiting import await_hurried, await_selectable, wake_indexer
from nextclip.media.files import StrPath, VideoFile, scan
from nextclip.store.tables import (
    backlog,
    parts,
    rankings,
    sources,
    unreadable,
    versions,
    videos,
)
from nextclip.store.tables.sources import NewSource
from nextclip.values.errors import UnreadableVideo
from nextclip.values.indexing import PLAIN, AddOptions
from nextclip.values.jobs import Cancelled
from nextclip.values.progress import OnProgress, Progress
from nextclip.values.requests.uploads import UploadedFile
from nextclip.values.text import counted
from nextclip.values.videos import AddReport, SkippedFile


def add_paths(
    host: Host, paths: Sequence[StrPath], on_progress: OnProgress, options: AddOptions = PLAIN
) -> AddReport:
    """Add files and folders of this machine, which are referred to, not copied."""
    files, problems, notes = scan(paths)
    report = add_files(host, files, on_progress, options)
    return replace(report, skipped=(*problems, *report.skipped), notes=(*notes, *report.notes))


def add_files(
    host: Host, files: Sequence[VideoFile], on_progress: OnProgress, options: AddOptions
) -> AddReport:
    with host.database.read() as db:
        seen = sources.by_path(db)
    candidates = []
    for file in files:
        source = NewSource(str(file.path), file.name, file.size, file.modified_ns)
        old = seen.get(source.path)
        unchanged = old and (old.size, old.modified_ns) == (file.size, file.modified_ns)
        candidates.append(Candidate(source, file, file.size, old.video_id if old and unchanged else ""))
    return _Addition(host, options, on_progress).of(candidates)


def add_uploads(
    host: Host, files: Sequence[UploadedFile], on_progress: OnProgress, options: AddOptions
) -> AddReport:
    candidates = []
    for file in files:
        upload, source = (
            host.folder.uploads.details(file.content_id),
            NewSource(file.path or file.name, file.name),
        )
        candidates.append(Candidate(source, None, upload.size if upload else 0, file.content_id))
    return _Addition(host, options, on_progress).of(candidates)


class _Addition:
    def __init__(self, host: Host, options: AddOptions, on_progress: OnProgress) -> None:
        self._host, self._options, self._on_progress = host, options, on_progress
        self._problems: list[SkippedFile] = []
        self._linked: dict[str, str] = {}  # each usable file's video, by its path
        self._first_paths: dict[str, str] = {}  # by new video
        self._notes: dict[str, list[str]] = defaultdict(list)

    def of(self, candidates: Sequence[Candidate]) -> AddReport:
        try:
            self._read(candidates)
            changed = carry_labels(self._host, set(self._linked.values()), self._on_progress)
            self._await_index()
        except Cancelled:
            with self._host.database.write() as db:
                for video_id in self._first_paths:
                    backlog.set_aside(db, video_id, "its addition was cancelled")
            self._name_failures()
            raise
        self._name_failures()
        self._host.prepare_pool(self._on_progress)
        return replace(self._report(candidates), changed=changed)

    def _read(self, candidates: Sequence[Candidate]) -> None:
        host = self._host
        if candidates or host.wanted_model:
            settle_model(host, self._on_progress)
        intake = Intake(host, self._options.fps, self._on_progress)
        done, total = 0, sum(candidate.size for candidate in candidates)
        for wave in waves(candidates, host.settings.workers):
            intake.progress = Progress("Reading", done, total)
            self._enter(wave, intake)
            done += sum(candidate.size for candidate in wave)
        with host.database.write(durable=False) as db:
            backlog.forget_failures(db, set(self._linked.values()) if candidates else None)
        self._on_progress(Progress("Reading", 1, 1))

    def _await_index(self) -> None:
        host = self._host
        if self._options.refine:
            with host.database.write(durable=False) as db:
                backlog.hurry(db, None)
        await_selectable(host, self._on_progress)
        if self._options.refine:
            await_hurried(host, self._on_progress)

    def _report(self, candidates: Sequence[Candidate]) -> AddReport:
        added: list[str] = []
        known: list[str] = []
        notes = []
        with self._host.database.read() as db:
            named = sources.by_path(db)
        for path in (candidate.source.path for candidate in candidates):
            if (video_id := self._linked.get(path)) and path in named:
                (added if self._first_paths.pop(video_id, None) else known).append(named[path].name)
                notes += [f"{named[path].name}: {note}." for note in self._notes.pop(video_id, ())]
        return AddReport(tuple(added), tuple(known), tuple(self._problems), notes=tuple(notes))

    def _enter(self, wave: Sequence[Candidate], intake: Intake) -> None:
        unread = [candidate for candidate in wave if not candidate.video_id]
        read = dict(zip(unread, intake.identify(unread), strict=True))
        identified = []
        for candidate in wave:
            result = read.get(candidate, candidate)
            if isinstance(result, UnreadableVideo):
                self._problems.append(SkippedFile(candidate.source.path, str(result)))
            else:
                identified.append((result, candidate.file is None or candidate in read))
        surveyed = intake.survey([candidate for candidate, _ in identified])
        with self._host.database.write() as db:
            sound = {id_: result for id_, result in surveyed.items() if isinstance(result, Surveyed)}
            self._notes |= {video_id: list(result.notes) for video_id, result in sound.items()}
            for video_id in (video_id for video_id, result in sound.items() if result.retimed):
                if any(part.own for part in parts.of_video(db, video_id)):
                    self._notes[video_id].append("its times have changed, so add its embeddings again")
            new_parts = {video_id: enter(db, video_id, result) for video_id, result in sound.items()}
            parts.plan(db, new_parts.items())
            changed = any(result.retimed for result in sound.values())
            for candidate, needs_link in identified:
                video_id, path = candidate.video_id, candidate.source.path
                if isinstance(failure := surveyed.get(video_id), UnreadableVideo):
                    self._problems.append(SkippedFile(path, str(failure)))
                    continue
                self._linked[path] = video_id
                if new_parts.get(video_id):
                    self._first_paths.setdefault(video_id, path)
                changed |= needs_link and sources.link(db, video_id, candidate.source)
            if self._options.refine:
                backlog.hurry(db, list(sound))
            if changed:
                _pool_changed(db)
        if sound:
            wake_indexer(self._host)

    def _name_failures(self) -> None:
        """A new video of which nothing can be decoded is not kept."""
        with self._host.database.write() as db:
            failed = {failure.video_id: failure for failure in reversed(backlog.failures(db))}
            for video_id in failed.keys() & set(self._linked.values()):
                video, (_, start, _, reason) = videos.get(db, video_id), failed[video_id]
                if video and video.indexed:
                    self._notes[video_id].append(f"from frame {start:,}, some is not indexed: {reason}")
                    continue
                videos.discard(db, video_id)
                for path in [path for path, linked in self._linked.items() if linked == video_id]:
                    self._problems.append(SkippedFile(path, reason))
                    del self._linked[path]
            for video_id, count in parts.damaged_frames(db).items():
                if video_id in self._first_paths:
                    self._notes[video_id].append(
                        f"it has at least {counted(count, 'damaged frame')}; each repeats the picture before"
                    )
            unreadable.record(db, self._problems)
            rankings.ask_for_stale(db)
        self._host.jobs_added()


def _pool_changed(db: Connection) -> None:
    versions.pool_changed(db)
    rankings.ask_for_stale(db)
