"""The client's calls for what labels' detectors are told."""

from collections.abc import Iterable, Sequence

from nextclip.client.calls import Calls
from nextclip.values.detections import LabelRules
from nextclip.values.labels import Box
from nextclip.values.requests.label_rules import ListLabelRulesRequest, SetExclusiveRequest, SetZoneRequest


class LabelRuleCalls(Calls):
    def label_rules(self) -> list[LabelRules]:
        """Of the labels that have a zone or exclude others."""
        return list(self._backend.call(ListLabelRulesRequest()).rules)

    def set_zone(self, label: str, zone: Sequence[float] | None) -> None:
        """Keep a label's detector to actors whose middles lie in a zone; None is the whole picture.

        The zone is x, y, w and h as shares of the picture, so that it fits videos of any size.
        """
        self._backend.call(SetZoneRequest(label, None if zone is None else Box.of(zone)))

    def set_exclusive(self, labels: Iterable[str], *, release: bool = False) -> None:
        """The detector gives each actor at most one of these labels at a time; with `release`, no longer."""
        self._backend.call(
            SetExclusiveRequest((labels,) if isinstance(labels, str) else tuple(labels), release)
        )
