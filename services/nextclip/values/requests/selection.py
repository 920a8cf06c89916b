"""The calls that hand clips out."""

from dataclasses import dataclass

from nextclip.values.calls import Request
from nextclip.values.tasks import Task


@dataclass(frozen=True)
class Tasks:
    tasks: tuple[Task, ...]


@dataclass(frozen=True)
class SelectRequest(Request[Tasks], role="annotator"):
    labels: tuple[str, ...]
    count: int | None = None
    strategy: str = ""
    annotator: str = ""
    min_version: int | None = None
    request_id: str = ""
    folder: str = ""

    @property
    def whole_pool(self) -> bool:
        return self.strategy == "audit" or bool(self.folder)


@dataclass(frozen=True)
class NextClip:
    video: str = ""
    """Empty if there is none, or if the ranking takes long."""
    start_frame: int = 0
    end_frame: int = 0


@dataclass(frozen=True)
class AwaitRankingRequest(Request[NextClip], role="annotator"):
    labels: tuple[str, ...]
    strategy: str = ""
    version: int = 0
