"""Takes answers back, and brings them back."""

import contextlib
from dataclasses import replace
from pathlib import PureWindowsPath

from sqlalchemy import Connection

from nextclip.operations.labels.changes import Change, DryRun
from nextclip.operations.labels.label_names import known_label
from nextclip.operations.labels.receipts import earlier_receipt, issue_receipt
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import annotations, history, sources
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.values.errors import InvalidArgument, NotFound, did_you_mean
from nextclip.values.labels import Receipt
from nextclip.values.limits import check_name
from nextclip.values.requests.withdrawals import RestoreRequest, WithdrawManyRequest, WithdrawRequest


@WithdrawRequest.handler
def withdraw(workspace: Workspace, request: WithdrawRequest) -> Receipt:
    once = IdempotencyKey(request.request_id, request)
    named = [request.annotation] if request.annotation or not request.annotations else []
    with workspace.database.write() as db:
        if earlier := earlier_receipt(db, once):
            return earlier
        change = Change(db)
        change.withdraw([*named, *request.annotations])
        receipt = issue_receipt(db, once, change.finish(), named)
    workspace.jobs_added()
    return receipt


@WithdrawManyRequest.handler
def withdraw_many(workspace: Workspace, request: WithdrawManyRequest) -> Receipt:
    once = IdempotencyKey(request.request_id, request)
    with contextlib.suppress(DryRun), workspace.database.write() as db:
        if earlier := earlier_receipt(db, once):
            return earlier
        change = Change(db)
        change.withdraw(_wanted(db, request))
        receipt = issue_receipt(db, once, change.finish(rank=False))
        if request.dry_run:
            receipt = replace(receipt, version=change.base)
            raise DryRun
    workspace.jobs_added()
    return receipt


@RestoreRequest.handler
def restore(workspace: Workspace, request: RestoreRequest) -> Receipt:
    if bool(request.annotations) == bool(request.version):
        raise InvalidArgument("Name either the annotations to restore, or the version that withdrew them.")
    once = IdempotencyKey(request.request_id, request)
    with workspace.database.write() as db:
        if earlier := earlier_receipt(db, once):
            return earlier
        change = Change(db)
        change.restore(
            request.annotations or annotations.matching(db, withdrawn=True, version=request.version)
        )
        receipt = issue_receipt(db, once, change.finish(rank=not request.version))
    workspace.jobs_added()
    return receipt


def _wanted(db: Connection, request: WithdrawManyRequest) -> list[int]:
    annotator, source = check_name(request.annotator, "annotator"), PureWindowsPath(request.source).name
    if not (annotator or request.video or source or request.version):
        raise InvalidArgument("Say whose answers to withdraw, or those of which video or import.")
    if annotator and annotator not in (known := history.annotators(db)):
        raise NotFound(f"Nobody called {annotator!r} has answered.{did_you_mean(annotator, known)}")
    if source and source not in (known := history.sources(db)):
        raise NotFound(f"No answer that stands was imported from {source!r}.{did_you_mean(source, known)}")
    return annotations.matching(
        db,
        withdrawn=False,
        annotator=annotator,
        video_id=request.video and sources.find(db, request.video).id,
        label=request.label and known_label(db, request.label),
        source=source,
        version=request.version,
    )
