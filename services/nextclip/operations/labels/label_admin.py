"""Lists, creates, renames, merges and deletes labels."""

from collections import defaultdict
from dataclasses import astuple, replace

from sqlalchemy import Connection

from nextclip.operations.labels.changes import Change
from nextclip.operations.labels.label_names import known_label
from nextclip.operations.labels.receipts import earlier_receipt, issue_receipt
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import (
    annotations,
    histories,
    label_names,
    label_uses,
    rankings,
    second_opinions,
    tasks,
    versions,
)
from nextclip.store.tables.histories import Subject
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.values.calls import Done
from nextclip.values.errors import InvalidArgument
from nextclip.values.history import overlapping
from nextclip.values.labels import Receipt
from nextclip.values.limits import check_label
from nextclip.values.requests.label_admin import (
    CreateLabelRequest,
    DeleteLabelRequest,
    LabelList,
    LabelName,
    ListLabelsRequest,
    Renamed,
    RenameLabelRequest,
    SetBlindShareRequest,
)

_HUMAN_WORK = ("annotations", "tracks", "skips")
"""The tables that a merge keeps. What the others hold of a label was worked out for it alone."""


@ListLabelsRequest.handler
def list_labels(workspace: Workspace, request: ListLabelsRequest) -> LabelList:
    with workspace.database.read() as db:
        return LabelList(tuple(label_uses.described(db)), second_opinions.share(db))


@CreateLabelRequest.handler
def create_label(workspace: Workspace, request: CreateLabelRequest) -> LabelName:
    with workspace.database.write() as db:
        return LabelName(label_names.create(db, request.label).name)


@SetBlindShareRequest.handler
def set_blind_share(workspace: Workspace, request: SetBlindShareRequest) -> Done:
    if not 0 <= request.share <= 1:
        raise InvalidArgument(
            f"A share is from 0 to 1, such as 0.1 for one clip in ten, not {request.share:g}."
        )
    with workspace.database.write() as db:
        second_opinions.set_share(db, request.share)
    return Done()


@RenameLabelRequest.handler
def rename_label(workspace: Workspace, request: RenameLabelRequest) -> Renamed:
    once, wanted = IdempotencyKey(request.request_id, request), check_label(request.to)
    with workspace.database.write() as db:
        if earlier := once.earlier_result(db):
            return Renamed(*earlier)
        old = known_label(db, request.label, of_tracks_too=True)
        other = label_names.among(wanted, set(label_names.existing(db)) - {old})
        if wanted == old:
            return Renamed(old, False, versions.state(db).version)
        if other and request.never_merge:
            raise InvalidArgument(f"There is a label {other!r} already. Merge them, or choose another name.")
        renamed = Renamed(other or wanted, other is not None, _rename(db, old, other or wanted, bool(other)))
        once.remember(db, astuple(renamed))
    workspace.jobs_added()
    return renamed


def _rename(db: Connection, old: str, new: str, exists: bool) -> int:
    """Returns the project's version. A deleted label's withdrawn answers are merged as well."""
    of_actions = old in versions.label_names(db)
    merging = exists or bool(annotations.subjects(db, label=new))
    videos = [subject.video_id for subject in annotations.subjects(db, label=old)]
    versions.create_labels(db, [old, new])
    if merging:
        _keep_both(db, videos, old, new)
    label_names.move(db, old, new, _HUMAN_WORK if merging else ())
    if merging:
        histories.rewrite(db, [Subject(video_id, new) for video_id in videos])
    version = versions.labels_changed(db, [old, new])
    merge_version = version if merging else label_names.rows(db)[old].merge_version
    label_names.change(db, old, listed=False, successor=new)
    label_names.change(db, new, successor=None, merge_version=merge_version)
    if of_actions:
        label_names.make_listed(db, new)
    rankings.ask_for_stale(db, [new] if videos else [])
    return version


def _keep_both(db: Connection, video_ids: list[str], old: str, new: str) -> None:
    """An answer for one label says nothing of the other: it neither replaces nor disputes its answers."""
    found = histories.load(db, [Subject(video_id, label) for video_id in video_ids for label in (old, new)])
    beside: dict[int, set[int]] = defaultdict(set)
    for video_id in video_ids:
        ours, theirs = (
            [each.given for each in found[Subject(video_id, name)].answers] for name in (old, new)
        )
        moved = {given.id for given in ours}
        for earlier, later in overlapping([*ours, *theirs]):
            if (earlier.id in moved) != (later.id in moved):
                beside[later.id] |= {earlier.id, *later.beside}
    annotations.set_beside(db, {answer: sorted(others) for answer, others in beside.items()})


@DeleteLabelRequest.handler
def delete_label(workspace: Workspace, request: DeleteLabelRequest) -> Receipt:
    """Its answers and tracks are withdrawn, so a slip can be put right."""
    once = IdempotencyKey(request.request_id, request)
    with workspace.database.write() as db:
        if earlier := earlier_receipt(db, once):
            return earlier
        label, change = known_label(db, request.label, of_tracks_too=True), Change(db)
        change.withdraw(annotations.matching(db, withdrawn=False, label=label))
        outcome = change.finish(rank=False)
        tasks.forget_skips(db, label)
        label_names.change(db, label, listed=False)
        receipt = issue_receipt(db, once, replace(outcome, tracks=label_uses.withdraw_tracks(db, label)))
    workspace.jobs_added()
    return receipt
