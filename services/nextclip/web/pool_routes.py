"""How the project stands, its clips, and their pictures."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from nextclip.model.indexing import Indexing
from nextclip.model.limits import LARGEST_PAGE
from nextclip.model.requests import GetStatusRequest
from nextclip.model.status import Status
from nextclip.operations import browsing
from nextclip.operations.dispatch import perform
from nextclip.web.access import Admitted

router = APIRouter()

Count = Annotated[int, Query(ge=0, lt=2**31)]
_MEDIA_TYPES = {"mp4": "video/mp4", "jpg": "image/jpeg"}


@dataclass(frozen=True)
class Overview:
    status: Status
    indexing: Indexing


@router.get("/status")
def status(request: Request, workspace: Admitted) -> Overview:
    return Overview(perform(workspace, GetStatusRequest()), request.app.state.indexing)


@router.get("/clips")
def clips(
    workspace: Admitted, name: str = "", like: Count | None = None, offset: Count = 0, limit: Count = 100
) -> browsing.Clips:
    if like is not None:
        return browsing.list_similar(workspace, like, offset, limit)
    return browsing.list_clips(workspace, name, offset, min(limit, LARGEST_PAGE))


@router.get("/clip")
def clip(workspace: Admitted, video: str, frame: int = 0) -> browsing.Clip:
    return browsing.clip_at(workspace, video, frame)


@router.get("/preview.{kind}")
def preview(workspace: Admitted, kind: Literal["mp4", "jpg"], video: str, start: int, end: int) -> Response:
    content = browsing.preview(workspace, kind, video, start, end)
    return Response(content, 200, {"Cache-Control": "private, max-age=3600"}, _MEDIA_TYPES[kind])
