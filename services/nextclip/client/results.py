"""The client's calls for what the detector and the labels have to say."""

import io
import os
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from nextclip.client.calls import video_reference
from nextclip.client.exchange import ExchangeCalls, write_whole
from nextclip.media.files import StrPath, VideoFile, absolute
from nextclip.values.detections import Detection
from nextclip.values.errors import InvalidArgument, UnreadableVideo
from nextclip.values.events import Event, Match
from nextclip.values.reports import PAGE, Report
from nextclip.values.requests.detections import DetectRequest
from nextclip.values.requests.effort import Effort, GetEffortRequest
from nextclip.values.requests.estimates import RefreshEstimatesRequest
from nextclip.values.requests.events import ListEventsRequest
from nextclip.values.requests.finds import Find, ListFindsRequest
from nextclip.values.requests.hold_out import HoldOutRequest
from nextclip.values.requests.reports import GetReportRequest, WriteReportRequest
from nextclip.values.requests.scores import GetScoresRequest
from nextclip.values.requests.search import SearchRequest
from nextclip.values.requests.status import GetStatusRequest
from nextclip.values.status import Status


class ResultCalls(ExchangeCalls):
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

    def events(
        self,
        label: str,
        video: StrPath = "",
        *,
        threshold: float | None = None,
        recall: float | None = None,
        precision: float | None = None,
    ) -> list[Event]:
        """People's actions where they watched, and the detector's elsewhere, each once, in order of time.

        The detector's threshold is chosen from the data, unless you give it, or the recall or the precision
        that the list should have. `video` may be a folder.
        """
        request = ListEventsRequest(label, video_reference(video), threshold, recall, precision)
        return list(self._backend.call(request).events)

    def report(
        self,
        label: str,
        *,
        threshold: float | None = None,
        recall: float | None = None,
        precision: float | None = None,
        bin_seconds: float | None = None,
    ) -> Report:
        """The true count and time, and the recall and precision of `events`, each with a 95% interval.

        The intervals narrow as clips from `select(label, strategy="audit")` are answered.
        """
        return self._backend.call(GetReportRequest(label, threshold, recall, precision, bin_seconds)).report

    def write_report(
        self,
        output: StrPath,
        labels: str | Sequence[str] = (),
        *,
        threshold: float | None = None,
        recall: float | None = None,
        precision: float | None = None,
        bin_seconds: float | None = None,
    ) -> list[Path]:
        """Write one HTML file, and its tables beside it: `falls.html`, `falls.events.csv`...

        It covers these labels, or all. A path with no ending is a folder for it. Returns the files.
        """
        page = _page_at(Path(output))
        names = (labels,) if isinstance(labels, str) else tuple(labels)
        files = self._backend.call(WriteReportRequest(names, threshold, recall, precision, bin_seconds))
        with zipfile.ZipFile(
            io.BytesIO(self._download(files.download) if files.download else files.content)
        ) as zipped:
            paths = {
                name: page if name == PAGE else page.with_suffix(f".{name}") for name in zipped.namelist()
            }
            for name, path in paths.items():
                write_whole(path, zipped.read(name))
        return list(paths.values())

    def search(
        self,
        text: str = "",
        count: int = 20,
        *,
        video: StrPath = "",
        frames: tuple[int, int] | None = None,
        folder: StrPath = "",
    ) -> list[Match]:
        """The spans that best fit some words, or are most like these `frames` of a `video`. Best first."""
        start, end = frames or (None, None)
        request = SearchRequest(text, video_reference(video), start, end, count, video_reference(folder))
        return list(self._backend.call(request).matches)

    def hold_out(self, videos: StrPath | Iterable[StrPath] = (), *, release: bool = False) -> list[str]:
        """Keep these videos or folders from training the detector. Returns all that are held out.

        Once they are labelled whole, they test it. With `release`, they train it again.
        """
        given = [videos] if isinstance(videos, str | os.PathLike) else videos
        return list(self._backend.call(HoldOutRequest(tuple(map(video_reference, given)), release)).videos)

    def finds(self, label: str, count: int = 24, *, folder: StrPath = "") -> list[Find]:
        """The likeliest clips that nobody has watched or holds, with the detector's finds. It leases none."""
        return list(self._backend.call(ListFindsRequest(label, count, video_reference(folder))).finds)

    def scores(
        self, video: StrPath, label: str, *, frames: tuple[int, int] | None = None, points: int = 0
    ) -> list[float]:
        """The detector's score at each frame, or its highest in each of `points` (up to 10,000) parts."""
        start, end = frames or (0, None)
        curves = self._backend.call(
            GetScoresRequest(video_reference(video), (label,), start, end, points)
        ).curves
        return list(curves[0].values) if curves else []

    def effort(self, label: str) -> Effort:
        """The time spent on a label, and its detector's quality along the way."""
        return self._backend.call(GetEffortRequest(label))


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidArgument(f"Cannot write {path} ({error.strerror}).") from None


def _page_at(output: Path) -> Path:
    if output.is_dir() or not output.suffix:
        make_folder(absolute(output))
        return output / PAGE
    if output.suffix.lower() not in (".html", ".htm"):
        raise InvalidArgument(f"A report is an .html file, or a folder to hold one; {output} is neither.")
    return output
