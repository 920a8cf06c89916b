"""Lists conflicts, and settles one with an answer whose author has seen every side."""

from nextclip.operations.labels.changes import Change
from nextclip.operations.labels.label_names import known_label
from nextclip.operations.labels.receipts import earlier_receipt, issue_receipt
from nextclip.operations.paging import next_token, page_size, read_token
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import conflicts, sources
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.values.authors import Author
from nextclip.values.errors import InvalidArgument
from nextclip.values.labels import Action, Receipt
from nextclip.values.limits import check_name
from nextclip.values.requests.conflicts import ConflictPage, ListConflictsRequest, SettleRequest
from nextclip.values.spans import overlap, union
from nextclip.values.viewings import Viewing, span_of


@ListConflictsRequest.handler
def list_conflicts(workspace: Workspace, request: ListConflictsRequest) -> ConflictPage:
    size, (after,) = page_size(request.page_size), read_token(request.page_token, 0)
    with workspace.database.read() as db:
        label = request.label and known_label(db, request.label)
        video_id = request.video and sources.find(db, request.video).id
        found, total = conflicts.page(db, label, video_id, after, size), conflicts.count(db, label, video_id)
    return ConflictPage(tuple(found), next_token(found, size, lambda last: [last.id]), total)


@SettleRequest.handler
def settle(workspace: Workspace, request: SettleRequest) -> Receipt:
    once = IdempotencyKey(request.request_id, request)
    with workspace.database.write() as db:
        if earlier := earlier_receipt(db, once):
            return earlier
        subject, sides = conflicts.get(db, request.conflict)
        choices = sorted({side.answer for side in sides})
        if not request.keep or not set(request.keep) <= set(choices):
            listed = ", ".join(map(str, choices))
            raise InvalidArgument(f"Say which of the answers {listed} to keep: one of them, or several.")
        change = Change(db)
        author = Author(check_name(request.annotator, "annotator"), change.base)
        for viewing in _together([side.viewing for side in sides if side.answer in request.keep]):
            change.answer(*subject, viewing, author)
        receipt = issue_receipt(db, once, change.finish())
    workspace.jobs_added()
    return receipt


def _together(sides: list[Viewing]) -> list[Viewing]:
    """An action that several sides have counts once."""
    actions: list[Action] = []
    for side in sides:
        actions += [action for action in side.actions if action not in actions]
    return [
        Viewing(
            *span, tuple(action for action in sorted(actions, key=span_of) if overlap(span_of(action), span))
        )
        for span in union((side.start, side.end) for side in sides)
    ]
