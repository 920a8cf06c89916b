"""Long operations, dead jobs, and how indexing stands."""

from typing import cast

from al_core.features.step_values import STEP_TICKS
from al_core.features.working_scale import TICKS_PER_SECOND
from nextclip.operations.paging import next_token, page_size, read_token
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import backlog, jobs, long_operations, sources, stream_records
from nextclip.values.indexing import IndexState
from nextclip.values.jobs import JobKind
from nextclip.values.progress import Progress
from nextclip.values.requests.job_control import (
    CancelOperationRequest,
    DeadJobs,
    GetIndexingRequest,
    GetOperationRequest,
    ListDeadJobsRequest,
    ListOperationsRequest,
    OneOperation,
    OperationPage,
    RetryDeadJobsRequest,
)
from nextclip.values.videos import SkippedFile

_STAGES = {"rough": "Indexing", "points": "Finding words", "full": "Refining", None: ""}


@ListDeadJobsRequest.handler
def list_dead_jobs(workspace: Workspace, _: ListDeadJobsRequest) -> DeadJobs:
    with workspace.database.read() as db:
        return DeadJobs(tuple(jobs.dead(db)))


@RetryDeadJobsRequest.handler
def retry_dead_jobs(workspace: Workspace, _: RetryDeadJobsRequest) -> DeadJobs:
    with workspace.database.write() as db:
        dead = jobs.dead(db)
        for job in dead:
            jobs.ask_for(db, cast(JobKind, job.kind), job.subject)
    workspace.jobs_added()
    return DeadJobs(tuple(dead))


@GetOperationRequest.handler
def get_operation(workspace: Workspace, request: GetOperationRequest) -> OneOperation:
    with workspace.database.read() as db:
        return OneOperation(long_operations.get(db, request.id))


@ListOperationsRequest.handler
def list_operations(workspace: Workspace, request: ListOperationsRequest) -> OperationPage:
    size, (after,) = page_size(request.page_size), read_token(request.page_token, 0)
    with workspace.database.read() as db:
        found = long_operations.page(db, after, size)
    return OperationPage(tuple(found), next_token(found, size, lambda last: [last.id]))


@CancelOperationRequest.handler
def cancel_operation(workspace: Workspace, request: CancelOperationRequest) -> OneOperation:
    with workspace.database.write() as db:
        long_operations.get(db, request.id)
        long_operations.cancel(db, request.id)
        return OneOperation(long_operations.get(db, request.id))


@GetIndexingRequest.handler
def get_indexing(workspace: Workspace, _: GetIndexingRequest) -> IndexState:
    activity, seconds = workspace.activity, STEP_TICKS / TICKS_PER_SECOND
    with workspace.database.read() as db:
        stage, indexer, total = (
            backlog.next_stage(db, refining=True),
            stream_records.indexer(db),
            backlog.steps_in_all(db),
        )
        left = backlog.steps_left(db, stage) if stage else 0
        problem = jobs.cause_of_death(db, "index", 0) or indexer.outage
        reasons = {failure.video_id: failure.reason for failure in backlog.failures(db)}
        failed = [SkippedFile(sources.name_of(db, video_id), reason) for video_id, reason in reasons.items()]
    pace = {"rough": indexer.rough_pace, "full": indexer.full_pace}.get(stage or "")
    shown = Progress(_STAGES[stage], (total - left) * seconds, total * seconds)
    # Until every file has been read, the total is not known.
    if (preparing := activity.progress) and preparing.stage not in _STAGES.values():
        shown, pace = preparing, None
    return IndexState(
        shown.stage,
        shown.done,
        shown.total,
        left / pace if pace else None,
        stage != "rough" and activity.progress is None,
        activity.compiling,
        problem if stage else "",
        (*activity.skipped, *failed),
    )
