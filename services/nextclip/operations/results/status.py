"""Says how a project stands."""

from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import status
from nextclip.values.requests.status import GetStatusRequest
from nextclip.values.status import Status


@GetStatusRequest.handler
def get_status(workspace: Workspace, _: GetStatusRequest) -> Status:
    with workspace.database.read() as db:
        return status.of_project(db)
