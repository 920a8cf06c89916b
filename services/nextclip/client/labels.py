"""The client's calls for the labelling loop."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any, Literal

from nextclip.client.calls import or_new, video_reference
from nextclip.client.corrections import CorrectionCalls
from nextclip.client.label_admin import LabelAdminCalls
from nextclip.media.files import StrPath
from nextclip.values.detections import Detection
from nextclip.values.errors import InvalidArgument
from nextclip.values.labels import Action, Annotation, Receipt, Watched, frame_number
from nextclip.values.requests.answer_history import ListAnnotationsRequest, ListWatchedRequest
from nextclip.values.requests.answers import AnnotateRequest, Answer
from nextclip.values.requests.leases import ReleaseRequest, RenewRequest, SkipRequest, UnskipRequest
from nextclip.values.requests.selection import SelectRequest
from nextclip.values.requests.similar import SelectSimilarRequest
from nextclip.values.tasks import Task

Actions = Iterable[Action | Detection]
"""A suggestion may be sent back as it is, to confirm it."""
Frames = tuple[int, int] | Literal["all"]


class LabelCalls(CorrectionCalls, LabelAdminCalls):
    def select(
        self,
        labels: str | Iterable[str],
        count: int = 1,
        strategy: str = "auto",
        *,
        annotator: str = "",
        wait: bool = True,
        folder: str = "",
        request_id: str | None = None,
    ) -> list[Task]:
        """Lease the clips most worth labelling, best first. Raises `PoolExhausted` if none is left.

        The ranking has learned from this client's last annotation. With `wait=False` it is the newest
        one that is finished, and `Task.lag` says how far behind that is.
        """
        names = (labels,) if isinstance(labels, str) else tuple(labels)
        version = self._last_write if wait else 0
        request = SelectRequest(names, count, strategy, annotator, version, or_new(request_id), folder)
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
        request = SelectSimilarRequest(
            names, video_reference(like), start, end, count, annotator, or_new(request_id)
        )
        return list(self._backend.call(request).tasks)

    def annotate(
        self,
        task: Task | str,
        actions: Actions | Mapping[str, Actions],
        *,
        watched: Frames | None = None,
        annotator: str = "",
        based_on: int | None = None,
        request_id: str | None = None,
    ) -> Receipt:
        """Answer a task with every action in its clip: a list, or one for each label. `[]` means none.

        It replaces its author's own answers, or with `based_on`, those that stood at that version. With any
        other that differs, it makes a conflict.
        """
        by_label = actions if isinstance(actions, Mapping) else {"": actions}
        request = AnnotateRequest((), task=_id_of(task), annotator=annotator, based_on=based_on)
        return self._annotate(request, by_label, watched, request_id)

    def annotate_video(
        self,
        video: StrPath,
        label: str,
        actions: Actions,
        *,
        watched: Frames | None = None,
        annotator: str = "",
        based_on: int | None = None,
        request_id: str | None = None,
    ) -> Receipt:
        """Give every action of `label` in the `watched` frames (a span, or "all"), replacing what is there.

        Without `watched`, a video of one clip counts as watched, and in a longer one the actions are only
        added; nobody else's action is then replaced. `based_on` is the version whose labels the author was
        shown: answers that came after it are never replaced.
        """
        request = AnnotateRequest((), video=video_reference(video), annotator=annotator, based_on=based_on)
        return self._annotate(request, {label: actions}, watched, request_id)

    def skip(self, task: Task | str) -> None:
        """Set the clip aside for the task's labels, without making it a negative."""
        self._backend.call(SkipRequest(_id_of(task)))

    def unskip(self, task: Task | str) -> None:
        """Take a skip back. The task holds its clip again, if that is free."""
        self._backend.call(UnskipRequest(_id_of(task)))

    def renew(self, task: Task | str) -> datetime:
        """Hold the clip for a whole lease more. Raises `NotReady` if it has gone to someone else."""
        return self._backend.call(RenewRequest(_id_of(task))).expire_time

    def release(self, task: Task | str) -> None:
        """Give the clip back, for anyone to select."""
        self._backend.call(ReleaseRequest(_id_of(task)))

    def annotations(self, label: str = "", video: StrPath = "") -> list[Annotation]:
        """Every answer as it was given, oldest first, withdrawn and replaced ones included."""
        request = ListAnnotationsRequest(label, video_reference(video))
        return [annotation for page in self._pages(request) for annotation in page.annotations]

    def watched(self, label: str = "") -> list[Watched]:
        """The labels as they stand now: each stretch of watched frames with its actions."""
        found = [stretch for page in self._pages(ListWatchedRequest(label)) for stretch in page.watched]
        return sorted(found, key=lambda stretch: (stretch.video, stretch.label, stretch.watched_start))

    def _annotate(
        self,
        request: AnnotateRequest,
        by_label: Mapping[str, Actions],
        watched: Frames | None,
        request_id: str | None,
    ) -> Receipt:
        if isinstance(watched, str) and watched == "all":
            request = replace(request, watched_all=True)
        elif watched is not None:
            start, end = _as_span(watched)
            request = replace(request, watched_start=start, watched_end=end)
        if not isinstance(request.based_on, int | None):
            raise InvalidArgument(
                f"based_on is a version, such as status().version, not {request.based_on!r}."
            )
        answers = tuple(Answer(label, _as_actions(actions)) for label, actions in by_label.items())
        return self._write(replace(request, answers=answers, request_id=or_new(request_id)))


def _as_span(watched: Any) -> tuple[int, int]:
    try:
        start, end = watched
    except (TypeError, ValueError):
        raise InvalidArgument(f'The frames watched are (start, end) or "all", not {watched!r}.') from None
    return frame_number(start), frame_number(end)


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
