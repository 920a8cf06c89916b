"""The calls of the labelling loop, and their answers."""

from dataclasses import dataclass
from datetime import datetime

from nextclip.model.calls import Done, Request
from nextclip.model.status import Status
from nextclip.model.values import (
    Action,
    Annotation,
    Detection,
    Receipt,
    Task,
    Video,
    Watched,
)


@dataclass(frozen=True)
class Tasks:
    tasks: tuple[Task, ...]


@dataclass(frozen=True)
class SelectRequest(Request[Tasks], handler="selecting:select", role="annotator"):
    labels: tuple[str, ...]
    count: int | None = None
    strategy: str = ""
    annotator: str = ""
    min_version: int | None = None
    request_id: str = ""


@dataclass(frozen=True)
class SelectSimilarRequest(Request[Tasks], handler="similar:select_similar", role="annotator"):
    labels: tuple[str, ...]
    video: str
    start_frame: int | None = None
    end_frame: int | None = None
    count: int | None = None
    annotator: str = ""
    request_id: str = ""


@dataclass(frozen=True)
class Answer:
    label: str
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class AnnotateRequest(Request[Receipt], handler="annotating:annotate", role="annotator"):
    answers: tuple[Answer, ...]
    task: str = ""
    video: str = ""
    watched_start: int | None = None
    watched_end: int | None = None
    annotator: str = ""
    request_id: str = ""


@dataclass(frozen=True)
class WithdrawRequest(Request[Receipt], handler="annotating:withdraw", role="annotator"):
    annotation: int
    request_id: str = ""


@dataclass(frozen=True)
class SkipRequest(Request[Done], handler="selecting:skip", role="annotator"):
    task: str


@dataclass(frozen=True)
class ReleaseRequest(Request[Done], handler="selecting:release", role="annotator"):
    task: str


@dataclass(frozen=True)
class Lease:
    expire_time: datetime


@dataclass(frozen=True)
class RenewRequest(Request[Lease], handler="selecting:renew", role="annotator"):
    task: str


@dataclass(frozen=True)
class Detections:
    detections: tuple[Detection, ...]


@dataclass(frozen=True)
class DetectRequest(Request[Detections], handler="detecting:detect", role="annotator"):
    video: str
    label: str
    min_score: float = 0.0
    limit: int | None = None
    detector: str = ""


@dataclass(frozen=True)
class RefreshEstimatesRequest(Request[Done], handler="estimating:refresh_estimates", role="annotator"):
    pass


@dataclass(frozen=True)
class VideoEmbeddings:
    video: str
    frames: tuple[int, ...]
    values: bytes
    """Little-endian float32, one embedding for each of the frames."""


@dataclass(frozen=True)
class AddEmbeddingsRequest(Request[Done], handler="own_embeddings:add_embeddings"):
    videos: tuple[VideoEmbeddings, ...]
    width: int
    replace: bool = False
    validate_only: bool = False


@dataclass(frozen=True)
class GetStatusRequest(Request[Status], handler="listing:get_status", role="annotator"):
    pass


@dataclass(frozen=True)
class AnnotationPage:
    annotations: tuple[Annotation, ...]
    next_page_token: str


@dataclass(frozen=True)
class ListAnnotationsRequest(Request[AnnotationPage], handler="listing:list_annotations", role="annotator"):
    label: str = ""
    video: str = ""
    page_size: int = 0
    page_token: str = ""


@dataclass(frozen=True)
class WatchedPage:
    watched: tuple[Watched, ...]
    next_page_token: str


@dataclass(frozen=True)
class ListWatchedRequest(Request[WatchedPage], handler="listing:list_watched", role="annotator"):
    label: str = ""
    page_size: int = 0
    page_token: str = ""


@dataclass(frozen=True)
class VideoPage:
    videos: tuple[Video, ...]
    next_page_token: str


@dataclass(frozen=True)
class ListVideosRequest(Request[VideoPage], handler="listing:list_videos", role="annotator"):
    page_size: int = 0
    page_token: str = ""


@dataclass(frozen=True)
class Missing:
    content_ids: tuple[str, ...]


@dataclass(frozen=True)
class FindMissingRequest(Request[Missing], handler="adding:find_missing"):
    content_ids: tuple[str, ...]


@dataclass(frozen=True)
class UploadedFile:
    content_id: str
    name: str
    path: str
