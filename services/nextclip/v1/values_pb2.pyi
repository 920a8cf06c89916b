import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Box(_message.Message):
    __slots__ = ("x", "y", "w", "h")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    W_FIELD_NUMBER: _ClassVar[int]
    H_FIELD_NUMBER: _ClassVar[int]
    x: float
    y: float
    w: float
    h: float
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ..., w: _Optional[float] = ..., h: _Optional[float] = ...) -> None: ...

class Action(_message.Message):
    __slots__ = ("start_frame", "end_frame", "box", "track", "conflict")
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    TRACK_FIELD_NUMBER: _ClassVar[int]
    CONFLICT_FIELD_NUMBER: _ClassVar[int]
    start_frame: int
    end_frame: int
    box: Box
    track: int
    conflict: bool
    def __init__(self, start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., box: _Optional[_Union[Box, _Mapping]] = ..., track: _Optional[int] = ..., conflict: _Optional[bool] = ...) -> None: ...

class Detection(_message.Message):
    __slots__ = ("label", "start_frame", "end_frame", "box", "score", "path")
    LABEL_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    label: str
    start_frame: int
    end_frame: int
    box: Box
    score: float
    path: _containers.RepeatedCompositeFieldContainer[Waypoint]
    def __init__(self, label: _Optional[str] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., box: _Optional[_Union[Box, _Mapping]] = ..., score: _Optional[float] = ..., path: _Optional[_Iterable[_Union[Waypoint, _Mapping]]] = ...) -> None: ...

class Task(_message.Message):
    __slots__ = ("id", "video", "start_frame", "end_frame", "labels", "suggestions", "reason", "annotator", "expire_time", "version", "lag", "exact", "blind", "strategy", "region")
    ID_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    SUGGESTIONS_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    LAG_FIELD_NUMBER: _ClassVar[int]
    EXACT_FIELD_NUMBER: _ClassVar[int]
    BLIND_FIELD_NUMBER: _ClassVar[int]
    STRATEGY_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    id: str
    video: str
    start_frame: int
    end_frame: int
    labels: _containers.RepeatedScalarFieldContainer[str]
    suggestions: _containers.RepeatedCompositeFieldContainer[Detection]
    reason: str
    annotator: str
    expire_time: _timestamp_pb2.Timestamp
    version: int
    lag: int
    exact: bool
    blind: bool
    strategy: str
    region: Detection
    def __init__(self, id: _Optional[str] = ..., video: _Optional[str] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., labels: _Optional[_Iterable[str]] = ..., suggestions: _Optional[_Iterable[_Union[Detection, _Mapping]]] = ..., reason: _Optional[str] = ..., annotator: _Optional[str] = ..., expire_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., version: _Optional[int] = ..., lag: _Optional[int] = ..., exact: _Optional[bool] = ..., blind: _Optional[bool] = ..., strategy: _Optional[str] = ..., region: _Optional[_Union[Detection, _Mapping]] = ...) -> None: ...

class Annotation(_message.Message):
    __slots__ = ("id", "video", "label", "watched_start", "watched_end", "actions", "annotator", "create_time", "withdrawn", "conflict", "added", "replaced", "source", "version")
    ID_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    WATCHED_START_FIELD_NUMBER: _ClassVar[int]
    WATCHED_END_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    WITHDRAWN_FIELD_NUMBER: _ClassVar[int]
    CONFLICT_FIELD_NUMBER: _ClassVar[int]
    ADDED_FIELD_NUMBER: _ClassVar[int]
    REPLACED_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    id: int
    video: str
    label: str
    watched_start: int
    watched_end: int
    actions: _containers.RepeatedCompositeFieldContainer[Action]
    annotator: str
    create_time: _timestamp_pb2.Timestamp
    withdrawn: bool
    conflict: bool
    added: bool
    replaced: bool
    source: str
    version: int
    def __init__(self, id: _Optional[int] = ..., video: _Optional[str] = ..., label: _Optional[str] = ..., watched_start: _Optional[int] = ..., watched_end: _Optional[int] = ..., actions: _Optional[_Iterable[_Union[Action, _Mapping]]] = ..., annotator: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., withdrawn: _Optional[bool] = ..., conflict: _Optional[bool] = ..., added: _Optional[bool] = ..., replaced: _Optional[bool] = ..., source: _Optional[str] = ..., version: _Optional[int] = ...) -> None: ...

class Watched(_message.Message):
    __slots__ = ("video", "label", "watched_start", "watched_end", "whole_video", "actions")
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    WATCHED_START_FIELD_NUMBER: _ClassVar[int]
    WATCHED_END_FIELD_NUMBER: _ClassVar[int]
    WHOLE_VIDEO_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    video: str
    label: str
    watched_start: int
    watched_end: int
    whole_video: bool
    actions: _containers.RepeatedCompositeFieldContainer[Action]
    def __init__(self, video: _Optional[str] = ..., label: _Optional[str] = ..., watched_start: _Optional[int] = ..., watched_end: _Optional[int] = ..., whole_video: _Optional[bool] = ..., actions: _Optional[_Iterable[_Union[Action, _Mapping]]] = ...) -> None: ...

class Video(_message.Message):
    __slots__ = ("id", "name", "other_names", "path", "frames", "width", "height", "seconds", "state", "answers", "tracks")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OTHER_NAMES_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    FRAMES_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    other_names: _containers.RepeatedScalarFieldContainer[str]
    path: str
    frames: int
    width: int
    height: int
    seconds: float
    state: str
    answers: int
    tracks: int
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., other_names: _Optional[_Iterable[str]] = ..., path: _Optional[str] = ..., frames: _Optional[int] = ..., width: _Optional[int] = ..., height: _Optional[int] = ..., seconds: _Optional[float] = ..., state: _Optional[str] = ..., answers: _Optional[int] = ..., tracks: _Optional[int] = ...) -> None: ...

class SkippedFile(_message.Message):
    __slots__ = ("path", "reason")
    PATH_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    path: str
    reason: str
    def __init__(self, path: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class AddReport(_message.Message):
    __slots__ = ("added", "known", "skipped", "changed", "notes")
    ADDED_FIELD_NUMBER: _ClassVar[int]
    KNOWN_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    CHANGED_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    added: _containers.RepeatedScalarFieldContainer[str]
    known: _containers.RepeatedScalarFieldContainer[str]
    skipped: _containers.RepeatedCompositeFieldContainer[SkippedFile]
    changed: _containers.RepeatedCompositeFieldContainer[ChangedFile]
    notes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, added: _Optional[_Iterable[str]] = ..., known: _Optional[_Iterable[str]] = ..., skipped: _Optional[_Iterable[_Union[SkippedFile, _Mapping]]] = ..., changed: _Optional[_Iterable[_Union[ChangedFile, _Mapping]]] = ..., notes: _Optional[_Iterable[str]] = ...) -> None: ...

class Progress(_message.Message):
    __slots__ = ("stage", "done", "total")
    STAGE_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    stage: str
    done: float
    total: float
    def __init__(self, stage: _Optional[str] = ..., done: _Optional[float] = ..., total: _Optional[float] = ...) -> None: ...

class Conflict(_message.Message):
    __slots__ = ("id", "video", "label", "start_frame", "end_frame", "sides")
    ID_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    SIDES_FIELD_NUMBER: _ClassVar[int]
    id: int
    video: str
    label: str
    start_frame: int
    end_frame: int
    sides: _containers.RepeatedCompositeFieldContainer[Annotation]
    def __init__(self, id: _Optional[int] = ..., video: _Optional[str] = ..., label: _Optional[str] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., sides: _Optional[_Iterable[_Union[Annotation, _Mapping]]] = ...) -> None: ...

class ChangedFile(_message.Message):
    __slots__ = ("name", "old_name", "same_frames", "old_frames", "carried_answers", "carried_tracks", "left_answers", "left_tracks")
    NAME_FIELD_NUMBER: _ClassVar[int]
    OLD_NAME_FIELD_NUMBER: _ClassVar[int]
    SAME_FRAMES_FIELD_NUMBER: _ClassVar[int]
    OLD_FRAMES_FIELD_NUMBER: _ClassVar[int]
    CARRIED_ANSWERS_FIELD_NUMBER: _ClassVar[int]
    CARRIED_TRACKS_FIELD_NUMBER: _ClassVar[int]
    LEFT_ANSWERS_FIELD_NUMBER: _ClassVar[int]
    LEFT_TRACKS_FIELD_NUMBER: _ClassVar[int]
    name: str
    old_name: str
    same_frames: int
    old_frames: int
    carried_answers: int
    carried_tracks: int
    left_answers: int
    left_tracks: int
    def __init__(self, name: _Optional[str] = ..., old_name: _Optional[str] = ..., same_frames: _Optional[int] = ..., old_frames: _Optional[int] = ..., carried_answers: _Optional[int] = ..., carried_tracks: _Optional[int] = ..., left_answers: _Optional[int] = ..., left_tracks: _Optional[int] = ...) -> None: ...

class Interval(_message.Message):
    __slots__ = ("value", "low", "high")
    VALUE_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    value: float
    low: float
    high: float
    def __init__(self, value: _Optional[float] = ..., low: _Optional[float] = ..., high: _Optional[float] = ...) -> None: ...

class Agreement(_message.Message):
    __slots__ = ("clips", "kappa", "matched_actions", "actions")
    CLIPS_FIELD_NUMBER: _ClassVar[int]
    KAPPA_FIELD_NUMBER: _ClassVar[int]
    MATCHED_ACTIONS_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    clips: int
    kappa: float
    matched_actions: int
    actions: int
    def __init__(self, clips: _Optional[int] = ..., kappa: _Optional[float] = ..., matched_actions: _Optional[int] = ..., actions: _Optional[int] = ...) -> None: ...

class Waypoint(_message.Message):
    __slots__ = ("frame", "box")
    FRAME_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    frame: int
    box: Box
    def __init__(self, frame: _Optional[int] = ..., box: _Optional[_Union[Box, _Mapping]] = ...) -> None: ...
