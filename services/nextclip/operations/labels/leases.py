"""Holds clips longer, gives them back and sets them aside. An answer that comes later is still stored."""

import time
from datetime import UTC, datetime

from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import rankings, tasks, versions
from nextclip.values.calls import Done
from nextclip.values.errors import InvalidArgument, NotReady
from nextclip.values.requests.leases import (
    HeldClips,
    Lease,
    ListLeasesRequest,
    ReleaseLeasesRequest,
    ReleaseRequest,
    RenewRequest,
    SkipRequest,
    UnskipRequest,
)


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


@RenewRequest.handler
def renew(workspace: Workspace, request: RenewRequest) -> Lease:
    with workspace.database.write(durable=False) as db:
        if not tasks.renew(db, tasks.get(db, request.task), workspace.settings.lease_seconds):
            raise NotReady(
                "The task's clip has been labelled, or has gone to someone else. An answer is still stored."
            )
        return Lease(datetime.fromtimestamp(time.time() + workspace.settings.lease_seconds, UTC))


@ReleaseRequest.handler
def release(workspace: Workspace, request: ReleaseRequest) -> Done:
    with workspace.database.write(durable=False) as db:
        tasks.end_lease(db, tasks.get(db, request.task))
    return Done()


@SkipRequest.handler
def skip(workspace: Workspace, request: SkipRequest) -> Done:
    with workspace.database.write() as db:
        stored = tasks.get(db, request.task)
        tasks.skip(db, stored)
        tasks.end_lease(db, stored)
    return Done()


@UnskipRequest.handler
def unskip(workspace: Workspace, request: UnskipRequest) -> Done:
    with workspace.database.write() as db:
        stored = tasks.get(db, request.task)
        tasks.unskip(db, stored)
        tasks.renew(db, stored, workspace.settings.lease_seconds)
        versions.labels_changed(db, stored.task.labels)  # a ranking made meanwhile lacks the clip
        rankings.ask_for_stale(db, stored.task.labels)
    workspace.jobs_added()
    return Done()
