"""Brings back what is added again, and carries labels over to a changed file's new content."""

from collections.abc import Iterable

from nextclip.indexing.host import Host
from nextclip.store import presence
from nextclip.store.tables import rankings, versions, videos
from nextclip.values.progress import OnProgress
from nextclip.values.videos import ChangedFile


def carry_labels(host: Host, video_ids: Iterable[str], on_progress: OnProgress) -> tuple[ChangedFile, ...]:
    """`video_ids` are those of every file that was just added, new or not."""
    with host.database.write() as db:
        if videos.mark(db, video_ids, "removed", False):
            versions.pool_changed(db)
            rankings.ask_for_stale(db)
    presence.survey(host.folder)
    return ()
