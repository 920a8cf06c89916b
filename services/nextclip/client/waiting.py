"""Shows a person at a terminal or in a notebook that a slow call is under way."""

import sys
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from nextclip.client.backend import Backend
from nextclip.media.files import StrPath
from nextclip.values.calls import Request, Response
from nextclip.values.indexing import AddOptions
from nextclip.values.progress import OnProgress
from nextclip.values.requests.detections import DetectRequest
from nextclip.values.requests.detector_files import SaveDetectorRequest
from nextclip.values.requests.estimates import RefreshEstimatesRequest
from nextclip.values.requests.exports import ExportRequest
from nextclip.values.requests.imports import ImportRequest
from nextclip.values.requests.paths import GetTrackPathRequest, NextFrameRequest
from nextclip.values.requests.selection import SelectRequest
from nextclip.values.requests.similar import SelectSimilarRequest
from nextclip.values.videos import AddReport

_DOING: dict[type, str] = {
    SelectRequest: "Ranking the clips",
    SelectSimilarRequest: "Comparing the clips",
    DetectRequest: "Searching",
    RefreshEstimatesRequest: "Estimating",
    NextFrameRequest: "Tracking",
    GetTrackPathRequest: "Tracking",
    ImportRequest: "Importing",
    ExportRequest: "Exporting",
    SaveDetectorRequest: "Training",
}


def shown_to_a_person(backend: Backend) -> Backend:
    watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    return _Shown(backend) if watched else backend


@dataclass(frozen=True)
class _Shown:
    backend: Backend

    def call(self, request: Request[Response]) -> Response:
        from nextclip.client.progress_bars import progress_bars

        if threading.current_thread() is not threading.main_thread():  # their bars would overwrite each other
            return self.backend.call(request)
        with progress_bars(_DOING.get(type(request), "Working")):
            return self.backend.call(request)

    def add(self, paths: Sequence[StrPath], on_progress: OnProgress, options: AddOptions) -> AddReport:
        return self.backend.add(paths, on_progress, options)

    def offer(self, path: Path) -> str:
        from nextclip.client.progress_bars import progress_bars

        with progress_bars(f"Reading {path.name}"):
            return self.backend.offer(path)

    def close(self) -> None:
        self.backend.close()
