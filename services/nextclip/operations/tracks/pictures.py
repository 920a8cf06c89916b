"""A video's frames for the trackers and the page. One cache of decoded pictures serves the whole process."""

import contextlib
import functools
from collections.abc import Iterator
from pathlib import Path

import cv2

from al_core.tracking.scene import Pose, cut
from nextclip.media.frame_reader import FrameReader, PictureCache
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import sources
from nextclip.store.tables.videos import VideoRow
from nextclip.values.errors import OutsideVideo, UnreadableVideo
from nextclip.values.labels import Box
from nextclip.values.requests.pictures import GetStillRequest
from nextclip.values.requests.pool_clips import Preview

_PICTURES = PictureCache()
_PORTRAIT = 96


@functools.lru_cache(maxsize=4)
def reader(path: Path, video: VideoRow, size: tuple[int, int]) -> FrameReader:
    return FrameReader(path, video.frames, size, _PICTURES)


@contextlib.contextmanager
def reading(name: str) -> Iterator[None]:
    """Says which video could not be read."""
    try:
        yield
    except UnreadableVideo as error:
        raise UnreadableVideo(f"Cannot track in {name}: {error}.") from None


def video_with_frame(workspace: Workspace, name: str, frame: int) -> tuple[Path, VideoRow]:
    with workspace.database.read() as db:
        video = sources.find(db, name)
    if not 0 <= frame < video.frames:
        raise OutsideVideo(f"Frame {frame} is outside the video, whose frames are 0 to {video.frames - 1}.")
    return workspace.folder.video_file(video.id), video


@GetStillRequest.handler
def get_still(workspace: Workspace, request: GetStillRequest) -> Preview:
    path, video = video_with_frame(workspace, request.video, request.frame)
    with reading(request.video):
        picture = reader(path, video, (video.width, video.height))[request.frame]
    if request.around:
        around = Box.of(request.around)
        centre, side = Pose.of(around), 1.2 * min(max(around.w, around.h), max(video.width, video.height))
        picture = cut(picture, Pose(centre.x, centre.y, side, side), _PORTRAIT, _PORTRAIT)
    return Preview(cv2.imencode(".jpg", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))[1].tobytes(), "image/jpeg")
