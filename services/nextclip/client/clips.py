"""The client's calls for looking at the pool's clips."""

from pathlib import Path

from nextclip.client.calls import Calls, video_reference
from nextclip.client.exchange import write_whole
from nextclip.media.files import StrPath
from nextclip.values.clips import Clip
from nextclip.values.limits import LARGEST_PAGE
from nextclip.values.requests.pool_clips import GetClipRequest, GetPreviewRequest, ListClipsRequest


class ClipCalls(Calls):
    def clips(self, name: str = "") -> list[Clip]:
        """The clips of the videos that have `name` in their names, each with what is known of it."""
        found: list[Clip] = []
        while True:
            page = self._backend.call(ListClipsRequest(name, offset=len(found), page_size=LARGEST_PAGE))
            found += page.clips
            if len(found) >= page.total or not page.clips:
                return found

    def clip(self, video: StrPath, frame: int = 0) -> Clip:
        """The clip that holds this frame."""
        return self._backend.call(GetClipRequest(video_reference(video), frame)).clip

    def save_preview(self, path: StrPath, video: StrPath, start_frame: int, end_frame: int) -> None:
        """Write these frames as an upright `.mp4` of at most 1280x720, or as a `.jpg` of 16 stills."""
        ending = Path(path).suffix.lower().removeprefix(".")
        request = GetPreviewRequest(video_reference(video), start_frame, end_frame, ending)
        write_whole(path, self._backend.call(request).content)
