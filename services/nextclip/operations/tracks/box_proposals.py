"""Turns a click on an object into boxes to choose from."""

from al_core.tracking.box_proposals import WORKING_PIXELS, propose
from nextclip.operations.tracks.pictures import reader, reading, video_with_frame
from nextclip.runtime.workspace import Workspace
from nextclip.values.errors import OutsideVideo
from nextclip.values.labels import Box
from nextclip.values.requests.box_proposals import ProposeBoxRequest, ProposedBoxes


@ProposeBoxRequest.handler
def propose_box(workspace: Workspace, request: ProposeBoxRequest) -> ProposedBoxes:
    path, video = video_with_frame(workspace, request.video, request.frame)
    if not (0 <= request.x <= video.width and 0 <= request.y <= video.height):
        raise OutsideVideo(
            f"The point ({request.x:g}, {request.y:g}) is outside the {video.width}x{video.height} picture."
        )
    shrink = 1
    while video.width * video.height > WORKING_PIXELS * shrink**2:
        shrink *= 2
    size = -(-video.width // shrink), -(-video.height // shrink)
    with reading(request.video):
        boxes = propose(reader(path, video, size), request.frame, (request.x / shrink, request.y / shrink))
    return ProposedBoxes(tuple(Box(*(float(round(side * shrink)) for side in box)) for box in boxes))
