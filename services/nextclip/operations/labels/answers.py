"""Checks and stores answers. Each is on disk, with its job, before it is acknowledged."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection

from nextclip.operations.labels.changes import Change
from nextclip.operations.labels.label_names import known_label
from nextclip.operations.labels.receipts import earlier_receipt, issue_receipt
from nextclip.operations.tracks.paths import FilledTrack, writing_with_paths
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import label_names, progress, sources, tasks, tracks
from nextclip.store.tables.histories import Subject
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.store.tables.videos import VideoRow
from nextclip.values.authors import Author
from nextclip.values.errors import InvalidArgument, NotFound, NotReady, OutsideVideo
from nextclip.values.labels import Action, Receipt
from nextclip.values.limits import (
    MOST_ACTIONS,
    MOST_LABELS,
    check_count,
    check_label,
    check_name,
    lies_outside,
)
from nextclip.values.requests.answers import AnnotateRequest, Answer, MoveActionRequest
from nextclip.values.spans import Span, overlap
from nextclip.values.tasks import Task
from nextclip.values.text import counted
from nextclip.values.viewings import Viewing, span_of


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
        if earlier := earlier_receipt(db, once):
            return earlier
        stored = tasks.get(db, request.task) if request.task else None
        task = stored.task if stored else None
        video = sources.find(db, stored.video_id if stored else request.video)
        author, change = _author(request, task), Change(db)
        start, end = _watched_frames(request, task, video)
        frames_are_given = task is not None or author.named_frames
        for label, given in _by_label(db, request.answers, task).items():
            _check_actions(given, start, end, video)
            actions = tuple(_boxed(action, paths, video) for action in given)
            if not frames_are_given and not actions:
                _refuse_to_erase(change, Subject(video.id, label))
            if frames_are_given or not actions or progress.is_one_clip(db, video):
                change.answer(video.id, label, Viewing(start, end, actions), author)
            else:
                change.add(video.id, label, actions, author)
        if stored:
            tasks.end_lease(db, stored)
        receipt = issue_receipt(db, once, change.finish())
    workspace.jobs_added()
    return receipt


@MoveActionRequest.handler
def move_action(workspace: Workspace, request: MoveActionRequest) -> Receipt:
    """Two answers: that the action's frames hold only the others, and that the new label has it."""
    once, span = IdempotencyKey(request.request_id, request), span_of(request.action)
    with workspace.database.write() as db:
        if earlier := earlier_receipt(db, once):
            return earlier
        video, label = sources.find(db, request.video), known_label(db, request.label)
        if label_names.spelled(db, check_label(request.to)) == label:
            raise InvalidArgument(f"The action already has the label {label!r}.")
        change = Change(db)
        others = [
            action for action in change.actions(Subject(video.id, label)) if overlap(span_of(action), span)
        ]
        others.remove(moved := _the_one_meant(request.action, others, label))
        if any(action.conflict for action in (moved, *others)):
            raise NotReady("Answers disagree about those frames. Settle that conflict first.")
        name, session = check_name(request.annotator, "annotator"), check_name(request.session, "session")
        author = Author(name, change.base, session)
        change.answer(video.id, label, Viewing(*span, tuple(others)), author)
        change.add(video.id, request.to, [moved], author)
        receipt = issue_receipt(db, once, change.finish())
    workspace.jobs_added()
    return receipt


def _the_one_meant(named: Action, actions: list[Action], label: str) -> Action:
    where = f"{label} at {named.start_frame}:{named.end_frame}"
    same_span = [action for action in actions if span_of(action) == span_of(named)]
    if named in same_span:
        return same_span[same_span.index(named)]
    if not same_span:
        near = ", ".join(f"{action.start_frame}:{action.end_frame}" for action in actions[:5])
        raise NotFound(f"That video has no {where}." + f" In those frames it has {near}." * bool(near))
    if len(same_span) > 1:
        raise InvalidArgument(f"There is more than one {where}. Give the box of the one that you mean.")
    return same_span[0]


def _refuse_to_erase(change: Change, subject: Subject) -> None:
    if count := len(change.actions(subject)):
        raise InvalidArgument(
            f"That would remove {counted(count, 'action')} of {subject.label} from the video. "
            'If you mean it, say which frames you watched: watched="all", or --watched all.'
        )


def _author(request: AnnotateRequest, task: Task | None) -> Author:
    return Author(
        check_name(request.annotator, "annotator") or (task.annotator if task else ""),
        None if task and task.blind else request.based_on,
        check_name(request.session, "session"),
        request.task,
        named_frames=request.watched_all or (request.watched_start, request.watched_end) != (None, None),
    )


def _watched_frames(request: AnnotateRequest, task: Task | None, video: VideoRow) -> Span:
    if request.watched_all and (request.watched_start, request.watched_end) != (None, None):
        raise InvalidArgument("Say either that all of the video was watched, or which of its frames.")
    start, end = (task.start_frame, task.end_frame) if task and not request.watched_all else (0, video.frames)
    start = start if request.watched_start is None else request.watched_start
    end = end if request.watched_end is None else request.watched_end
    _check_span("watched range", start, end, video)
    if end <= start:
        raise InvalidArgument(f"The watched range {start}:{end} holds no frame.")
    return start, end


def _by_label(db: Connection, answers: Sequence[Answer], task: Task | None) -> dict[str, tuple[Action, ...]]:
    if not answers:
        raise InvalidArgument("There is no answer. To say that a label is absent, answer it with no actions.")
    by_label: dict[str, tuple[Action, ...]] = {}
    for answer in answers:
        if task and not answer.label and len(task.labels) > 1:
            raise InvalidArgument(
                f"The task asks about {', '.join(task.labels)}. Say which each answer is for."
            )
        label = check_label(answer.label or (task.labels[0] if task else ""))
        label = label_names.current(db, label) if task else label_names.spelled(db, label)
        label = label_names.among(label, task.labels if task else by_label) or label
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
    if not (track.info.start_frame <= action.start_frame and action.end_frame <= track.info.end_frame):
        raise OutsideVideo(
            f"The span {action.start_frame}:{action.end_frame} reaches beyond track {action.track}, "
            f"whose frames are {track.info.start_frame}:{track.info.end_frame}."
        )
    return paths[action.track].boxed(action)
