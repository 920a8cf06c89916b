import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from nextclip.v1 import pool_pb2 as _pool_pb2
from nextclip.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Event(_message.Message):
    __slots__ = ("video", "video_id", "label", "start_frame", "end_frame", "start_seconds", "end_seconds", "clock_time", "box", "score", "source", "completed", "cut", "conflict")
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    VIDEO_ID_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    START_SECONDS_FIELD_NUMBER: _ClassVar[int]
    END_SECONDS_FIELD_NUMBER: _ClassVar[int]
    CLOCK_TIME_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    COMPLETED_FIELD_NUMBER: _ClassVar[int]
    CUT_FIELD_NUMBER: _ClassVar[int]
    CONFLICT_FIELD_NUMBER: _ClassVar[int]
    video: str
    video_id: str
    label: str
    start_frame: int
    end_frame: int
    start_seconds: float
    end_seconds: float
    clock_time: _timestamp_pb2.Timestamp
    box: _values_pb2.Box
    score: float
    source: str
    completed: bool
    cut: bool
    conflict: bool
    def __init__(self, video: _Optional[str] = ..., video_id: _Optional[str] = ..., label: _Optional[str] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., start_seconds: _Optional[float] = ..., end_seconds: _Optional[float] = ..., clock_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., box: _Optional[_Union[_values_pb2.Box, _Mapping]] = ..., score: _Optional[float] = ..., source: _Optional[str] = ..., completed: _Optional[bool] = ..., cut: _Optional[bool] = ..., conflict: _Optional[bool] = ...) -> None: ...

class ListEventsRequest(_message.Message):
    __slots__ = ("project", "label", "video", "threshold", "recall", "precision")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    PRECISION_FIELD_NUMBER: _ClassVar[int]
    project: str
    label: str
    video: str
    threshold: float
    recall: float
    precision: float
    def __init__(self, project: _Optional[str] = ..., label: _Optional[str] = ..., video: _Optional[str] = ..., threshold: _Optional[float] = ..., recall: _Optional[float] = ..., precision: _Optional[float] = ...) -> None: ...

class ListEventsResponse(_message.Message):
    __slots__ = ("events", "threshold")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[Event]
    threshold: float
    def __init__(self, events: _Optional[_Iterable[_Union[Event, _Mapping]]] = ..., threshold: _Optional[float] = ...) -> None: ...

class Row(_message.Message):
    __slots__ = ("name", "status", "seconds", "seconds_watched", "events", "by_people", "event_seconds", "median_seconds", "longest_seconds", "count", "clock_time", "note")
    NAME_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    SECONDS_WATCHED_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    BY_PEOPLE_FIELD_NUMBER: _ClassVar[int]
    EVENT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    MEDIAN_SECONDS_FIELD_NUMBER: _ClassVar[int]
    LONGEST_SECONDS_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    CLOCK_TIME_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    name: str
    status: str
    seconds: float
    seconds_watched: float
    events: int
    by_people: int
    event_seconds: float
    median_seconds: float
    longest_seconds: float
    count: _values_pb2.Interval
    clock_time: _timestamp_pb2.Timestamp
    note: str
    def __init__(self, name: _Optional[str] = ..., status: _Optional[str] = ..., seconds: _Optional[float] = ..., seconds_watched: _Optional[float] = ..., events: _Optional[int] = ..., by_people: _Optional[int] = ..., event_seconds: _Optional[float] = ..., median_seconds: _Optional[float] = ..., longest_seconds: _Optional[float] = ..., count: _Optional[_Union[_values_pb2.Interval, _Mapping]] = ..., clock_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., note: _Optional[str] = ...) -> None: ...

class Draw(_message.Message):
    __slots__ = ("video", "start_frame", "end_frame", "chance", "actions")
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    CHANCE_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    video: str
    start_frame: int
    end_frame: int
    chance: float
    actions: int
    def __init__(self, video: _Optional[str] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., chance: _Optional[float] = ..., actions: _Optional[int] = ...) -> None: ...

class Report(_message.Message):
    __slots__ = ("label", "count", "seconds", "recall", "precision", "false_alarms_per_hour", "threshold", "audited_clips", "method", "advice", "total", "recordings", "folders", "bins", "draws")
    LABEL_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    PRECISION_FIELD_NUMBER: _ClassVar[int]
    FALSE_ALARMS_PER_HOUR_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    AUDITED_CLIPS_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    ADVICE_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    RECORDINGS_FIELD_NUMBER: _ClassVar[int]
    FOLDERS_FIELD_NUMBER: _ClassVar[int]
    BINS_FIELD_NUMBER: _ClassVar[int]
    DRAWS_FIELD_NUMBER: _ClassVar[int]
    label: str
    count: _values_pb2.Interval
    seconds: _values_pb2.Interval
    recall: _values_pb2.Interval
    precision: _values_pb2.Interval
    false_alarms_per_hour: _values_pb2.Interval
    threshold: float
    audited_clips: int
    method: str
    advice: str
    total: Row
    recordings: _containers.RepeatedCompositeFieldContainer[Row]
    folders: _containers.RepeatedCompositeFieldContainer[Row]
    bins: _containers.RepeatedCompositeFieldContainer[Row]
    draws: _containers.RepeatedCompositeFieldContainer[Draw]
    def __init__(self, label: _Optional[str] = ..., count: _Optional[_Union[_values_pb2.Interval, _Mapping]] = ..., seconds: _Optional[_Union[_values_pb2.Interval, _Mapping]] = ..., recall: _Optional[_Union[_values_pb2.Interval, _Mapping]] = ..., precision: _Optional[_Union[_values_pb2.Interval, _Mapping]] = ..., false_alarms_per_hour: _Optional[_Union[_values_pb2.Interval, _Mapping]] = ..., threshold: _Optional[float] = ..., audited_clips: _Optional[int] = ..., method: _Optional[str] = ..., advice: _Optional[str] = ..., total: _Optional[_Union[Row, _Mapping]] = ..., recordings: _Optional[_Iterable[_Union[Row, _Mapping]]] = ..., folders: _Optional[_Iterable[_Union[Row, _Mapping]]] = ..., bins: _Optional[_Iterable[_Union[Row, _Mapping]]] = ..., draws: _Optional[_Iterable[_Union[Draw, _Mapping]]] = ...) -> None: ...

class GetReportRequest(_message.Message):
    __slots__ = ("project", "label", "threshold", "recall", "precision", "bin_seconds")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    PRECISION_FIELD_NUMBER: _ClassVar[int]
    BIN_SECONDS_FIELD_NUMBER: _ClassVar[int]
    project: str
    label: str
    threshold: float
    recall: float
    precision: float
    bin_seconds: float
    def __init__(self, project: _Optional[str] = ..., label: _Optional[str] = ..., threshold: _Optional[float] = ..., recall: _Optional[float] = ..., precision: _Optional[float] = ..., bin_seconds: _Optional[float] = ...) -> None: ...

class GetReportResponse(_message.Message):
    __slots__ = ("report",)
    REPORT_FIELD_NUMBER: _ClassVar[int]
    report: Report
    def __init__(self, report: _Optional[_Union[Report, _Mapping]] = ...) -> None: ...

class WriteReportRequest(_message.Message):
    __slots__ = ("project", "labels", "threshold", "recall", "precision", "bin_seconds")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    PRECISION_FIELD_NUMBER: _ClassVar[int]
    BIN_SECONDS_FIELD_NUMBER: _ClassVar[int]
    project: str
    labels: _containers.RepeatedScalarFieldContainer[str]
    threshold: float
    recall: float
    precision: float
    bin_seconds: float
    def __init__(self, project: _Optional[str] = ..., labels: _Optional[_Iterable[str]] = ..., threshold: _Optional[float] = ..., recall: _Optional[float] = ..., precision: _Optional[float] = ..., bin_seconds: _Optional[float] = ...) -> None: ...

class WriteReportResponse(_message.Message):
    __slots__ = ("content", "download")
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    DOWNLOAD_FIELD_NUMBER: _ClassVar[int]
    content: bytes
    download: str
    def __init__(self, content: _Optional[bytes] = ..., download: _Optional[str] = ...) -> None: ...

class Find(_message.Message):
    __slots__ = ("clip", "detections")
    CLIP_FIELD_NUMBER: _ClassVar[int]
    DETECTIONS_FIELD_NUMBER: _ClassVar[int]
    clip: _pool_pb2.Clip
    detections: _containers.RepeatedCompositeFieldContainer[_values_pb2.Detection]
    def __init__(self, clip: _Optional[_Union[_pool_pb2.Clip, _Mapping]] = ..., detections: _Optional[_Iterable[_Union[_values_pb2.Detection, _Mapping]]] = ...) -> None: ...

class ListFindsRequest(_message.Message):
    __slots__ = ("project", "label", "count", "folder")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    FOLDER_FIELD_NUMBER: _ClassVar[int]
    project: str
    label: str
    count: int
    folder: str
    def __init__(self, project: _Optional[str] = ..., label: _Optional[str] = ..., count: _Optional[int] = ..., folder: _Optional[str] = ...) -> None: ...

class ListFindsResponse(_message.Message):
    __slots__ = ("finds", "version")
    FINDS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    finds: _containers.RepeatedCompositeFieldContainer[Find]
    version: int
    def __init__(self, finds: _Optional[_Iterable[_Union[Find, _Mapping]]] = ..., version: _Optional[int] = ...) -> None: ...

class Curve(_message.Message):
    __slots__ = ("label", "values")
    LABEL_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    label: str
    values: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, label: _Optional[str] = ..., values: _Optional[_Iterable[float]] = ...) -> None: ...

class GetScoresRequest(_message.Message):
    __slots__ = ("project", "video", "labels", "start_frame", "end_frame", "points")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    project: str
    video: str
    labels: _containers.RepeatedScalarFieldContainer[str]
    start_frame: int
    end_frame: int
    points: int
    def __init__(self, project: _Optional[str] = ..., video: _Optional[str] = ..., labels: _Optional[_Iterable[str]] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., points: _Optional[int] = ...) -> None: ...

class GetScoresResponse(_message.Message):
    __slots__ = ("curves",)
    CURVES_FIELD_NUMBER: _ClassVar[int]
    curves: _containers.RepeatedCompositeFieldContainer[Curve]
    def __init__(self, curves: _Optional[_Iterable[_Union[Curve, _Mapping]]] = ...) -> None: ...

class Match(_message.Message):
    __slots__ = ("video", "video_id", "width", "height", "start_frame", "end_frame", "start_seconds", "end_seconds", "box", "score")
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    VIDEO_ID_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    START_SECONDS_FIELD_NUMBER: _ClassVar[int]
    END_SECONDS_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    video: str
    video_id: str
    width: int
    height: int
    start_frame: int
    end_frame: int
    start_seconds: float
    end_seconds: float
    box: _values_pb2.Box
    score: float
    def __init__(self, video: _Optional[str] = ..., video_id: _Optional[str] = ..., width: _Optional[int] = ..., height: _Optional[int] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., start_seconds: _Optional[float] = ..., end_seconds: _Optional[float] = ..., box: _Optional[_Union[_values_pb2.Box, _Mapping]] = ..., score: _Optional[float] = ...) -> None: ...

class SearchRequest(_message.Message):
    __slots__ = ("project", "text", "video", "start_frame", "end_frame", "count", "folder")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    FOLDER_FIELD_NUMBER: _ClassVar[int]
    project: str
    text: str
    video: str
    start_frame: int
    end_frame: int
    count: int
    folder: str
    def __init__(self, project: _Optional[str] = ..., text: _Optional[str] = ..., video: _Optional[str] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., count: _Optional[int] = ..., folder: _Optional[str] = ...) -> None: ...

class SearchResponse(_message.Message):
    __slots__ = ("matches",)
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    matches: _containers.RepeatedCompositeFieldContainer[Match]
    def __init__(self, matches: _Optional[_Iterable[_Union[Match, _Mapping]]] = ...) -> None: ...

class HoldOutRequest(_message.Message):
    __slots__ = ("project", "videos", "release")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    VIDEOS_FIELD_NUMBER: _ClassVar[int]
    RELEASE_FIELD_NUMBER: _ClassVar[int]
    project: str
    videos: _containers.RepeatedScalarFieldContainer[str]
    release: bool
    def __init__(self, project: _Optional[str] = ..., videos: _Optional[_Iterable[str]] = ..., release: _Optional[bool] = ...) -> None: ...

class HoldOutResponse(_message.Message):
    __slots__ = ("videos",)
    VIDEOS_FIELD_NUMBER: _ClassVar[int]
    videos: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, videos: _Optional[_Iterable[str]] = ...) -> None: ...

class Milestone(_message.Message):
    __slots__ = ("seconds_spent", "quality", "basis")
    SECONDS_SPENT_FIELD_NUMBER: _ClassVar[int]
    QUALITY_FIELD_NUMBER: _ClassVar[int]
    BASIS_FIELD_NUMBER: _ClassVar[int]
    seconds_spent: float
    quality: _values_pb2.Interval
    basis: str
    def __init__(self, seconds_spent: _Optional[float] = ..., quality: _Optional[_Union[_values_pb2.Interval, _Mapping]] = ..., basis: _Optional[str] = ...) -> None: ...

class GetEffortRequest(_message.Message):
    __slots__ = ("project", "label")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    project: str
    label: str
    def __init__(self, project: _Optional[str] = ..., label: _Optional[str] = ...) -> None: ...

class GetEffortResponse(_message.Message):
    __slots__ = ("seconds_spent", "milestones")
    SECONDS_SPENT_FIELD_NUMBER: _ClassVar[int]
    MILESTONES_FIELD_NUMBER: _ClassVar[int]
    seconds_spent: float
    milestones: _containers.RepeatedCompositeFieldContainer[Milestone]
    def __init__(self, seconds_spent: _Optional[float] = ..., milestones: _Optional[_Iterable[_Union[Milestone, _Mapping]]] = ...) -> None: ...
