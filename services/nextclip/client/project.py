"""The class that `nextclip.open` and `nextclip.connect` both return."""

import contextlib
import logging
import os
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Self

from nextclip.client.admin import AdminCalls
from nextclip.client.calls import or_new, video_reference
from nextclip.client.exchange import ExchangeCalls
from nextclip.client.tracks import TrackCalls
from nextclip.media.files import StrPath, VideoFile, absolute
from nextclip.model import requests
from nextclip.model.errors import InvalidArgument, UnreadableVideo
from nextclip.model.requests import Answer
from nextclip.model.status import Status
from nextclip.model.values import (
    Action,
    AddReport,
    Annotation,
    Detection,
    Receipt,
    Task,
    Video,
    Watched,
    frame_number,
)

_log = logging.getLogger("nextclip")

Actions = Iterable[Action | Detection]
"""A suggestion may be sent back as it is, to confirm it."""


class Project(TrackCalls, ExchangeCalls, AdminCalls):
    """Videos, their labels, and the loop that chooses what to label next. Safe to share between threads.

    A video is named by its path under the folder that was added. Its full path, or any ending of that
    which fits no other video, works too. Failures raise a `nextclip.NextclipError` and change nothing.
    """

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._backend.close()

    def add(self, paths: StrPath | Iterable[StrPath], *, progress: bool = True) -> AddReport:
        """Index files and folders; returns once they can be selected. Bad files are logged and skipped."""
        from nextclip.client.progress_bars import progress_bars

        with progress_bars("Adding videos") if progress else contextlib.nullcontext(lambda _: None) as show:
            report = self._backend.add([paths] if isinstance(paths, str | os.PathLike) else list(paths), show)
        for file in report.skipped:
            _log.warning("Skipped %s: %s.", file.path, file.reason)
        self._last_write = None  # the next selection waits for everything so far
        return report

    def add_embeddings(self, path: StrPath, *, replace: bool = False) -> int:
        """Give added videos your own embeddings, from Parquet with the columns `video`, `embedding` and,
        optionally, `frame`. Returns for how many videos. With `replace`, earlier embeddings are forgotten.
        """
        from nextclip.formats.embedding_tables import in_parts, read_embeddings

        width, videos = read_embeddings(absolute(path))
        parts = in_parts(videos)
        for part in parts:  # a bad row anywhere changes nothing
            self._backend.call(requests.AddEmbeddingsRequest(part, width, replace, validate_only=True))
        for part in parts:
            self._backend.call(requests.AddEmbeddingsRequest(part, width, replace and part is parts[0]))
        self._last_write = None
        return len(videos)

    def select(
        self,
        labels: str | Iterable[str],
        count: int = 1,
        strategy: str = "auto",
        *,
        annotator: str = "",
        wait: bool = True,
        request_id: str | None = None,
    ) -> list[Task]:
        """Lease the clips most worth labelling, best first. Raises `PoolExhausted` if none is left.

        The ranking has learned from this client's last annotation. With `wait=False` it is the newest
        one that is finished, and `Task.lag` says how far behind that is.
        """
        names = (labels,) if isinstance(labels, str) else tuple(labels)
        version = self._last_write if wait else 0
        request = requests.SelectRequest(names, count, strategy, annotator, version, or_new(request_id))
        return list(self._backend.call(request).tasks)

    def select_similar(
        self,
        labels: str | Iterable[str],
        like: Task | StrPath,
        count: int = 1,
        *,
        frames: tuple[int, int] | None = None,
        annotator: str = "",
        request_id: str | None = None,
    ) -> list[Task]:
        """Lease the clips that look most like a task's clip, or a video of the project, or its `frames`."""
        names = (labels,) if isinstance(labels, str) else tuple(labels)
        if isinstance(like, Task):
            frames, like = frames or (like.start_frame, like.end_frame), like.video
        start, end = (None, None) if frames is None else map(frame_number, frames)
        request = requests.SelectSimilarRequest(
            names, video_reference(like), start, end, count, annotator, or_new(request_id)
        )
        return list(self._backend.call(request).tasks)

    def annotate(
        self,
        task: Task | str,
        actions: Actions | Mapping[str, Actions],
        *,
        watched: tuple[int, int] | None = None,
        annotator: str = "",
        request_id: str | None = None,
    ) -> Receipt:
        """Answer a task with every action in its clip: a list, or one for each label. `[]` means none."""
        by_label = actions if isinstance(actions, Mapping) else {"": actions}
        return self._annotate(by_label, watched, annotator, request_id, task=_id_of(task))

    def annotate_video(
        self,
        video: StrPath,
        label: str,
        actions: Actions,
        *,
        watched: tuple[int, int] | None = None,
        annotator: str = "",
        request_id: str | None = None,
    ) -> Receipt:
        """Give every action of `label` in a video, or in its `watched` frames, replacing earlier answers."""
        return self._annotate({label: actions}, watched, annotator, request_id, video=video_reference(video))

    def withdraw(self, annotation: Annotation | int, *, request_id: str | None = None) -> Receipt:
        """Take an annotation back. What it had replaced holds again, and it stays in the history."""
        number = annotation.id if isinstance(annotation, Annotation) else annotation
        return self._write(requests.WithdrawRequest(number, or_new(request_id)))

    def skip(self, task: Task | str) -> None:
        """Set the clip aside for the task's labels, without making it a negative."""
        self._backend.call(requests.SkipRequest(_id_of(task)))

    def renew(self, task: Task | str) -> datetime:
        """Hold the clip for a whole lease more. Raises `NotReady` if it has gone to someone else."""
        return self._backend.call(requests.RenewRequest(_id_of(task))).expire_time

    def release(self, task: Task | str) -> None:
        """Give the clip back, for anyone to select."""
        self._backend.call(requests.ReleaseRequest(_id_of(task)))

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
                self._backend.call(
                    requests.DetectRequest(reference, label, min_score, limit, detector)
                ).detections
            )
        except UnreadableVideo as error:
            raise UnreadableVideo(f"Cannot search {video}: {error}.") from None

    def status(self, *, refresh: bool = False) -> Status:
        """Each label's estimate is that of its last ranking, unless `refresh` asks for a new one."""
        if refresh:
            self._backend.call(requests.RefreshEstimatesRequest())
        return self._backend.call(requests.GetStatusRequest())

    def annotations(self, label: str = "", video: StrPath = "") -> list[Annotation]:
        """Every answer as it was given, oldest first, withdrawn and replaced ones included."""
        request = requests.ListAnnotationsRequest(label, video_reference(video))
        return [annotation for page in self._pages(request) for annotation in page.annotations]

    def watched(self, label: str = "") -> list[Watched]:
        """The labels as they stand now: each stretch of watched frames with its actions."""
        found = [
            stretch for page in self._pages(requests.ListWatchedRequest(label)) for stretch in page.watched
        ]
        return sorted(found, key=lambda stretch: (stretch.video, stretch.label, stretch.watched_start))

    def videos(self) -> list[Video]:
        found = [video for page in self._pages(requests.ListVideosRequest()) for video in page.videos]
        return sorted(found, key=lambda video: video.name)

    def _annotate(
        self,
        by_label: Mapping[str, Actions],
        watched: tuple[int, int] | None,
        annotator: str,
        request_id: str | None,
        task: str = "",
        video: str = "",
    ) -> Receipt:
        answers = tuple(Answer(label, _as_actions(actions)) for label, actions in by_label.items())
        start, end = (None, None) if watched is None else map(frame_number, watched)
        return self._write(
            requests.AnnotateRequest(answers, task, video, start, end, annotator, or_new(request_id))
        )


def _id_of(task: Task | str) -> str:
    return task.id if isinstance(task, Task) else task


def _as_actions(actions: Actions) -> tuple[Action, ...]:
    try:
        return tuple(
            a if isinstance(a, Action) else Action(a.start_frame, a.end_frame, a.box) for a in actions
        )
    except (AttributeError, TypeError):
        raise InvalidArgument(
            f"Actions are a list of nextclip.Action(start_frame, end_frame), or [] for none, not {actions!r}."
        ) from None
