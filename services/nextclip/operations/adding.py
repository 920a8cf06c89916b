"""Adds files to a project. Each video is committed as it is decoded, so a kill loses only those under way."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from nextclip.media.files import StrPath, VideoFile, content_id, find_videos, skipped
from nextclip.model.errors import InvalidArgument, UnreadableVideo
from nextclip.model.requests import FindMissingRequest, Missing, UploadedFile
from nextclip.model.values import AddReport, SkippedFile
from nextclip.operations.parallel import OnProgress, Share, in_parallel
from nextclip.operations.step_streams import Recipe, fill_in_streams, settle_model
from nextclip.operations.words import bring_words_up_to_date
from nextclip.operations.workspace import Workspace
from nextclip.store import rankings, sources, stream_records, versions, videos
from nextclip.store.sources import NewSource

_LONGEST_PATH = 4096


@dataclass(frozen=True)
class _Candidate:
    video_id: str
    source: NewSource
    file: VideoFile | None
    """What to decode; None for an upload that never came."""


def add_paths(workspace: Workspace, paths: Sequence[StrPath], on_progress: OnProgress) -> AddReport:
    """Add files and folders of this machine, which are referred to, not copied."""
    files, problems = find_videos(paths)
    with workspace.database.read() as db:
        seen = sources.by_path(db)
    ids = {
        file: source.video_id
        for file in files
        if (source := seen.get(str(file.path)))
        and (source.size, source.modified_ns) == (file.size, file.modified_ns)
    }
    unchanged = [seen[str(file.path)].name for file in ids]
    to_read = {file: file.size for file in files if file not in ids}
    read = dict(
        in_parallel(workspace, "Reading", to_read, lambda file, _: content_id(file.path), on_progress)
    )
    candidates = []
    for file in to_read:
        if isinstance(result := read[file], UnreadableVideo):
            problems.append(skipped(file.path, result))
        else:
            new = NewSource(str(file.path), file.name, file.size, file.modified_ns)
            candidates.append(_Candidate(result, new, file))
    report = _add(workspace, candidates, on_progress)
    return AddReport(report.added, (*unchanged, *report.known), (*problems, *report.skipped))


def add_uploads(workspace: Workspace, files: Sequence[UploadedFile], on_progress: OnProgress) -> AddReport:
    candidates = []
    for file in files:
        if (
            not 0 < len(file.name) <= _LONGEST_PATH
            or len(file.path) > _LONGEST_PATH
            or "\0" in file.name + file.path
        ):
            raise InvalidArgument(
                f"Each file needs a name, and may have a path, of up to {_LONGEST_PATH} characters."
            )
        path = workspace.folder.uploads.find(file.content_id)
        upload = VideoFile.at(path, file.name) if path else None
        candidates.append(_Candidate(file.content_id, NewSource(file.path or file.name, file.name), upload))
    return _add(workspace, candidates, on_progress)


def find_missing(workspace: Workspace, request: FindMissingRequest) -> Missing:
    with workspace.database.read() as db:
        unknown = [video_id for video_id in request.content_ids if not videos.get(db, video_id)]
    return Missing(tuple(video_id for video_id in unknown if not workspace.folder.uploads.find(video_id)))


def _add(workspace: Workspace, candidates: Sequence[_Candidate], on_progress: OnProgress) -> AddReport:
    with workspace.database.read() as db:
        known_ids = videos.ids(db)
    new: dict[str, list[_Candidate]] = defaultdict(list)
    with workspace.database.write() as db:
        for candidate in candidates:
            if candidate.video_id in known_ids:
                _link(workspace, db, candidate)
            else:
                new[candidate.video_id].append(candidate)
    with workspace.database.read() as db:
        behind = stream_records.behind(db, lost_too=True)
    failures = {}
    if new or behind or workspace.settings.model:
        recipe = settle_model(workspace, on_progress)
        failures = _decode(workspace, recipe, new, on_progress)
        fill_in_streams(workspace, recipe, on_progress, lost_too=True)
    bring_words_up_to_date(workspace, on_progress)
    workspace.jobs_added()

    added, known, problems = [], [], []
    with workspace.database.read() as db:
        linked = sources.by_path(db)
    for candidate in candidates:
        if candidate.video_id in failures:
            problems.append(SkippedFile(candidate.source.path, failures[candidate.video_id]))
        elif candidate.video_id in new and candidate is new[candidate.video_id][0]:
            added.append(linked[candidate.source.path].name)
        else:
            known.append(linked[candidate.source.path].name)
    return AddReport(tuple(added), tuple(known), tuple(problems))


def _link(workspace: Workspace, db: Connection, candidate: _Candidate) -> None:
    if candidate.source.size is None:
        workspace.folder.uploads.keep(candidate.video_id)
    if sources.link(db, candidate.video_id, candidate.source):
        versions.pool_changed(db)
        rankings.ask_for_stale(db)


def _decode(
    workspace: Workspace, recipe: Recipe, new: dict[str, list[_Candidate]], on_progress: OnProgress
) -> dict[str, str]:
    """Decode and commit each new video. Returns why each of the others failed."""
    files = {video_id: file for video_id, copies in new.items() if (file := copies[0].file)}
    failures = {video_id: "it has not been uploaded" for video_id in new if video_id not in files}
    if not files:
        return failures
    from al_core.features.interest_points import InterestPoints
    from nextclip.media.analysis import Analysis, analyse  # OpenCV and Numba are slow to import
    from nextclip.media.step_sampling import StepSampler

    streams = workspace.folder.streams
    threads = max(workspace.settings.workers // len(files), 1)
    embedder = recipe.embedder(workspace.settings.workers)

    def decode(video_id: str, share: Share) -> Analysis:
        file = files[video_id]
        with (
            streams.writing_points(video_id) as append,
            streams.writing_steps(recipe.stream, video_id) as steps,
        ):

            def keep(found: InterestPoints, done: float) -> None:
                append(found)
                share(done)

            analysis = analyse(file.path, keep, threads, StepSampler(embedder, steps))
            _check_unchanged(file.path, file)
        streams.write_timeline(video_id, analysis.timeline)
        return analysis

    sizes = {video_id: file.size for video_id, file in files.items()}
    for video_id, result in in_parallel(workspace, "Indexing", sizes, decode, on_progress):
        if isinstance(result, UnreadableVideo):
            failures[video_id] = str(result)
            continue
        with workspace.database.write(durable=False) as db:
            videos.add(db, video_id, result.timeline, result.clips, result.points)
            stream_records.record(db, video_id, steps=recipe.stream, lost=False)
            for candidate in new[video_id]:
                _link(workspace, db, candidate)
    return failures


def _check_unchanged(path: Path, before: VideoFile) -> None:
    if VideoFile.at(path, before.name) != before:
        raise UnreadableVideo("it changed while it was read; add it again once it is complete")
