"""Lists the clips that are held, and frees them. An answer that comes later is still stored."""

from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import tasks
from nextclip.values.errors import InvalidArgument
from nextclip.values.requests.leases import HeldClips, ListLeasesRequest, ReleaseLeasesRequest


@ListLeasesRequest.handler
def list_leases(workspace: Workspace, request: ListLeasesRequest) -> HeldClips:
    with workspace.database.read() as db:
        return HeldClips(tuple(tasks.held(db)))


@ReleaseLeasesRequest.handler
def release_leases(workspace: Workspace, request: ReleaseLeasesRequest) -> HeldClips:
    if not (request.tasks or request.everyone) and request.annotator is None:
        raise InvalidArgument("Name the tasks to release, or who holds them, or ask for everyone's.")
    with workspace.database.write(durable=False) as db:
        held, named = tasks.held(db), set(request.tasks)
        for task in named - {lease.task for lease in held}:
            tasks.get(db, task)  # one that has run out needs no release, but a mistyped one is an error
        chosen = [
            lease
            for lease in held
            if request.everyone or lease.task in named or lease.annotator == request.annotator
        ]
        tasks.release(db, [lease.task for lease in chosen])
    return HeldClips(tuple(chosen))
