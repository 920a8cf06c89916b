"""Stores and withdraws annotations. Each is on disk, with its job, before it is acknowledged."""

from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import Connection

from nextclip.operations.tracks.paths import FilledTrack, writing_with_paths
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import annotations, rankings, sources, tasks, tracks, versions
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.store.tables.tasks import StoredTask
from nextclip.store.tables.videos import VideoRow
from nextclip.values.errors import InvalidArgument, NotReady, OutsideVideo
from nextclip.values.labels import Action, Receipt
from nextclip.values.limits import (
    MOST_ACTIONS,
    MOST_LABELS,
    check_count,
    check_label,
    check_name,
    lies_outside,
)
from nextclip.values.requests.answers import AnnotateRequest, Answer, WithdrawRequest
from nextclip.values.tasks import Task
from nextclip.values.viewings import Viewing


@AnnotateRequest.handler
def annotate(workspace: Workspace, request: AnnotateRequest) -> Receipt:
    if bool(request.task) == bool(request.video):
        raise InvalidArgument("Name either the task or the video that was watched.")
    check_count(len(request.answers), MOST_LABELS, "labels")
    once = IdempotencyKey(request.request_id, request)
    used = {
        action.track for answer in request.answers for action in answer.actions if action.track is not None
    }
    with writing_with_paths(workspace, lambda db: [tracks.get(db, track) for track in used]) as (db, paths):
        if earlier := once.earlier_result(db):
            return _receipt(db, *earlier)
        stored = tasks.get(db, request.task) if request.task else None
        task = stored.task if stored else None
        video = sources.find(db, stored.video_id if stored else request.video)
        start, end = _watched_frames(request, task, video)
        answers = _by_label(request.answers, task)
        for label, actions in answers.items():
            _check_actions(actions, start, end, video)
            answers[label] = tuple(_boxed(action, paths, video) for action in actions)
        annotator = check_name(request.annotator, "annotator") or (task.annotator if task else "")

        late = stored if stored and not tasks.end_lease(db, stored) else None
        versions.create_labels(db, answers)
        ids = []
        for label, actions in answers.items():
            viewing = Viewing(start, end, actions)
            conflict = late is not None and _contradicts_others(db, late, label, viewing)
            ids.append(
                annotations.add(db, video.id, label, viewing, annotator, request.task or None, conflict)
            )
        receipt = _commit_change(db, once, answers, ids)
    workspace.jobs_added()
    return receipt


@WithdrawRequest.handler
def withdraw(workspace: Workspace, request: WithdrawRequest) -> Receipt:
    once = IdempotencyKey(request.request_id, request)
    with workspace.database.write() as db:
        if earlier := once.earlier_result(db):
            return _receipt(db, *earlier)
        label = annotations.withdraw(db, request.annotation)
        receipt = _commit_change(db, once, [label], [request.annotation])
    workspace.jobs_added()
    return receipt


def _commit_change(db: Connection, once: IdempotencyKey, labels: Iterable[str], ids: list[int]) -> Receipt:
    version = versions.labels_changed(db, labels)
    rankings.ask_for_stale(db, labels)
    once.remember(db, [version, ids])
    return _receipt(db, version, ids)


def _receipt(db: Connection, version: int, ids: list[int]) -> Receipt:
    return Receipt(version, tuple(annotations.with_ids(db, ids)))


def _watched_frames(request: AnnotateRequest, task: Task | None, video: VideoRow) -> tuple[int, int]:
    start, end = (task.start_frame, task.end_frame) if task else (0, video.frames)
    start = start if request.watched_start is None else request.watched_start
    end = end if request.watched_end is None else request.watched_end
    _check_span("watched range", start, end, video)
    if end <= start:
        raise InvalidArgument(f"The watched range {start}:{end} holds no frame.")
    return start, end


def _by_label(answers: Sequence[Answer], task: Task | None) -> dict[str, tuple[Action, ...]]:
    if not answers:
        raise InvalidArgument("There is no answer. To say that a label is absent, answer it with no actions.")
    by_label: dict[str, tuple[Action, ...]] = {}
    for answer in answers:
        if task and not answer.label and len(task.labels) > 1:
            raise InvalidArgument(
                f"The task asks about {', '.join(task.labels)}. Say which each answer is for."
            )
        label = check_label(answer.label or (task.labels[0] if task else ""))
        if task and label not in task.labels:
            raise InvalidArgument(
                f"The task asks about {', '.join(task.labels)}, not {label!r}. "
                f"Annotate its video to add another label."
            )
        if label in by_label:
            raise InvalidArgument(f"There are two answers for {label!r}. Put all its actions in one.")
        by_label[label] = answer.actions
    return by_label


def _check_span(what: str, start: int, end: int, video: VideoRow) -> None:
    if not (0 <= start < video.frames and end <= video.frames):
        raise OutsideVideo(
            f"The {what} {start}:{end} is outside the video, whose frames are 0:{video.frames}."
        )


def _check_actions(actions: Sequence[Action], start: int, end: int, video: VideoRow) -> None:
    check_count(len(actions), MOST_ACTIONS, "actions in one annotation")
    for action in actions:
        _check_span("span", action.start_frame, action.end_frame, video)
        if action.end_frame <= start or action.start_frame >= end:
            raise OutsideVideo(
                f"The span {action.start_frame}:{action.end_frame} is outside the frames watched, "
                f"{start}:{end}. Frames count from the start of the video, not of the clip."
            )
        if action.box is None:
            continue
        x, y, w, h = action.box
        if lies_outside(x, x + w, video.width) or lies_outside(y, y + h, video.height):
            raise OutsideVideo(
                f"The box {action.box} is outside the {video.width}x{video.height} picture. "
                "A box is (x, y, w, h) in pixels, from the top left."
            )


def _boxed(action: Action, paths: Mapping[int, FilledTrack], video: VideoRow) -> Action:
    """The action, with the box that its track gives, if it has one."""
    if action.track is None:
        return action
    track = paths[action.track].track
    if track.video.id != video.id:
        raise InvalidArgument(f"Track {action.track} is in another video, {track.info.video!r}.")
    if track.info.withdrawn:
        raise NotReady(f"Track {action.track} has been withdrawn.")
    if not (track.info.start_frame <= action.start_frame and action.end_frame <= track.info.end_frame):
        raise OutsideVideo(
            f"The span {action.start_frame}:{action.end_frame} reaches beyond track {action.track}, "
            f"whose frames are {track.info.start_frame}:{track.info.end_frame}."
        )
    return paths[action.track].boxed(action)


def _contradicts_others(db: Connection, late: StoredTask, label: str, viewing: Viewing) -> bool:
    """Whether an answer given since the task was handed out marks other frames in those that both cover."""

    def marked(answer: Viewing, start: int, end: int) -> set[int]:
        spans = (range(max(a.start_frame, start), min(a.end_frame, end)) for a in answer.actions)
        return {frame for span in spans for frame in span}

    for other in annotations.given_since(db, late.video_id, label, late.create_time, late.task.id):
        start, end = max(viewing.start, other.start), min(viewing.end, other.end)
        if marked(viewing, start, end) != marked(other, start, end):
            return True
    return False
