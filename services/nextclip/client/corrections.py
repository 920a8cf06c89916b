"""The client's calls that put answers right."""

import operator
from collections.abc import Iterable

from nextclip.client.calls import Calls, or_new, video_reference
from nextclip.media.files import StrPath
from nextclip.values.errors import InvalidArgument
from nextclip.values.labels import Action, Annotation, Conflict, Receipt
from nextclip.values.requests.answers import MoveActionRequest
from nextclip.values.requests.conflicts import ListConflictsRequest, SettleRequest
from nextclip.values.requests.withdrawals import RestoreRequest, WithdrawManyRequest, WithdrawRequest

Annotations = Annotation | int | Iterable[Annotation | int]
"""One or several, or their ids."""


class CorrectionCalls(Calls):
    def withdraw(self, annotation: Annotations, *, request_id: str | None = None) -> Receipt:
        """Take annotations back. What they had replaced holds again, and they stay in the history."""
        ids = _ids(annotation)
        if len(ids) == 1:
            return self._write(WithdrawRequest(ids[0], or_new(request_id)))
        return self._write(WithdrawRequest(0, or_new(request_id), ids))

    def withdraw_many(
        self,
        *,
        annotator: str = "",
        video: StrPath = "",
        source: str = "",
        label: str = "",
        version: int = 0,
        dry_run: bool = False,
        request_id: str | None = None,
    ) -> Receipt:
        """Take back every answer that matches all that is given. `restore(receipt)` undoes it.

        `source` is the name of an imported file, or a platform. `version` is that of one import's report.
        """
        wanted = annotator, video_reference(video), label, source, version
        return self._write(WithdrawManyRequest(*wanted, dry_run, or_new(request_id)))

    def restore(
        self, withdrawn: Annotations | Receipt = (), *, version: int = 0, request_id: str | None = None
    ) -> Receipt:
        """Undo the withdrawal of some annotations, or all of the one with this receipt or `version`.

        Answers that were given meanwhile are not replaced: those that differ make conflicts.
        """
        if isinstance(withdrawn, Receipt):
            if not withdrawn.count:  # its version is that of some other change
                return Receipt(withdrawn.version, ())
            return self._write(RestoreRequest((), withdrawn.version, or_new(request_id)))
        return self._write(RestoreRequest(_ids(withdrawn), version, or_new(request_id)))

    def move_action(
        self,
        video: StrPath,
        label: str,
        action: Action,
        to: str,
        *,
        annotator: str = "",
        request_id: str | None = None,
    ) -> Receipt:
        """Give one action of `label` the label `to`. Its span names it, with its box if two share that."""
        if not isinstance(action, Action):
            raise InvalidArgument(f"An action is nextclip.Action(start_frame, end_frame), not {action!r}.")
        return self._write(
            MoveActionRequest(video_reference(video), label, action, to, annotator, or_new(request_id))
        )

    def conflicts(self, label: str = "", video: StrPath = "") -> list[Conflict]:
        """Those that are not settled, oldest first."""
        request = ListConflictsRequest(label, video_reference(video))
        return [conflict for page in self._pages(request) for conflict in page.conflicts]

    def settle(
        self,
        conflict: Conflict | int,
        keep: Annotations,
        *,
        annotator: str = "",
        request_id: str | None = None,
    ) -> Receipt:
        """Keep the actions of one of a conflict's sides, or of several, and none of the others'."""
        number = conflict.id if isinstance(conflict, Conflict) else conflict
        return self._write(SettleRequest(number, _ids(keep), annotator, or_new(request_id)))


def _ids(annotations: Annotations) -> tuple[int, ...]:
    several = annotations if isinstance(annotations, Iterable) else [annotations]
    try:
        return tuple(each.id if isinstance(each, Annotation) else operator.index(each) for each in several)
    except TypeError:
        raise InvalidArgument(f"Give annotations, or their ids, not {annotations!r}.") from None
