"""The labelling loop: take a clip, answer, skip, give back, undo."""

import contextlib
from dataclasses import dataclass

from fastapi import APIRouter
from pydantic import BaseModel, Field

from nextclip.model import requests
from nextclip.model.errors import NextclipError
from nextclip.model.values import Action, Receipt, Task
from nextclip.operations import browsing, holding
from nextclip.operations.dispatch import perform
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

    def request(self) -> requests.AnnotateRequest:
        answers = tuple(
            requests.Answer(label, tuple(Action(**mark.model_dump()) for mark in marks))
            for label, marks in self.actions.items()
        )
        return requests.AnnotateRequest(answers, **self.model_dump(exclude={"actions"}))


class Withdrawal(BaseModel):
    annotation: int
    request_id: str = ""


@dataclass(frozen=True)
class Assignment:
    task: Task
    clip: browsing.Clip


@router.post("/select")
def select(workspace: Admitted, wanted: Wanted) -> Assignment:
    """From the newest ranking that is finished: the annotator never waits for the detector."""
    request = requests.SelectRequest(
        tuple(wanted.labels), annotator=wanted.annotator, min_version=0, request_id=wanted.request_id
    )
    (task,) = perform(workspace, request).tasks
    return Assignment(task, browsing.clip_at(workspace, task.video, task.start_frame))


@router.post("/await-ranking")
def await_ranking(workspace: Admitted, learning: Learning) -> bool:
    """Whether a ranking of that version has a free clip. That clip's proxy is then ready."""
    best = holding.await_ranking(workspace, learning.labels, learning.version)
    if best:
        with contextlib.suppress(NextclipError):  # whoever gets the clip is told
            browsing.preview(workspace, "mp4", best.video_id, best.start_frame, best.end_frame)
    return best is not None


@router.post("/annotate")
def annotate(workspace: Admitted, answers: Answers) -> Receipt:
    return perform(workspace, answers.request())


@router.post("/annotate/undo", status_code=204)
def undo_answer(workspace: Admitted, answers: Answers) -> None:
    holding.undo_answer(workspace, answers.request())


@router.post("/skip", status_code=204)
def skip(workspace: Admitted, given: OfTask) -> None:
    perform(workspace, requests.SkipRequest(given.task))


@router.post("/skip/undo", status_code=204)
def undo_skip(workspace: Admitted, given: OfTask) -> None:
    holding.undo_skip(workspace, given.task)


@router.post("/release", status_code=204)
def release(workspace: Admitted, given: OfTask) -> None:
    perform(workspace, requests.ReleaseRequest(given.task))


@router.post("/renew")
def renew(workspace: Admitted, given: OfTask) -> bool:
    return holding.renew(workspace, given.task)


@router.post("/withdraw")
def withdraw(workspace: Admitted, given: Withdrawal) -> Receipt:
    return perform(workspace, requests.WithdrawRequest(given.annotation, given.request_id))
