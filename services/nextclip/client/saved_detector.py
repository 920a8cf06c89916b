"""Runs a saved detector on any video, with no project."""

import itertools
import os
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from nextclip.client.exchange import read_whole
from nextclip.media.files import StrPath, VideoFile, absolute, find_videos
from nextclip.values.detections import Detection
from nextclip.values.errors import InvalidArgument, NotFound, NotReady, UnreadableVideo, did_you_mean
from nextclip.values.exchange import USEFUL_SCORE
from nextclip.values.progress import OnProgress, Progress
from nextclip.values.reports import FOUND, NONE_FOUND, UNREADABLE
from nextclip.values.streams import steps_stream
from nextclip.values.timeline import Timeline

_REPORT_SECONDS = 0.2


@dataclass(frozen=True)
class Searched:
    video: str
    """Its path under the folder that was given, or its file name."""
    path: Path
    detections: tuple[Detection, ...]
    problem: str = ""
    """Why it could not be searched, if so."""
    times: tuple[tuple[float, float], ...] = ()
    """Each detection's start and end, in seconds."""
    seconds: float = 0.0
    clock_time: datetime | None = None
    """Of its second 0, if its name or tags say."""
    size: int = 0
    modified_ns: int = 0
    """Of the file, before it was searched."""

    @property
    def status(self) -> str:
        return UNREADABLE if self.problem else FOUND if self.detections else NONE_FOUND


class Detector:
    """What `project.save_detector` wrote. Safe to share between threads."""

    def __init__(self, path: StrPath, model: str | None = None, workers: int | None = None) -> None:
        """`model` says where the appearance model is now, if the saved name or folder no longer does."""
        from nextclip.client.progress_bars import progress_bars
        from nextclip.formats import detector_file
        from nextclip.media.appearance_model import full_name, load_model
        from nextclip.values.settings import load_settings

        self._saved = detector_file.read(read_whole(path), str(path))
        settings = load_settings(workers=workers)
        self._workers, self._device = settings.workers, settings.device
        with progress_bars("Loading the model") as show:
            self._model = load_model(full_name(model or self._saved.model), show)
        if not (
            self._model.holds(self._saved.steps) if self._model else self._saved.steps == steps_stream(None)
        ):
            raise NotReady(
                f"{path} was trained on other features than {model or self._saved.model} gives here. "
                f"Give the model that it was trained with ({self._saved.model}), or save it again."
            )

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self._saved.by_label)

    def detect(self, video: StrPath, label: str = "", *, min_score: float = 0.0) -> list[Detection]:
        """The candidates for one label or all, best first, as the project would have found them."""
        from nextclip.client.progress_bars import progress_bars

        path, labels = absolute(video), self._chosen(label)
        try:
            with progress_bars("Searching") as show:
                file = VideoFile.at(path, path.name).path
                return self._detect(
                    file,
                    labels,
                    min_score,
                    self._workers,
                    lambda share: show(Progress("Reading the video", share, 1)),
                )[0]
        except UnreadableVideo as error:
            raise UnreadableVideo(f"Cannot search {video}: {error}.") from None

    def search(
        self,
        paths: StrPath | Iterable[StrPath],
        label: str = "",
        *,
        min_score: float = USEFUL_SCORE,
        draw: StrPath | None = None,
        skip: Callable[[VideoFile], bool] = lambda _: False,
        on_progress: OnProgress = lambda _: None,
    ) -> Iterator[Searched]:
        """Each video in these files and folders, in order. One that cannot be read stops no other.

        With `draw`, each is also written under that folder, with its detections drawn on. Files for which
        `skip` is true are left out.
        """
        files, problems = find_videos([paths] if isinstance(paths, str | os.PathLike) else paths)
        labels, targets = self._chosen(label), _targets(files, absolute(draw)) if draw else {}
        files = [file for file in files if not skip(file)]
        threads = max(self._workers // max(len(files), 1), 1)

        stopping, shares = threading.Event(), dict.fromkeys(files, 0.0)

        def work(file: VideoFile) -> Searched:
            def share(done: float) -> None:
                if stopping.is_set():
                    raise CancelledError
                shares[file] = done

            try:
                found, timeline = self._detect(file.path, labels, min_score, threads, share)
                if draw:
                    self._draw(file.path, found, targets[file.path], lambda _: share(1))
            except UnreadableVideo as error:
                return Searched(file.name, file.path, (), str(error))
            seconds = timeline.seconds.round(6).tolist()
            times = tuple((seconds[each.start_frame], seconds[each.end_frame]) for each in found)
            about = seconds[-1], timeline.clock_time(file.name), file.size, file.modified_ns
            return Searched(file.name, file.path, tuple(found), "", times, *about)

        yield from (Searched(Path(file.path).name, Path(file.path), (), file.reason) for file in problems)
        pool = ThreadPoolExecutor(self._workers)
        try:
            for done, (file, searching) in enumerate([(file, pool.submit(work, file)) for file in files]):
                while not wait([searching], _REPORT_SECONDS).done:
                    on_progress(Progress("Searching", done + shares[file], len(files)))
                on_progress(Progress("Searching", done + 1, len(files)))
                yield searching.result()
        finally:
            stopping.set()
            pool.shutdown(cancel_futures=True)

    def _chosen(self, label: str) -> tuple[str, ...]:
        if label and label not in self.labels:
            hint = did_you_mean(label, self.labels) or f" It has {', '.join(self.labels)}."
            raise NotFound(f"The detector has no label {label!r}.{hint}")
        return (label,) if label else self.labels

    def _detect(
        self,
        path: Path,
        labels: Iterable[str],
        min_score: float,
        threads: int,
        on_share: Callable[[float], object],
    ) -> tuple[list[Detection], Timeline]:
        from nextclip.coordinator.detectors import to_detections
        from nextclip.coordinator.results.event_list import without_repeats
        from nextclip.media.analysis import step_features

        features, timeline = step_features(
            path,
            self._model.embedder(self._workers, self._device) if self._model else None,
            on_share,
            threads,
        )
        by_label = (
            to_detections(self._saved.by_label[label].detect(features), label, timeline) for label in labels
        )
        found = itertools.chain.from_iterable(map(without_repeats, by_label))
        return sorted((d for d in found if d.score >= min_score), key=lambda d: -d.score), timeline

    def _draw(
        self, source: Path, found: list[Detection], target: Path, on_share: Callable[[float], object]
    ) -> None:
        from nextclip.media.drawing import draw

        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
                draw(source, found, self.labels, Path(scratch, "video"), on_share)
                Path(scratch, "video").replace(target)
        except OSError as error:
            raise InvalidArgument(f"Cannot write {target} ({error.strerror}).") from None


def _targets(files: list[VideoFile], folder: Path) -> dict[Path, Path]:
    """Where each drawing goes. Its name sets it apart from any video that was recorded."""
    targets: dict[Path, Path] = {}
    taken = {file.path for file in files}
    for file in files:
        stem = (folder / file.name).with_suffix("")
        names = (stem.with_name(f"{stem.name}.detections{f'-{n}' * (n > 1)}.mp4") for n in itertools.count(1))
        targets[file.path] = next(name for name in names if name not in taken)
        taken.add(targets[file.path])
    return targets
