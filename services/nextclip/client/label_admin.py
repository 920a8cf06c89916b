"""The client's calls that look after labels and leases."""

from collections.abc import Iterable

from nextclip.client.calls import Calls, or_new
from nextclip.values.labels import Label, Receipt
from nextclip.values.requests.label_admin import (
    CreateLabelRequest,
    DeleteLabelRequest,
    ListLabelsRequest,
    Renamed,
    RenameLabelRequest,
    SetBlindShareRequest,
)
from nextclip.values.requests.leases import ListLeasesRequest, ReleaseLeasesRequest
from nextclip.values.tasks import HeldClip


class LabelAdminCalls(Calls):
    def labels(self) -> list[Label]:
        """Those that were created, or that an answer or a track uses, in order of name."""
        return list(self._backend.call(ListLabelsRequest()).labels)

    def create_label(self, label: str) -> str:
        """Make a label before any answer uses it. Returns its name as the project spells it."""
        return self._backend.call(CreateLabelRequest(label)).name

    def rename_label(
        self, label: str, to: str, *, merge: bool = True, request_id: str | None = None
    ) -> Renamed:
        """Into a label that exists, it merges them and keeps the actions of both, if it may `merge`."""
        renamed = self._backend.call(RenameLabelRequest(label, to, or_new(request_id), not merge))
        self._wrote(renamed.version)
        return renamed

    def delete_label(self, label: str, *, request_id: str | None = None) -> Receipt:
        """Its answers and tracks are withdrawn. `restore(receipt)` brings it back with its answers."""
        return self._write(DeleteLabelRequest(label, or_new(request_id)))

    def blind_share(self) -> float:
        """The share of the clips that go to two people."""
        return self._backend.call(ListLabelsRequest()).blind_share

    def set_blind_share(self, share: float) -> None:
        """Hand this share of the answered clips to a second named annotator, who sees no first answer."""
        self._backend.call(SetBlindShareRequest(share))

    def leases(self) -> list[HeldClip]:
        """The clips that people, platforms and exported batches hold, oldest first."""
        return list(self._backend.call(ListLeasesRequest()).leases)

    def release_leases(
        self, leases: Iterable[HeldClip | str] = (), *, annotator: str | None = None, everyone: bool = False
    ) -> list[HeldClip]:
        """End these leases, or one holder's, or everyone's. Returns those that were ended."""
        several = [leases] if isinstance(leases, HeldClip | str) else leases
        tasks = tuple(lease.task if isinstance(lease, HeldClip) else lease for lease in several)
        return list(self._backend.call(ReleaseLeasesRequest(tasks, annotator, everyone)).leases)
