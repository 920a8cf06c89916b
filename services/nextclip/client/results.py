"""The client's calls for what the detector and the labels have to say."""

from nextclip.client.calls import Calls, video_reference
from nextclip.media.files import StrPath, VideoFile, absolute
from nextclip.values.detections import Detection
from nextclip.values.errors import UnreadableVideo
from nextclip.values.requests.detections import DetectRequest
from nextclip.values.requests.estimates import RefreshEstimatesRequest
from nextclip.values.requests.status import GetStatusRequest
from nextclip.values.status import Status


class ResultCalls(Calls):
    def detect(
        self,
        video: StrPath,
        label: str,
        *,
        min_score: float = 0.0,
        limit: int | None = None,
        detector: str = "learned",
    ) -> list[Detection]:
        """The best candidates, however weak, best first. `video` is any file, or a video of the project.

        A score is the chance that the action is there. `detector="hough"` asks the thesis's detector instead.
        """
        path = absolute(video)
        try:
            reference = (
                self._backend.offer(VideoFile.at(path, path.name).path)
                if path.exists()
                else video_reference(video)
            )
            return list(
                self._backend.call(DetectRequest(reference, label, min_score, limit, detector)).detections
            )
        except UnreadableVideo as error:
            raise UnreadableVideo(f"Cannot search {video}: {error}.") from None

    def status(self, *, refresh: bool = False) -> Status:
        """Each label's estimate is that of its last ranking, unless `refresh` asks for a new one."""
        if refresh:
            self._backend.call(RefreshEstimatesRequest())
        return self._backend.call(GetStatusRequest())
