"""The class that `nextclip.open` and `nextclip.connect` both return."""

from typing import Self

from nextclip.client.additions import AdditionCalls
from nextclip.client.admin import AdminCalls
from nextclip.client.clips import ClipCalls
from nextclip.client.exchange import ExchangeCalls
from nextclip.client.jobs import JobCalls
from nextclip.client.label_rules import LabelRuleCalls
from nextclip.client.labels import LabelCalls
from nextclip.client.results import ResultCalls
from nextclip.client.tracks import TrackCalls
from nextclip.client.videos import VideoCalls


class Project(
    LabelRuleCalls,
    AdditionCalls,
    ClipCalls,
    LabelCalls,
    TrackCalls,
    ResultCalls,
    ExchangeCalls,
    VideoCalls,
    AdminCalls,
    JobCalls,
):
    """Videos, their labels, and the loop that chooses what to label next. Safe to share between threads.

    A video is named by its path under the folder that was added. Its full path, or any ending of that
    which fits no other video, works too. Failures raise a `nextclip.NextclipError` and change nothing.
    """

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._backend.close()
