"""Lists a project's videos."""

from nextclip.operations.paging import next_token, page_size, read_token
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import sources, videos
from nextclip.values.requests.video_library import ListVideosRequest, VideoPage
from nextclip.values.videos import Video


@ListVideosRequest.handler
def list_videos(workspace: Workspace, request: ListVideosRequest) -> VideoPage:
    size, (after,) = page_size(request.page_size), read_token(request.page_token, "")
    found = []
    with workspace.database.read() as db:
        for row in videos.every(db, after, size):
            first, *others = sources.of_video(db, row.id)
            names = tuple(dict.fromkeys(other.name for other in others if other.name != first.name))
            found.append(
                Video(
                    row.id,
                    first.name,
                    names,
                    first.path or "",
                    row.frames,
                    row.width,
                    row.height,
                    row.seconds,
                )
            )
    return VideoPage(tuple(found), next_token(found, size, lambda last: [last.id]))
