"""How the project stands, its clips, and their pictures."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from nextclip.operations.dispatch import perform
from nextclip.operations.labels import pool_clips
from nextclip.values.indexing import Indexing
from nextclip.values.limits import LARGEST_PAGE
from nextclip.values.requests.status import GetStatusRequest
from nextclip.values.status import Status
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
) -> pool_clips.Clips:
    if like is not None:
        return pool_clips.list_similar(workspace, like, offset, limit)
    return pool_clips.list_clips(workspace, name, offset, min(limit, LARGEST_PAGE))


@router.get("/clip")
def clip(workspace: Admitted, video: str, frame: int = 0) -> pool_clips.Clip:
    return pool_clips.clip_at(workspace, video, frame)


@router.get("/preview.{kind}")
def preview(workspace: Admitted, kind: Literal["mp4", "jpg"], video: str, start: int, end: int) -> Response:
    content = pool_clips.preview(workspace, kind, video, start, end)
    return Response(content, 200, {"Cache-Control": "private, max-age=3600"}, _MEDIA_TYPES[kind])
