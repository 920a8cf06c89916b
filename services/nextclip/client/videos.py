"""The client's calls for looking after a project's videos."""

from nextclip.client.calls import Calls
from nextclip.values.requests.video_library import ListVideosRequest
from nextclip.values.videos import Video


class VideoCalls(Calls):
    def videos(self) -> list[Video]:
        found = [video for page in self._pages(ListVideosRequest()) for video in page.videos]
        return sorted(found, key=lambda video: video.name)
