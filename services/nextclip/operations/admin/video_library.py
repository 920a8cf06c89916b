"""Lists a project's videos, and removes or erases them."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from nextclip.operations.paging import next_token, page_size, read_token
from nextclip.runtime.workspace import Workspace
from nextclip.store import presence
from nextclip.store.tables import sources, video_pool, videos
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.store.tables.videos import VideoRow
from nextclip.values.errors import InvalidArgument
from nextclip.values.limits import MOST_FILES, check_count
from nextclip.values.requests.video_library import ListVideosRequest, RemoveVideosRequest, VideoPage
from nextclip.values.videos import Removal, Video, VideoState


@ListVideosRequest.handler
def list_videos(workspace: Workspace, request: ListVideosRequest) -> VideoPage:
    size, (after,) = page_size(request.page_size), read_token(request.page_token, "")
    if not after:
        presence.survey(workspace.folder)
    with workspace.database.read() as db:
        found = _described(db, videos.every(db, after, size, past_too=request.removed))
    return VideoPage(tuple(found), next_token(found, size, lambda last: [last.id]))


def _described(db: Connection, rows: Sequence[VideoRow]) -> list[Video]:
    video_ids = [row.id for row in rows]
    files, (answers, tracks) = sources.by_video(db, video_ids), videos.label_counts(db, video_ids)
    found = []
    for row in rows:
        first, *others = files[row.id]
        names = tuple(dict.fromkeys(other.name for other in others if other.name != first.name))
        shape = row.frames, row.width, row.height, row.seconds
        labelled = answers[row.id], tracks[row.id]
        found.append(Video(row.id, first.name, names, first.path or "", *shape, _state(row), *labelled))
    return found


def _state(video: VideoRow) -> VideoState:
    if video.removed:
        return "removed"
    if video.replaced:
        return "replaced"
    if video.missing:
        return "missing"
    return "ready" if video.indexed else "indexing"


@RemoveVideosRequest.handler
def remove_videos(workspace: Workspace, request: RemoveVideosRequest) -> Removal:
    check_count(len(request.videos), MOST_FILES, "videos at once")
    if not request.videos:
        raise InvalidArgument("Name at least one video. `nextclip videos` lists them.")
    once = IdempotencyKey(request.request_id, request)
    video_ids: list[str] = []
    with workspace.database.write() as db:
        if earlier := once.earlier_result(db):  # an erased video's name is not kept, even for this
            removal = Removal(request.videos, earlier["answers"], earlier["tracks"])
        else:
            video_ids, removal = _named(db, request)
        if request.validate_only:
            return removal
        video_pool.set_removed(db, video_ids, True)
        if not request.erase:
            _remember(db, once, removal, video_ids)
    workspace.jobs_added()
    if not request.erase:
        return removal
    from nextclip.operations.admin.erasure import erase  # it loads what reaches platforms

    notes = erase(workspace, video_ids, lambda db: _remember(db, once, removal, video_ids))
    return replace(removal, notes=tuple(notes))


def _named(db: Connection, request: RemoveVideosRequest) -> tuple[list[str], Removal]:
    """Erasing takes in what a video's files held earlier, as that bears the same name."""
    video_ids = [video.id for video in sources.find_all(db, request.videos)]
    if request.erase:
        video_ids += sorted(sources.earlier_contents(db, video_ids).difference(video_ids))
    files, (answers, tracks) = sources.by_video(db), videos.label_counts(db)
    return video_ids, Removal(
        tuple(sorted(files[video_id][0].name for video_id in video_ids)),
        sum(answers[video_id] for video_id in video_ids),
        sum(tracks[video_id] for video_id in video_ids),
    )


def _remember(db: Connection, once: IdempotencyKey, removal: Removal, video_ids: Sequence[str]) -> None:
    if video_ids:
        once.remember(db, {"answers": removal.answers, "tracks": removal.tracks})
