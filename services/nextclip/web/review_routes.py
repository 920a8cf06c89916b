"""The answers so far, what the detector makes of them, and export."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from nextclip.operations.dispatch import perform
from nextclip.operations.labels import answer_history, pool_clips
from nextclip.operations.results.effort import Effort, effort
from nextclip.operations.results.finds import Find, list_finds
from nextclip.operations.results.scores import score_curve
from nextclip.operations.results.vote_space import VoteSpace, vote_space
from nextclip.store.tables.history import HistoryFilter
from nextclip.values.limits import LARGEST_PAGE, MOST_LABELS, MOST_TASKS
from nextclip.values.requests.estimates import RefreshEstimatesRequest
from nextclip.web.access import Admitted
from nextclip.web.pool_routes import Count

router = APIRouter()


@dataclass(frozen=True)
class Curve:
    label: str
    values: list[float]
    """A score for each frame of the clip."""


@router.get("/history")
def history(
    workspace: Admitted,
    wanted: Annotated[HistoryFilter, Depends()],
    before: Count = 2**31 - 1,
    limit: Count = 50,
) -> answer_history.History:
    return answer_history.list_history(workspace, wanted, before, min(limit, LARGEST_PAGE))


@router.get("/finds")
def finds(
    workspace: Admitted, label: str, count: Annotated[int, Query(ge=1, le=MOST_TASKS)] = 24
) -> list[Find]:
    return list_finds(workspace, label, count)


@router.post("/refresh-estimates", status_code=204)
def refresh_estimates(workspace: Admitted) -> None:
    perform(workspace, RefreshEstimatesRequest())


@router.get("/effort")
def label_effort(workspace: Admitted, label: str) -> Effort:
    return effort(workspace, label)


@router.get("/votes")
def votes(
    workspace: Admitted, video: str, frame: int, label: Annotated[list[str], Query(max_length=MOST_LABELS)]
) -> list[Curve]:
    """For those of the labels that have a detector."""
    clip = pool_clips.clip_at(workspace, video, frame)
    return [
        Curve(name, [round(score, 3) for score in scores.tolist()])
        for name in label
        if (scores := score_curve(workspace, clip.video_id, name, clip.start_frame, clip.end_frame))
        is not None
    ]


@router.get("/vote-space")
def votes_in_space(workspace: Admitted, video: str, frame: int, label: str) -> VoteSpace:
    return vote_space(workspace, video, frame, label)
