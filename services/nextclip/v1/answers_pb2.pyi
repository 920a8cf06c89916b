import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from nextclip.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ListConflictsRequest(_message.Message):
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

class ListConflictsResponse(_message.Message):
    __slots__ = ("conflicts", "next_page_token", "total")
    CONFLICTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    conflicts: _containers.RepeatedCompositeFieldContainer[_values_pb2.Conflict]
    next_page_token: str
    total: int
    def __init__(self, conflicts: _Optional[_Iterable[_Union[_values_pb2.Conflict, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., total: _Optional[int] = ...) -> None: ...

class SettleRequest(_message.Message):
    __slots__ = ("project", "conflict", "keep", "annotator", "request_id")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    CONFLICT_FIELD_NUMBER: _ClassVar[int]
    KEEP_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    project: str
    conflict: int
    keep: _containers.RepeatedScalarFieldContainer[int]
    annotator: str
    request_id: str
    def __init__(self, project: _Optional[str] = ..., conflict: _Optional[int] = ..., keep: _Optional[_Iterable[int]] = ..., annotator: _Optional[str] = ..., request_id: _Optional[str] = ...) -> None: ...

class SettleResponse(_message.Message):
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

class ListHistoryRequest(_message.Message):
    __slots__ = ("project", "label", "annotator", "name", "kind", "before", "limit")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    project: str
    label: str
    annotator: str
    name: str
    kind: str
    before: int
    limit: int
    def __init__(self, project: _Optional[str] = ..., label: _Optional[str] = ..., annotator: _Optional[str] = ..., name: _Optional[str] = ..., kind: _Optional[str] = ..., before: _Optional[int] = ..., limit: _Optional[int] = ...) -> None: ...

class HistoryEntry(_message.Message):
    __slots__ = ("annotation", "video_id", "width", "height")
    ANNOTATION_FIELD_NUMBER: _ClassVar[int]
    VIDEO_ID_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    annotation: _values_pb2.Annotation
    video_id: str
    width: int
    height: int
    def __init__(self, annotation: _Optional[_Union[_values_pb2.Annotation, _Mapping]] = ..., video_id: _Optional[str] = ..., width: _Optional[int] = ..., height: _Optional[int] = ...) -> None: ...

class ListHistoryResponse(_message.Message):
    __slots__ = ("total", "entries", "annotators", "sources")
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    ANNOTATORS_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    total: int
    entries: _containers.RepeatedCompositeFieldContainer[HistoryEntry]
    annotators: _containers.RepeatedScalarFieldContainer[str]
    sources: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, total: _Optional[int] = ..., entries: _Optional[_Iterable[_Union[HistoryEntry, _Mapping]]] = ..., annotators: _Optional[_Iterable[str]] = ..., sources: _Optional[_Iterable[str]] = ...) -> None: ...

class WithdrawManyRequest(_message.Message):
    __slots__ = ("project", "annotator", "video", "label", "source", "version", "dry_run", "request_id")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    project: str
    annotator: str
    video: str
    label: str
    source: str
    version: int
    dry_run: bool
    request_id: str
    def __init__(self, project: _Optional[str] = ..., annotator: _Optional[str] = ..., video: _Optional[str] = ..., label: _Optional[str] = ..., source: _Optional[str] = ..., version: _Optional[int] = ..., dry_run: _Optional[bool] = ..., request_id: _Optional[str] = ...) -> None: ...

class WithdrawManyResponse(_message.Message):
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

class RestoreRequest(_message.Message):
    __slots__ = ("project", "annotations", "version", "request_id")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    ANNOTATIONS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    project: str
    annotations: _containers.RepeatedScalarFieldContainer[int]
    version: int
    request_id: str
    def __init__(self, project: _Optional[str] = ..., annotations: _Optional[_Iterable[int]] = ..., version: _Optional[int] = ..., request_id: _Optional[str] = ...) -> None: ...

class RestoreResponse(_message.Message):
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

class MoveActionRequest(_message.Message):
    __slots__ = ("project", "video", "label", "action", "to", "annotator", "request_id", "session")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    project: str
    video: str
    label: str
    action: _values_pb2.Action
    to: str
    annotator: str
    request_id: str
    session: str
    def __init__(self, project: _Optional[str] = ..., video: _Optional[str] = ..., label: _Optional[str] = ..., action: _Optional[_Union[_values_pb2.Action, _Mapping]] = ..., to: _Optional[str] = ..., annotator: _Optional[str] = ..., request_id: _Optional[str] = ..., session: _Optional[str] = ...) -> None: ...

class MoveActionResponse(_message.Message):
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

class Label(_message.Message):
    __slots__ = ("name", "actions", "answers", "tracks", "conflicts", "agreement")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    CONFLICTS_FIELD_NUMBER: _ClassVar[int]
    AGREEMENT_FIELD_NUMBER: _ClassVar[int]
    name: str
    actions: int
    answers: int
    tracks: int
    conflicts: int
    agreement: _values_pb2.Agreement
    def __init__(self, name: _Optional[str] = ..., actions: _Optional[int] = ..., answers: _Optional[int] = ..., tracks: _Optional[int] = ..., conflicts: _Optional[int] = ..., agreement: _Optional[_Union[_values_pb2.Agreement, _Mapping]] = ...) -> None: ...

class ListLabelsRequest(_message.Message):
    __slots__ = ("project",)
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    project: str
    def __init__(self, project: _Optional[str] = ...) -> None: ...

class ListLabelsResponse(_message.Message):
    __slots__ = ("labels", "blind_share")
    LABELS_FIELD_NUMBER: _ClassVar[int]
    BLIND_SHARE_FIELD_NUMBER: _ClassVar[int]
    labels: _containers.RepeatedCompositeFieldContainer[Label]
    blind_share: float
    def __init__(self, labels: _Optional[_Iterable[_Union[Label, _Mapping]]] = ..., blind_share: _Optional[float] = ...) -> None: ...

class CreateLabelRequest(_message.Message):
    __slots__ = ("project", "label")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    project: str
    label: str
    def __init__(self, project: _Optional[str] = ..., label: _Optional[str] = ...) -> None: ...

class CreateLabelResponse(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class RenameLabelRequest(_message.Message):
    __slots__ = ("project", "label", "to", "request_id", "never_merge")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    NEVER_MERGE_FIELD_NUMBER: _ClassVar[int]
    project: str
    label: str
    to: str
    request_id: str
    never_merge: bool
    def __init__(self, project: _Optional[str] = ..., label: _Optional[str] = ..., to: _Optional[str] = ..., request_id: _Optional[str] = ..., never_merge: _Optional[bool] = ...) -> None: ...

class RenameLabelResponse(_message.Message):
    __slots__ = ("name", "merged", "version")
    NAME_FIELD_NUMBER: _ClassVar[int]
    MERGED_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    name: str
    merged: bool
    version: int
    def __init__(self, name: _Optional[str] = ..., merged: _Optional[bool] = ..., version: _Optional[int] = ...) -> None: ...

class DeleteLabelRequest(_message.Message):
    __slots__ = ("project", "label", "request_id")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    project: str
    label: str
    request_id: str
    def __init__(self, project: _Optional[str] = ..., label: _Optional[str] = ..., request_id: _Optional[str] = ...) -> None: ...

class DeleteLabelResponse(_message.Message):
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

class SetBlindShareRequest(_message.Message):
    __slots__ = ("project", "share")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    SHARE_FIELD_NUMBER: _ClassVar[int]
    project: str
    share: float
    def __init__(self, project: _Optional[str] = ..., share: _Optional[float] = ...) -> None: ...

class SetBlindShareResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class HeldClip(_message.Message):
    __slots__ = ("task", "video", "start_frame", "end_frame", "labels", "annotator", "create_time", "expire_time")
    TASK_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    task: str
    video: str
    start_frame: int
    end_frame: int
    labels: _containers.RepeatedScalarFieldContainer[str]
    annotator: str
    create_time: _timestamp_pb2.Timestamp
    expire_time: _timestamp_pb2.Timestamp
    def __init__(self, task: _Optional[str] = ..., video: _Optional[str] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., labels: _Optional[_Iterable[str]] = ..., annotator: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., expire_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ListLeasesRequest(_message.Message):
    __slots__ = ("project",)
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    project: str
    def __init__(self, project: _Optional[str] = ...) -> None: ...

class ListLeasesResponse(_message.Message):
    __slots__ = ("leases",)
    LEASES_FIELD_NUMBER: _ClassVar[int]
    leases: _containers.RepeatedCompositeFieldContainer[HeldClip]
    def __init__(self, leases: _Optional[_Iterable[_Union[HeldClip, _Mapping]]] = ...) -> None: ...

class ReleaseLeasesRequest(_message.Message):
    __slots__ = ("project", "tasks", "annotator", "everyone")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TASKS_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    EVERYONE_FIELD_NUMBER: _ClassVar[int]
    project: str
    tasks: _containers.RepeatedScalarFieldContainer[str]
    annotator: str
    everyone: bool
    def __init__(self, project: _Optional[str] = ..., tasks: _Optional[_Iterable[str]] = ..., annotator: _Optional[str] = ..., everyone: _Optional[bool] = ...) -> None: ...

class ReleaseLeasesResponse(_message.Message):
    __slots__ = ("leases",)
    LEASES_FIELD_NUMBER: _ClassVar[int]
    leases: _containers.RepeatedCompositeFieldContainer[HeldClip]
    def __init__(self, leases: _Optional[_Iterable[_Union[HeldClip, _Mapping]]] = ...) -> None: ...

class UnskipRequest(_message.Message):
    __slots__ = ("project", "task")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TASK_FIELD_NUMBER: _ClassVar[int]
    project: str
    task: str
    def __init__(self, project: _Optional[str] = ..., task: _Optional[str] = ...) -> None: ...

class UnskipResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class AwaitRankingRequest(_message.Message):
    __slots__ = ("project", "labels", "strategy", "version")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    STRATEGY_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    project: str
    labels: _containers.RepeatedScalarFieldContainer[str]
    strategy: str
    version: int
    def __init__(self, project: _Optional[str] = ..., labels: _Optional[_Iterable[str]] = ..., strategy: _Optional[str] = ..., version: _Optional[int] = ...) -> None: ...

class AwaitRankingResponse(_message.Message):
    __slots__ = ("video", "start_frame", "end_frame")
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    video: str
    start_frame: int
    end_frame: int
    def __init__(self, video: _Optional[str] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ...) -> None: ...
