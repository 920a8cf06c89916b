"""What the Track view needs besides calls: pictures of single frames, and a tracker that is ready."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from nextclip.operations.dispatch import perform
from nextclip.values.labels import Box
from nextclip.values.requests.pictures import GetStillRequest
from nextclip.web.access import Admitted

router = APIRouter()


@router.get("/track/still.jpg")
def still(
    workspace: Admitted, video: str, frame: int, box: Annotated[str, Query(max_length=200)] = ""
) -> Response:
    """GetStill, at an address that a picture element can load."""
    made = perform(workspace, GetStillRequest(video, frame, Box.of(box.split(",")) if box else None))
    return Response(made.content, 200, {"Cache-Control": "private, max-age=3600"}, made.media_type)


@router.post("/track/warm-up", status_code=204)
def warm_up(_: Admitted) -> None:
    """On a fresh install the tracker is compiled while the first box is drawn."""
    from al_core.tracking import strategies

    strategies.warm_up()
