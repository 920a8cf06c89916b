"""Folders and buckets that the server reads for a caller: only those that its operator has allowed."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from nextclip.indexing.additions import add_uploads
from nextclip.indexing.host import Host
from nextclip.media.files import is_video_name, scan
from nextclip.media.packing import opened_for_upload
from nextclip.store.tables import sources as known_sources
from nextclip.values.errors import LimitExceeded, PermissionDenied
from nextclip.values.indexing import AddOptions
from nextclip.values.progress import OnProgress, Progress
from nextclip.values.requests.uploads import UploadedFile
from nextclip.values.settings import Settings
from nextclip.values.text import counted
from nextclip.values.videos import AddReport, SkippedFile

_CHUNK = 8 * 2**20
_S3 = "s3://"


def _parts(source: str) -> tuple[str, ...]:
    """Links are followed first, so that one cannot lead out of an allowed folder."""
    if source.startswith(_S3):
        return (_S3, *source.removeprefix(_S3).rstrip("/").split("/"))
    return Path(source.removeprefix("file://")).resolve().parts


def is_allowed(settings: Settings, source: str) -> bool:
    parts = () if "\0" in source else _parts(source)
    roots = map(_parts, settings.allowed_sources)
    return not {"", ".", ".."} & set(parts) and any(parts[: len(root)] == root for root in roots)


def check_allowed(source: str, settings: Settings) -> None:
    if not is_allowed(settings, source):
        raise PermissionDenied(
            f"The server may not read {source!r}. Upload the files, or add it to NEXTCLIP_ALLOWED_SOURCES."
        )


def add_copies(
    host: Host,
    files: Sequence[UploadedFile],
    sources: Sequence[str],
    allowed: Callable[[str], bool],
    on_progress: OnProgress,
    options: AddOptions,
) -> AddReport:
    """Add the `files` that were uploaded, and copies of the videos in `sources`."""
    notes: list[str] = []
    copied, problems = _copy_in(host, sources, allowed, on_progress, notes) if sources else ([], [])
    report = add_uploads(host, [*files, *copied], on_progress, options)
    return replace(report, skipped=(*problems, *report.skipped), notes=(*notes, *report.notes))


def _copy_in(
    host: Host,
    sources: Sequence[str],
    allowed: Callable[[str], bool],
    on_progress: OnProgress,
    notes: list[str],
) -> tuple[list[UploadedFile], list[SkippedFile]]:
    """Make an upload of each video, so that every worker can read it and its labels outlive the original."""
    from nextclip.store.files.storage import Storage, StorageRefused

    problems: list[SkippedFile] = []
    found = [file for source in sources for file in _videos_in(source, allowed, problems, notes)]
    with host.database.read() as db:
        known = known_sources.by_path(db)
    storage_at = functools.cache(Storage)
    copied = []
    for done, (path, name, size, modified_ns) in enumerate(found):
        on_progress(Progress("Copying", done, len(found)))
        earlier = known.get(path)
        uploaded = earlier and host.folder.uploads.details(earlier.video_id)
        if earlier and uploaded and uploaded.size == size and uploaded.modified_ns > modified_ns:
            copied.append(UploadedFile(earlier.video_id, name, path))
            continue
        folder, _, file_name = path.rpartition("/")
        try:
            in_bucket = path.startswith(_S3)
            with storage_at(folder).open(file_name) if in_bucket else opened_for_upload(Path(path)) as file:
                content_id = host.folder.uploads.receive(iter(functools.partial(file.read, _CHUNK), b""))
            copied.append(UploadedFile(content_id, name, path))
        except (LimitExceeded, OSError, StorageRefused) as error:
            problems.append(SkippedFile(path, f"it cannot be copied ({error})"))
    return copied, problems


def _videos_in(
    source: str, allowed: Callable[[str], bool], problems: list[SkippedFile], notes: list[str]
) -> Iterator[tuple[str, str, int, int]]:
    """Path, name, size and time of change."""
    from nextclip.store.files.storage import Storage, StorageRefused

    if source.startswith(_S3):
        storage = Storage(source)
        try:
            single = storage.details("")
            listed = [single] if single else storage.files()
        except (OSError, StorageRefused) as error:
            problems.append(SkippedFile(source, f"it cannot be read ({error})"))
            return
        files = [file for file in listed if single or is_video_name(file.name)]
        if others := [file.name for file in listed if not single and not is_video_name(file.name)]:
            notes.append(
                f"{source}: {counted(len(others), 'file')} passed over as not video, such as {others[0]}."
            )
        if not files:
            problems.append(SkippedFile(source, "there are no video files there"))
        for name, size, modified_ns in files:
            yield (
                f"{source.rstrip('/')}/{name}".rstrip("/"),
                name or PurePosixPath(source).name,
                size,
                modified_ns,
            )
        return
    local, unreadable, passed_over = scan([source.removeprefix("file://")])
    notes += passed_over
    problems += unreadable
    for file in local:
        if allowed(str(file.path)):
            yield str(file.path), file.name, file.size, file.modified_ns
        else:
            problems.append(SkippedFile(str(file.path), "it links to a place that the server may not read"))
