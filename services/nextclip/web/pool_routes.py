"""How the project stands, its clips, and their pictures."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from nextclip.operations.dispatch import perform
from nextclip.values.indexing import Indexing
from nextclip.values.requests.pool_clips import GetPreviewRequest
from nextclip.values.requests.status import GetStatusRequest
from nextclip.values.status import Status
from nextclip.web.access import Admitted

router = APIRouter()

Count = Annotated[int, Query(ge=0, lt=2**31)]


@dataclass(frozen=True)
class Overview:
    status: Status
    indexing: Indexing


@router.get("/status")
def status(request: Request, workspace: Admitted) -> Overview:
    return Overview(perform(workspace, GetStatusRequest()), request.app.state.indexing)


@router.get("/preview.{kind}")
def preview(workspace: Admitted, kind: Literal["mp4", "jpg"], video: str, start: int, end: int) -> Response:
    """GetPreview, at an address that a picture or a video element can load."""
    made = perform(workspace, GetPreviewRequest(video, start, end, kind))
    return Response(made.content, 200, {"Cache-Control": "private, max-age=3600"}, made.media_type)
