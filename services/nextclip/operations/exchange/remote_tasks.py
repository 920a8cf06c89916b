"""Reaches a link's platform, and deletes there the tasks of videos that were erased."""

import contextlib
from collections.abc import Iterator

from nextclip.connectors.platform import Platform, Remote
from nextclip.connectors.registry import PLATFORMS
from nextclip.runtime.workspace import Workspace
from nextclip.store import link_tokens
from nextclip.store.tables import links
from nextclip.store.tables.links import StoredLink
from nextclip.values.errors import NextclipError


def remote_of(workspace: Workspace, link: StoredLink) -> Remote:
    token = link_tokens.unseal(workspace.folder, link.token)
    return Remote(link.url, token, link.remote_project, tuple(link.assignees))


@contextlib.contextmanager
def platform_of(workspace: Workspace, link: StoredLink) -> Iterator[Platform]:
    with contextlib.closing(PLATFORMS[link.platform](remote_of(workspace, link))) as platform:
        yield platform


def sync_lock(link: StoredLink) -> str:
    """Whoever holds this lock is the only one to change the link's tasks."""
    return f"link-{link.id}"


def delete_erased(workspace: Workspace, link: StoredLink, platform: Platform) -> None:
    with workspace.database.read() as db:
        erased = links.erased_tasks_of(db, link.id)
    for task in erased:
        platform.erase(task.remote_id, task.task_id)
        with workspace.database.write() as db:
            links.forget_erased_task(db, task.id)


def delete_erased_everywhere(workspace: Workspace) -> list[str]:
    """Returns a sentence for each platform that still holds some. The link's next sync tries again."""
    with workspace.database.read() as db:
        waiting = links.with_erased_tasks(db)
    notes = []
    for link in waiting:
        if not link.token:
            notes.append(f"{link.url} still holds tasks of erased videos. Link it again to delete them.")
            continue
        try:
            with workspace.database.holding(sync_lock(link)), platform_of(workspace, link) as platform:
                platform.labels()
                delete_erased(workspace, link, platform)
        except NextclipError as error:
            notes.append(f"{link.url} still holds tasks of erased videos, until its next sync. {error}")
    return notes
