"""Shows a person at a terminal or in a notebook that a slow call is under way."""

import sys
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from nextclip.client.backend import Backend
from nextclip.media.files import StrPath
from nextclip.model import exchange, requests, tracks
from nextclip.model.calls import Request, Response
from nextclip.model.progress import OnProgress
from nextclip.model.values import AddReport

_DOING: dict[type, str] = {
    requests.SelectRequest: "Ranking the clips",
    requests.SelectSimilarRequest: "Comparing the clips",
    requests.DetectRequest: "Searching",
    requests.RefreshEstimatesRequest: "Estimating",
    tracks.NextFrameRequest: "Tracking",
    tracks.GetTrackPathRequest: "Tracking",
    exchange.ImportRequest: "Importing",
    exchange.ExportRequest: "Exporting",
    exchange.SaveDetectorRequest: "Training",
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

    def add(self, paths: Sequence[StrPath], on_progress: OnProgress) -> AddReport:
        return self.backend.add(paths, on_progress)

    def offer(self, path: Path) -> str:
        from nextclip.client.progress_bars import progress_bars

        with progress_bars(f"Reading {path.name}"):
            return self.backend.offer(path)

    def close(self) -> None:
        self.backend.close()
