"""The labelling loop: take a clip, answer, skip, give back, undo."""

import contextlib
from dataclasses import dataclass

from fastapi import APIRouter
from pydantic import BaseModel, Field

from nextclip.operations.dispatch import perform
from nextclip.operations.labels import pool_clips, undo
from nextclip.values.errors import NextclipError
from nextclip.values.labels import Action, Receipt
from nextclip.values.requests.answers import AnnotateRequest, Answer, WithdrawRequest
from nextclip.values.requests.selection import ReleaseRequest, SelectRequest, SkipRequest
from nextclip.values.tasks import Task
from nextclip.web.access import Admitted

router = APIRouter()


class Wanted(BaseModel):
    labels: list[str]
    annotator: str = ""
    request_id: str = ""


class Learning(BaseModel):
    labels: list[str]
    version: int


class OfTask(BaseModel):
    task: str


class Mark(BaseModel):
    start_frame: int
    end_frame: int
    box: list[float] | None = None
    track: int | None = None


class Answers(BaseModel):
    """Either `task` or `video` says what was watched."""

    actions: dict[str, list[Mark]]
    task: str = ""
    video: str = ""
    watched_start: int | None = None
    watched_end: int | None = None
    annotator: str = ""
    request_id: str = Field(min_length=1)

    def request(self) -> AnnotateRequest:
        answers = tuple(
            Answer(label, tuple(Action(**mark.model_dump()) for mark in marks))
            for label, marks in self.actions.items()
        )
        return AnnotateRequest(answers, **self.model_dump(exclude={"actions"}))


class Withdrawal(BaseModel):
    annotation: int
    request_id: str = ""


@dataclass(frozen=True)
class Assignment:
    task: Task
    clip: pool_clips.Clip


@router.post("/select")
def select(workspace: Admitted, wanted: Wanted) -> Assignment:
    """From the newest ranking that is finished: the annotator never waits for the detector."""
    request = SelectRequest(
        tuple(wanted.labels), annotator=wanted.annotator, min_version=0, request_id=wanted.request_id
    )
    (task,) = perform(workspace, request).tasks
    return Assignment(task, pool_clips.clip_at(workspace, task.video, task.start_frame))


@router.post("/await-ranking")
def await_ranking(workspace: Admitted, learning: Learning) -> bool:
    """Whether a ranking of that version has a free clip. That clip's proxy is then ready."""
    best = undo.await_ranking(workspace, learning.labels, learning.version)
    if best:
        with contextlib.suppress(NextclipError):  # whoever gets the clip is told
            pool_clips.preview(workspace, "mp4", best.video_id, best.start_frame, best.end_frame)
    return best is not None


@router.post("/annotate")
def annotate(workspace: Admitted, answers: Answers) -> Receipt:
    return perform(workspace, answers.request())


@router.post("/annotate/undo", status_code=204)
def undo_answer(workspace: Admitted, answers: Answers) -> None:
    undo.undo_answer(workspace, answers.request())


@router.post("/skip", status_code=204)
def skip(workspace: Admitted, given: OfTask) -> None:
    perform(workspace, SkipRequest(given.task))


@router.post("/skip/undo", status_code=204)
def undo_skip(workspace: Admitted, given: OfTask) -> None:
    undo.undo_skip(workspace, given.task)


@router.post("/release", status_code=204)
def release(workspace: Admitted, given: OfTask) -> None:
    perform(workspace, ReleaseRequest(given.task))


@router.post("/renew")
def renew(workspace: Admitted, given: OfTask) -> bool:
    return undo.renew(workspace, given.task)


@router.post("/withdraw")
def withdraw(workspace: Admitted, given: Withdrawal) -> Receipt:
    return perform(workspace, WithdrawRequest(given.annotation, given.request_id))
