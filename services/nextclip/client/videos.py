"""The client's calls for looking after a project's videos."""

import os
from collections.abc import Iterable

from nextclip.client.calls import Calls, or_new, video_reference
from nextclip.media.files import StrPath
from nextclip.values.requests.video_library import ListVideosRequest, RemoveVideosRequest
from nextclip.values.videos import Removal, Video


class VideoCalls(Calls):
    def videos(self, *, removed: bool = False) -> list[Video]:
        """By name, those whose files are gone included. With `removed`, also those that were removed."""
        found = [video for page in self._pages(ListVideosRequest(removed=removed)) for video in page.videos]
        return sorted(found, key=lambda video: video.name)

    def remove_videos(
        self,
        videos: StrPath | Video | Iterable[StrPath | Video],
        *,
        erase: bool = False,
        dry_run: bool = False,
        request_id: str | None = None,
    ) -> Removal:
        """Take videos, or folders of them, out of the pool. `add` brings them back with their labels.

        With `erase`, no trace of them or of their labels is left in the project. Your files are not touched.
        """
        given = [videos] if isinstance(videos, str | os.PathLike | Video) else videos
        names = tuple(video.id if isinstance(video, Video) else video_reference(video) for video in given)
        removal = self._backend.call(RemoveVideosRequest(names, erase, dry_run, or_new(request_id)))
        self._last_write = None  # the next selection waits for everything so far
        return removal
