"""Adds files to a project. Each video is committed as it is decoded, so a kill loses only those under way."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from nextclip.indexing.host import Host
from nextclip.indexing.parallel import in_parallel
from nextclip.indexing.step_streams import Recipe, fill_in_streams, settle_model
from nextclip.indexing.words import bring_words_up_to_date
from nextclip.media.files import StrPath, VideoFile, content_id, find_videos, skipped
from nextclip.store.tables import rankings, sources, stream_records, versions, videos
from nextclip.store.tables.sources import NewSource
from nextclip.values.errors import UnreadableVideo
from nextclip.values.progress import OnProgress
from nextclip.values.requests.uploads import UploadedFile
from nextclip.values.videos import AddReport, SkippedFile


@dataclass(frozen=True)
class _Candidate:
    video_id: str
    source: NewSource
    file: VideoFile | None
    """None for an upload."""
    size: int


def add_paths(host: Host, paths: Sequence[StrPath], on_progress: OnProgress) -> AddReport:
    """Add files and folders of this machine, which are referred to, not copied."""
    files, problems = find_videos(paths)
    with host.database.read() as db:
        seen = sources.by_path(db)
    ids = {
        file: source.video_id
        for file in files
        if (source := seen.get(str(file.path)))
        and (source.size, source.modified_ns) == (file.size, file.modified_ns)
    }
    unchanged = [seen[str(file.path)].name for file in ids]
    to_read = {file: file.size for file in files if file not in ids}
    read = dict(in_parallel(host, "Reading", to_read, lambda file, _: content_id(file.path), on_progress))
    candidates = []
    for file in to_read:
        if isinstance(result := read[file], UnreadableVideo):
            problems.append(skipped(file.path, result))
        else:
            new = NewSource(str(file.path), file.name, file.size, file.modified_ns)
            candidates.append(_Candidate(result, new, file, file.size))
    report = _add(host, candidates, on_progress)
    return AddReport(report.added, (*unchanged, *report.known), (*problems, *report.skipped))


def add_uploads(host: Host, files: Sequence[UploadedFile], on_progress: OnProgress) -> AddReport:
    candidates = []
    for file in files:
        upload = host.folder.uploads.details(file.content_id)
        source = NewSource(file.path or file.name, file.name)
        candidates.append(_Candidate(file.content_id, source, None, upload.size if upload else 0))
    return _add(host, candidates, on_progress)


def _add(host: Host, candidates: Sequence[_Candidate], on_progress: OnProgress) -> AddReport:
    with host.database.read() as db:
        known_ids = videos.ids(db)
    new: dict[str, list[_Candidate]] = defaultdict(list)
    with host.database.write() as db:
        for candidate in candidates:
            if candidate.video_id in known_ids:
                _link(db, candidate)
            else:
                new[candidate.video_id].append(candidate)
    with host.database.read() as db:
        behind = stream_records.behind(db, lost_too=True)
    failures = {}
    if new or behind or host.settings.model:
        recipe = settle_model(host, on_progress)
        failures = _decode(host, recipe, new, on_progress)
        fill_in_streams(host, recipe, on_progress, lost_too=True)
    bring_words_up_to_date(host, on_progress)
    host.jobs_added()

    added, known, problems = [], [], []
    with host.database.read() as db:
        linked = sources.by_path(db)
    for candidate in candidates:
        if candidate.video_id in failures:
            problems.append(SkippedFile(candidate.source.path, failures[candidate.video_id]))
        elif candidate.video_id in new and candidate is new[candidate.video_id][0]:
            added.append(linked[candidate.source.path].name)
        else:
            known.append(linked[candidate.source.path].name)
    return AddReport(tuple(added), tuple(known), tuple(problems))


def _link(db: Connection, candidate: _Candidate) -> None:
    if sources.link(db, candidate.video_id, candidate.source):
        versions.pool_changed(db)
        rankings.ask_for_stale(db)


def _decode(
    host: Host, recipe: Recipe, new: dict[str, list[_Candidate]], on_progress: OnProgress
) -> dict[str, str]:
    """Decode and commit each new video. Returns why each of the others failed."""
    if not new:
        return {}
    from nextclip.indexing.decoder import (
        Decoder,
        Undecoded,  # OpenCV and Numba are slow to import
    )

    sizes = {Undecoded(video_id, copies[0].file): copies[0].size for video_id, copies in new.items()}
    portable = not any(video.file for video in sizes)
    cores = 1 if portable and host.settings.ray_address else host.settings.workers
    decoder = Decoder(host.folder.storage, recipe.name, recipe.stream, max(cores // len(new), 1), cores)
    failures = {}
    for (video_id, _), result in in_parallel(host, "Indexing", sizes, decoder, on_progress, portable):
        if isinstance(result, UnreadableVideo):
            failures[video_id] = str(result)
            continue
        with host.database.write(durable=False) as db:
            videos.add(db, video_id, result.timeline, result.clips, result.points)
            stream_records.record(db, video_id, steps=recipe.stream, lost=False)
            for candidate in new[video_id]:
                _link(db, candidate)
    return failures
