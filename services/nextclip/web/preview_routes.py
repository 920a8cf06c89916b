"""Pictures of videos."""

from typing import Literal

from fastapi import APIRouter, Response

from nextclip.operations.dispatch import perform
from nextclip.values.requests.pool_clips import GetPreviewRequest
from nextclip.web.access import Admitted

router = APIRouter()


@router.get("/preview.{kind}")
def preview(workspace: Admitted, kind: Literal["mp4", "jpg"], video: str, start: int, end: int) -> Response:
    """GetPreview, at an address that a picture or a video element can load."""
    made = perform(workspace, GetPreviewRequest(video, start, end, kind))
    return Response(made.content, 200, {"Cache-Control": "private, max-age=3600"}, made.media_type)
