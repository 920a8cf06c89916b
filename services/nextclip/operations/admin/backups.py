"""Backs up and restores every project of a folder or a cluster, and moves projects between the two."""

import contextlib
import functools
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from nextclip.media import picture_folders
from nextclip.store import backup_folder, project_copy
from nextclip.store.deployment import Deployment, projects_in
from nextclip.store.project_folder import ProjectFolder
from nextclip.store.tables import sources, tokens, versions, videos
from nextclip.values.errors import NotReady, UnreadableVideo
from nextclip.values.progress import OnProgress, Progress
from nextclip.values.settings import DEFAULT_PROJECT, Settings, load_settings

_CHUNK = 8 * 2**20


@dataclass(frozen=True)
class Copied:
    """What was copied of one project."""

    project: str
    videos: int
    answers: int
    had_tokens: bool
    had_links: bool
    missing: list[str]
    """The videos whose files are gone. Their labels were copied."""


def back_up(settings: Settings, folder: Path, on_progress: OnProgress) -> list[Copied]:
    """Every project; or only the one that the settings name, which becomes the back-up's default."""
    folder = folder.expanduser().absolute()
    with contextlib.ExitStack() as stack:
        live = stack.enter_context(contextlib.closing(Deployment(settings)))
        every = settings.project_name == DEFAULT_PROJECT
        names = (every and live.names()) or [settings.project_name]
        originals = [_open(stack, live, name, create=False) for name in names]
        backup_folder.begin(folder)
        copy = Deployment(load_settings(project=folder), unfinished=True)
        copied = []
        for source in originals:
            target = _open(stack, copy, source.name if every else DEFAULT_PROJECT)
            with _held_still(source) as db:
                missing = _copy_files(source, target, db, on_progress)
                copied.append(_copy_rows(db, target, source.name, missing, on_progress))
    backup_folder.finish(folder)
    return copied


def restore(settings: Settings, folder: Path, on_progress: OnProgress) -> list[Copied]:
    """Every project; or only the one that the settings name, from its namesake or else from the default."""
    folder = folder.expanduser().absolute()
    backup_folder.check_whole(folder)
    held, wanted = projects_in(folder), settings.project_name
    names = {name: name for name in held}
    if wanted != DEFAULT_PROJECT:
        if wanted not in held and DEFAULT_PROJECT not in held:
            raise NotReady(f"The back-up has no project {wanted!r}, but {', '.join(held)}.")
        names = {wanted if wanted in held else DEFAULT_PROJECT: wanted}
    with contextlib.ExitStack() as stack:
        originals = [stack.enter_context(backup_folder.opened(folder, name)) for name in names]
        if not backup_folder.has_manifest(folder) and not any(map(_has_videos, originals)):
            raise NotReady(f"{folder} holds no videos. If it is a back-up, it was not finished.")
        live = stack.enter_context(contextlib.closing(Deployment(settings)))
        pairs = [(source, _open(stack, live, names[source.name])) for source in originals]
        return _restore(pairs, on_progress)


def _restore(pairs: Sequence[tuple[ProjectFolder, ProjectFolder]], on_progress: OnProgress) -> list[Copied]:
    """The rows go in after all the files, so a restore that was interrupted can be run again."""
    for _, target in pairs:
        with target.database.read() as db:
            project_copy.check_empty(db, target.name)
    missing, copied = {}, []
    for source, target in pairs:
        with source.database.read() as db:
            missing[source.name] = _copy_files(source, target, db, on_progress)
        for video_id in missing[source.name]:
            if spoilt := source.uploads.find(video_id):
                raise backup_folder.damaged(f"{spoilt} has changed")
    for source, target in pairs:
        with source.database.read() as db:
            copied.append(_copy_rows(db, target, target.name, missing[source.name], on_progress))
    return copied


def _open(stack: contextlib.ExitStack, where: Deployment, name: str, create: bool = True) -> ProjectFolder:
    return stack.enter_context(contextlib.closing(where.open(name, create)))


def _has_videos(project: ProjectFolder) -> bool:
    with project.database.read() as db:
        return bool(videos.every(db, limit=1))


@contextlib.contextmanager
def _held_still(project: ProjectFolder) -> Iterator[Connection]:
    """While the locks are held, no file that these rows refer to is deleted."""
    database = project.database
    with database.holding("erasure"), database.holding("words"), database.read() as db:
        versions.state(db)  # the view begins with its first read
        yield db


def _copy_files(
    source: ProjectFolder, target: ProjectFolder, db: Connection, on_progress: OnProgress
) -> list[str]:
    """Returns the ids of the videos whose files are gone."""
    project_copy.copy_files(source, target, on_progress)
    video_ids, missing = sorted(videos.ids(db)), []
    for done, video_id in enumerate(video_ids):
        on_progress(Progress("Copying videos", done, len(video_ids)))
        try:
            whole = _copy_video(source.video_file(video_id), target, video_id)
        except (NotReady, UnreadableVideo):
            whole = False
        if not whole:
            missing.append(video_id)
    on_progress(Progress("Copying videos", 1, 1))
    return missing


def _copy_rows(
    db: Connection, target: ProjectFolder, name: str, missing: Sequence[str], on_progress: OnProgress
) -> Copied:
    project_copy.copy_rows(db, target, on_progress)
    unwanted = videos.flagged(db, "replaced") | videos.flagged(db, "removed")
    return Copied(
        name,
        videos=len(videos.ids(db)),
        answers=videos.label_counts(db)[0].total(),
        had_tokens=bool(tokens.holders(db)),
        had_links=project_copy.has_links(db),
        missing=[sources.name_of(db, video_id) for video_id in missing if video_id not in unwanted],
    )


def _copy_video(path: Path, target: ProjectFolder, video_id: str) -> bool:
    """Returns whether it still had the video's content."""
    if not os.access(path, os.R_OK):
        return False
    with target.storage.scratch() as packed:
        if path.is_dir():
            picture_folders.pack(path, packed)
        with (packed if path.is_dir() else path).open("rb") as file:
            received = target.uploads.receive(iter(functools.partial(file.read, _CHUNK), b""))
    if received != video_id:
        target.uploads.delete(received)
    return received == video_id
