"""Erases videos: their files, their rows, and their tasks on linked platforms."""

import shutil
from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from nextclip.indexing.erasure import forget_videos
from nextclip.operations.exchange.remote_tasks import delete_erased_everywhere
from nextclip.runtime.workspace import Workspace
from nextclip.store.files import downloads
from nextclip.store.files.uploads import CONTENT_ID
from nextclip.store.project_copy import COPIED_FOLDERS
from nextclip.store.project_folder import ProjectFolder
from nextclip.store.tables import rankings, video_erasure, videos

_IDLE_SECONDS = 3600  # a newer upload may be about to be added


def erase(
    workspace: Workspace, video_ids: Sequence[str], with_rows: Callable[[Connection], None]
) -> list[str]:
    """They must be marked as removed. Returns a sentence for each platform that still holds some.

    The files go before the rows, so an erasure that is interrupted can still be asked for by name.
    """
    with workspace.database.holding("erasure"):
        if video_ids:  # a second try has only the rest to do
            _delete(workspace, video_ids, with_rows)
        notes = delete_erased_everywhere(workspace)
        workspace.database.purge()
    return notes


def _delete(workspace: Workspace, video_ids: Sequence[str], with_rows: Callable[[Connection], None]) -> None:
    forget_videos(workspace, video_ids)
    _delete_files(workspace.folder, video_ids)
    with workspace.database.write() as db:
        video_erasure.erase(db, video_ids)
        rankings.ask_for_stale(db)
        with_rows(db)
    _delete_files(workspace.folder, video_ids)  # what a preview or an export under way has made meanwhile
    workspace.jobs_added()


def _delete_files(folder: ProjectFolder, video_ids: Sequence[str]) -> None:
    wanted = set(video_ids)
    for video_id in video_ids:
        folder.uploads.delete(video_id)
    for file in (file for kind in COPIED_FOLDERS for file in folder.storage.files(kind)):
        if not wanted.isdisjoint(CONTENT_ID.findall(file.name)):
            folder.storage.delete(file.name)
    # An export, or what a killed process left half written, may hold any video.
    folder.storage.delete_folder(downloads.FOLDER)
    with folder.database.read() as db:
        added = videos.ids(db)
    folder.uploads.sweep(added, _IDLE_SECONDS)
    shutil.rmtree(folder.cache, ignore_errors=True)
