import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from nextclip.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SelectRequest(_message.Message):
    __slots__ = ("project", "labels", "count", "strategy", "annotator", "min_version", "request_id", "folder")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    STRATEGY_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    MIN_VERSION_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    FOLDER_FIELD_NUMBER: _ClassVar[int]
    project: str
    labels: _containers.RepeatedScalarFieldContainer[str]
    count: int
    strategy: str
    annotator: str
    min_version: int
    request_id: str
    folder: str
    def __init__(self, project: _Optional[str] = ..., labels: _Optional[_Iterable[str]] = ..., count: _Optional[int] = ..., strategy: _Optional[str] = ..., annotator: _Optional[str] = ..., min_version: _Optional[int] = ..., request_id: _Optional[str] = ..., folder: _Optional[str] = ...) -> None: ...

class SelectResponse(_message.Message):
    __slots__ = ("tasks",)
    TASKS_FIELD_NUMBER: _ClassVar[int]
    tasks: _containers.RepeatedCompositeFieldContainer[_values_pb2.Task]
    def __init__(self, tasks: _Optional[_Iterable[_Union[_values_pb2.Task, _Mapping]]] = ...) -> None: ...

class SelectSimilarRequest(_message.Message):
    __slots__ = ("project", "labels", "video", "start_frame", "end_frame", "count", "annotator", "request_id")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    project: str
    labels: _containers.RepeatedScalarFieldContainer[str]
    video: str
    start_frame: int
    end_frame: int
    count: int
    annotator: str
    request_id: str
    def __init__(self, project: _Optional[str] = ..., labels: _Optional[_Iterable[str]] = ..., video: _Optional[str] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., count: _Optional[int] = ..., annotator: _Optional[str] = ..., request_id: _Optional[str] = ...) -> None: ...

class SelectSimilarResponse(_message.Message):
    __slots__ = ("tasks",)
    TASKS_FIELD_NUMBER: _ClassVar[int]
    tasks: _containers.RepeatedCompositeFieldContainer[_values_pb2.Task]
    def __init__(self, tasks: _Optional[_Iterable[_Union[_values_pb2.Task, _Mapping]]] = ...) -> None: ...

class Answer(_message.Message):
    __slots__ = ("label", "actions")
    LABEL_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    label: str
    actions: _containers.RepeatedCompositeFieldContainer[_values_pb2.Action]
    def __init__(self, label: _Optional[str] = ..., actions: _Optional[_Iterable[_Union[_values_pb2.Action, _Mapping]]] = ...) -> None: ...

class AnnotateRequest(_message.Message):
    __slots__ = ("project", "task", "video", "answers", "watched_start", "watched_end", "annotator", "request_id", "watched_all", "based_on", "session")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TASK_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    WATCHED_START_FIELD_NUMBER: _ClassVar[int]
    WATCHED_END_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    WATCHED_ALL_FIELD_NUMBER: _ClassVar[int]
    BASED_ON_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    project: str
    task: str
    video: str
    answers: _containers.RepeatedCompositeFieldContainer[Answer]
    watched_start: int
    watched_end: int
    annotator: str
    request_id: str
    watched_all: bool
    based_on: int
    session: str
    def __init__(self, project: _Optional[str] = ..., task: _Optional[str] = ..., video: _Optional[str] = ..., answers: _Optional[_Iterable[_Union[Answer, _Mapping]]] = ..., watched_start: _Optional[int] = ..., watched_end: _Optional[int] = ..., annotator: _Optional[str] = ..., request_id: _Optional[str] = ..., watched_all: _Optional[bool] = ..., based_on: _Optional[int] = ..., session: _Optional[str] = ...) -> None: ...

class AnnotateResponse(_message.Message):
    __slots__ = ("version", "annotations", "replaced", "brought_back", "conflicts", "count", "summary")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    ANNOTATIONS_FIELD_NUMBER: _ClassVar[int]
    REPLACED_FIELD_NUMBER: _ClassVar[int]
    BROUGHT_BACK_FIELD_NUMBER: _ClassVar[int]
    CONFLICTS_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    version: int
    annotations: _containers.RepeatedCompositeFieldContainer[_values_pb2.Annotation]
    replaced: _containers.RepeatedCompositeFieldContainer[_values_pb2.Annotation]
    brought_back: _containers.RepeatedCompositeFieldContainer[_values_pb2.Annotation]
    conflicts: _containers.RepeatedCompositeFieldContainer[_values_pb2.Conflict]
    count: int
    summary: str
    def __init__(self, version: _Optional[int] = ..., annotations: _Optional[_Iterable[_Union[_values_pb2.Annotation, _Mapping]]] = ..., replaced: _Optional[_Iterable[_Union[_values_pb2.Annotation, _Mapping]]] = ..., brought_back: _Optional[_Iterable[_Union[_values_pb2.Annotation, _Mapping]]] = ..., conflicts: _Optional[_Iterable[_Union[_values_pb2.Conflict, _Mapping]]] = ..., count: _Optional[int] = ..., summary: _Optional[str] = ...) -> None: ...

class WithdrawRequest(_message.Message):
    __slots__ = ("project", "annotation", "request_id", "annotations")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    ANNOTATION_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ANNOTATIONS_FIELD_NUMBER: _ClassVar[int]
    project: str
    annotation: int
    request_id: str
    annotations: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, project: _Optional[str] = ..., annotation: _Optional[int] = ..., request_id: _Optional[str] = ..., annotations: _Optional[_Iterable[int]] = ...) -> None: ...

class WithdrawResponse(_message.Message):
    __slots__ = ("version", "annotations", "replaced", "brought_back", "conflicts", "count", "summary")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    ANNOTATIONS_FIELD_NUMBER: _ClassVar[int]
    REPLACED_FIELD_NUMBER: _ClassVar[int]
    BROUGHT_BACK_FIELD_NUMBER: _ClassVar[int]
    CONFLICTS_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    version: int
    annotations: _containers.RepeatedCompositeFieldContainer[_values_pb2.Annotation]
    replaced: _containers.RepeatedCompositeFieldContainer[_values_pb2.Annotation]
    brought_back: _containers.RepeatedCompositeFieldContainer[_values_pb2.Annotation]
    conflicts: _containers.RepeatedCompositeFieldContainer[_values_pb2.Conflict]
    count: int
    summary: str
    def __init__(self, version: _Optional[int] = ..., annotations: _Optional[_Iterable[_Union[_values_pb2.Annotation, _Mapping]]] = ..., replaced: _Optional[_Iterable[_Union[_values_pb2.Annotation, _Mapping]]] = ..., brought_back: _Optional[_Iterable[_Union[_values_pb2.Annotation, _Mapping]]] = ..., conflicts: _Optional[_Iterable[_Union[_values_pb2.Conflict, _Mapping]]] = ..., count: _Optional[int] = ..., summary: _Optional[str] = ...) -> None: ...

class SkipRequest(_message.Message):
    __slots__ = ("project", "task")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TASK_FIELD_NUMBER: _ClassVar[int]
    project: str
    task: str
    def __init__(self, project: _Optional[str] = ..., task: _Optional[str] = ...) -> None: ...

class SkipResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class RenewRequest(_message.Message):
    __slots__ = ("project", "task")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TASK_FIELD_NUMBER: _ClassVar[int]
    project: str
    task: str
    def __init__(self, project: _Optional[str] = ..., task: _Optional[str] = ...) -> None: ...

class RenewResponse(_message.Message):
    __slots__ = ("expire_time",)
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    expire_time: _timestamp_pb2.Timestamp
    def __init__(self, expire_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ReleaseRequest(_message.Message):
    __slots__ = ("project", "task")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TASK_FIELD_NUMBER: _ClassVar[int]
    project: str
    task: str
    def __init__(self, project: _Optional[str] = ..., task: _Optional[str] = ...) -> None: ...

class ReleaseResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class DetectRequest(_message.Message):
    __slots__ = ("project", "video", "label", "min_score", "limit", "detector")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    MIN_SCORE_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    DETECTOR_FIELD_NUMBER: _ClassVar[int]
    project: str
    video: str
    label: str
    min_score: float
    limit: int
    detector: str
    def __init__(self, project: _Optional[str] = ..., video: _Optional[str] = ..., label: _Optional[str] = ..., min_score: _Optional[float] = ..., limit: _Optional[int] = ..., detector: _Optional[str] = ...) -> None: ...

class DetectResponse(_message.Message):
    __slots__ = ("detections",)
    DETECTIONS_FIELD_NUMBER: _ClassVar[int]
    detections: _containers.RepeatedCompositeFieldContainer[_values_pb2.Detection]
    def __init__(self, detections: _Optional[_Iterable[_Union[_values_pb2.Detection, _Mapping]]] = ...) -> None: ...

class RefreshEstimatesRequest(_message.Message):
    __slots__ = ("project",)
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    project: str
    def __init__(self, project: _Optional[str] = ...) -> None: ...

class RefreshEstimatesResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class VideoEmbeddings(_message.Message):
    __slots__ = ("video", "frames", "values")
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    FRAMES_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    video: str
    frames: _containers.RepeatedScalarFieldContainer[int]
    values: bytes
    def __init__(self, video: _Optional[str] = ..., frames: _Optional[_Iterable[int]] = ..., values: _Optional[bytes] = ...) -> None: ...

class AddEmbeddingsRequest(_message.Message):
    __slots__ = ("project", "videos", "width", "replace", "validate_only")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    VIDEOS_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    VALIDATE_ONLY_FIELD_NUMBER: _ClassVar[int]
    project: str
    videos: _containers.RepeatedCompositeFieldContainer[VideoEmbeddings]
    width: int
    replace: bool
    validate_only: bool
    def __init__(self, project: _Optional[str] = ..., videos: _Optional[_Iterable[_Union[VideoEmbeddings, _Mapping]]] = ..., width: _Optional[int] = ..., replace: _Optional[bool] = ..., validate_only: _Optional[bool] = ...) -> None: ...

class AddEmbeddingsResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Estimate(_message.Message):
    __slots__ = ("average_precision", "positives_left", "advice", "enough", "current", "quality", "basis", "left", "next_step")
    AVERAGE_PRECISION_FIELD_NUMBER: _ClassVar[int]
    POSITIVES_LEFT_FIELD_NUMBER: _ClassVar[int]
    ADVICE_FIELD_NUMBER: _ClassVar[int]
    ENOUGH_FIELD_NUMBER: _ClassVar[int]
    CURRENT_FIELD_NUMBER: _ClassVar[int]
    QUALITY_FIELD_NUMBER: _ClassVar[int]
    BASIS_FIELD_NUMBER: _ClassVar[int]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    NEXT_STEP_FIELD_NUMBER: _ClassVar[int]
    average_precision: float
    positives_left: float
    advice: str
    enough: bool
    current: bool
    quality: _values_pb2.Interval
    basis: str
    left: _values_pb2.Interval
    next_step: str
    def __init__(self, average_precision: _Optional[float] = ..., positives_left: _Optional[float] = ..., advice: _Optional[str] = ..., enough: _Optional[bool] = ..., current: _Optional[bool] = ..., quality: _Optional[_Union[_values_pb2.Interval, _Mapping]] = ..., basis: _Optional[str] = ..., left: _Optional[_Union[_values_pb2.Interval, _Mapping]] = ..., next_step: _Optional[str] = ...) -> None: ...

class GetStatusRequest(_message.Message):
    __slots__ = ("project",)
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    project: str
    def __init__(self, project: _Optional[str] = ...) -> None: ...

class LabelStatus(_message.Message):
    __slots__ = ("label", "actions", "labelled_clips", "unlabelled_clips", "seconds_watched", "estimate", "conflicts", "agreement")
    LABEL_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    LABELLED_CLIPS_FIELD_NUMBER: _ClassVar[int]
    UNLABELLED_CLIPS_FIELD_NUMBER: _ClassVar[int]
    SECONDS_WATCHED_FIELD_NUMBER: _ClassVar[int]
    ESTIMATE_FIELD_NUMBER: _ClassVar[int]
    CONFLICTS_FIELD_NUMBER: _ClassVar[int]
    AGREEMENT_FIELD_NUMBER: _ClassVar[int]
    label: str
    actions: int
    labelled_clips: int
    unlabelled_clips: int
    seconds_watched: float
    estimate: Estimate
    conflicts: int
    agreement: _values_pb2.Agreement
    def __init__(self, label: _Optional[str] = ..., actions: _Optional[int] = ..., labelled_clips: _Optional[int] = ..., unlabelled_clips: _Optional[int] = ..., seconds_watched: _Optional[float] = ..., estimate: _Optional[_Union[Estimate, _Mapping]] = ..., conflicts: _Optional[int] = ..., agreement: _Optional[_Union[_values_pb2.Agreement, _Mapping]] = ...) -> None: ...

class GetStatusResponse(_message.Message):
    __slots__ = ("version", "videos", "clips", "seconds", "unfinished_videos", "leased_clips", "pending_rankings", "labels", "model", "videos_without_streams", "videos_with_embeddings", "missing_videos", "held_out_videos")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    VIDEOS_FIELD_NUMBER: _ClassVar[int]
    CLIPS_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    UNFINISHED_VIDEOS_FIELD_NUMBER: _ClassVar[int]
    LEASED_CLIPS_FIELD_NUMBER: _ClassVar[int]
    PENDING_RANKINGS_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    VIDEOS_WITHOUT_STREAMS_FIELD_NUMBER: _ClassVar[int]
    VIDEOS_WITH_EMBEDDINGS_FIELD_NUMBER: _ClassVar[int]
    MISSING_VIDEOS_FIELD_NUMBER: _ClassVar[int]
    HELD_OUT_VIDEOS_FIELD_NUMBER: _ClassVar[int]
    version: int
    videos: int
    clips: int
    seconds: float
    unfinished_videos: int
    leased_clips: int
    pending_rankings: int
    labels: _containers.RepeatedCompositeFieldContainer[LabelStatus]
    model: str
    videos_without_streams: int
    videos_with_embeddings: int
    missing_videos: int
    held_out_videos: int
    def __init__(self, version: _Optional[int] = ..., videos: _Optional[int] = ..., clips: _Optional[int] = ..., seconds: _Optional[float] = ..., unfinished_videos: _Optional[int] = ..., leased_clips: _Optional[int] = ..., pending_rankings: _Optional[int] = ..., labels: _Optional[_Iterable[_Union[LabelStatus, _Mapping]]] = ..., model: _Optional[str] = ..., videos_without_streams: _Optional[int] = ..., videos_with_embeddings: _Optional[int] = ..., missing_videos: _Optional[int] = ..., held_out_videos: _Optional[int] = ...) -> None: ...

class ListAnnotationsRequest(_message.Message):
    __slots__ = ("project", "label", "video", "page_size", "page_token")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    project: str
    label: str
    video: str
    page_size: int
    page_token: str
    def __init__(self, project: _Optional[str] = ..., label: _Optional[str] = ..., video: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListAnnotationsResponse(_message.Message):
    __slots__ = ("annotations", "next_page_token")
    ANNOTATIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    annotations: _containers.RepeatedCompositeFieldContainer[_values_pb2.Annotation]
    next_page_token: str
    def __init__(self, annotations: _Optional[_Iterable[_Union[_values_pb2.Annotation, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListWatchedRequest(_message.Message):
    __slots__ = ("project", "label", "page_size", "page_token")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    project: str
    label: str
    page_size: int
    page_token: str
    def __init__(self, project: _Optional[str] = ..., label: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListWatchedResponse(_message.Message):
    __slots__ = ("watched", "next_page_token", "version")
    WATCHED_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    watched: _containers.RepeatedCompositeFieldContainer[_values_pb2.Watched]
    next_page_token: str
    version: int
    def __init__(self, watched: _Optional[_Iterable[_Union[_values_pb2.Watched, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., version: _Optional[int] = ...) -> None: ...

class ListVideosRequest(_message.Message):
    __slots__ = ("project", "page_size", "page_token", "removed")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    project: str
    page_size: int
    page_token: str
    removed: bool
    def __init__(self, project: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., removed: _Optional[bool] = ...) -> None: ...

class ListVideosResponse(_message.Message):
    __slots__ = ("videos", "next_page_token")
    VIDEOS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    videos: _containers.RepeatedCompositeFieldContainer[_values_pb2.Video]
    next_page_token: str
    def __init__(self, videos: _Optional[_Iterable[_Union[_values_pb2.Video, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class FindMissingRequest(_message.Message):
    __slots__ = ("project", "content_ids")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    CONTENT_IDS_FIELD_NUMBER: _ClassVar[int]
    project: str
    content_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, project: _Optional[str] = ..., content_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class FindMissingResponse(_message.Message):
    __slots__ = ("content_ids",)
    CONTENT_IDS_FIELD_NUMBER: _ClassVar[int]
    content_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, content_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class UploadRequest(_message.Message):
    __slots__ = ("project", "chunk")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    project: str
    chunk: bytes
    def __init__(self, project: _Optional[str] = ..., chunk: _Optional[bytes] = ...) -> None: ...

class UploadResponse(_message.Message):
    __slots__ = ("content_id",)
    CONTENT_ID_FIELD_NUMBER: _ClassVar[int]
    content_id: str
    def __init__(self, content_id: _Optional[str] = ...) -> None: ...

class UploadedFile(_message.Message):
    __slots__ = ("content_id", "name", "path")
    CONTENT_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    content_id: str
    name: str
    path: str
    def __init__(self, content_id: _Optional[str] = ..., name: _Optional[str] = ..., path: _Optional[str] = ...) -> None: ...

class AddVideosRequest(_message.Message):
    __slots__ = ("project", "files", "sources", "request_id", "fps", "refine")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    FPS_FIELD_NUMBER: _ClassVar[int]
    REFINE_FIELD_NUMBER: _ClassVar[int]
    project: str
    files: _containers.RepeatedCompositeFieldContainer[UploadedFile]
    sources: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    fps: float
    refine: bool
    def __init__(self, project: _Optional[str] = ..., files: _Optional[_Iterable[_Union[UploadedFile, _Mapping]]] = ..., sources: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ..., fps: _Optional[float] = ..., refine: _Optional[bool] = ...) -> None: ...

class AddVideosResponse(_message.Message):
    __slots__ = ("progress", "report", "operation")
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    REPORT_FIELD_NUMBER: _ClassVar[int]
    OPERATION_FIELD_NUMBER: _ClassVar[int]
    progress: _values_pb2.Progress
    report: _values_pb2.AddReport
    operation: int
    def __init__(self, progress: _Optional[_Union[_values_pb2.Progress, _Mapping]] = ..., report: _Optional[_Union[_values_pb2.AddReport, _Mapping]] = ..., operation: _Optional[int] = ...) -> None: ...
