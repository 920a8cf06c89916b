import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from nextclip.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class KeyFrame(_message.Message):
    __slots__ = ("frame", "box", "gone")
    FRAME_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    GONE_FIELD_NUMBER: _ClassVar[int]
    frame: int
    box: _values_pb2.Box
    gone: bool
    def __init__(self, frame: _Optional[int] = ..., box: _Optional[_Union[_values_pb2.Box, _Mapping]] = ..., gone: _Optional[bool] = ...) -> None: ...

class SeenKeyFrames(_message.Message):
    __slots__ = ("key_frames",)
    KEY_FRAMES_FIELD_NUMBER: _ClassVar[int]
    key_frames: _containers.RepeatedCompositeFieldContainer[KeyFrame]
    def __init__(self, key_frames: _Optional[_Iterable[_Union[KeyFrame, _Mapping]]] = ...) -> None: ...

class Track(_message.Message):
    __slots__ = ("id", "video", "label", "start_frame", "end_frame", "strategy", "key_frames", "annotator", "create_time", "withdrawn", "finished")
    ID_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    STRATEGY_FIELD_NUMBER: _ClassVar[int]
    KEY_FRAMES_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    WITHDRAWN_FIELD_NUMBER: _ClassVar[int]
    FINISHED_FIELD_NUMBER: _ClassVar[int]
    id: int
    video: str
    label: str
    start_frame: int
    end_frame: int
    strategy: str
    key_frames: _containers.RepeatedCompositeFieldContainer[KeyFrame]
    annotator: str
    create_time: _timestamp_pb2.Timestamp
    withdrawn: bool
    finished: bool
    def __init__(self, id: _Optional[int] = ..., video: _Optional[str] = ..., label: _Optional[str] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., strategy: _Optional[str] = ..., key_frames: _Optional[_Iterable[_Union[KeyFrame, _Mapping]]] = ..., annotator: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., withdrawn: _Optional[bool] = ..., finished: _Optional[bool] = ...) -> None: ...

class CreateTrackRequest(_message.Message):
    __slots__ = ("project", "video", "key_frames", "label", "strategy", "start_frame", "end_frame", "annotator", "request_id")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    KEY_FRAMES_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    STRATEGY_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    project: str
    video: str
    key_frames: _containers.RepeatedCompositeFieldContainer[KeyFrame]
    label: str
    strategy: str
    start_frame: int
    end_frame: int
    annotator: str
    request_id: str
    def __init__(self, project: _Optional[str] = ..., video: _Optional[str] = ..., key_frames: _Optional[_Iterable[_Union[KeyFrame, _Mapping]]] = ..., label: _Optional[str] = ..., strategy: _Optional[str] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., annotator: _Optional[str] = ..., request_id: _Optional[str] = ...) -> None: ...

class CreateTrackResponse(_message.Message):
    __slots__ = ("track",)
    TRACK_FIELD_NUMBER: _ClassVar[int]
    track: Track
    def __init__(self, track: _Optional[_Union[Track, _Mapping]] = ...) -> None: ...

class UpdateTrackRequest(_message.Message):
    __slots__ = ("project", "track", "key_frames", "removed_frames", "annotator", "request_id", "seen", "label", "start_frame", "end_frame", "only_grow")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TRACK_FIELD_NUMBER: _ClassVar[int]
    KEY_FRAMES_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FRAMES_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SEEN_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    ONLY_GROW_FIELD_NUMBER: _ClassVar[int]
    project: str
    track: int
    key_frames: _containers.RepeatedCompositeFieldContainer[KeyFrame]
    removed_frames: _containers.RepeatedScalarFieldContainer[int]
    annotator: str
    request_id: str
    seen: SeenKeyFrames
    label: str
    start_frame: int
    end_frame: int
    only_grow: bool
    def __init__(self, project: _Optional[str] = ..., track: _Optional[int] = ..., key_frames: _Optional[_Iterable[_Union[KeyFrame, _Mapping]]] = ..., removed_frames: _Optional[_Iterable[int]] = ..., annotator: _Optional[str] = ..., request_id: _Optional[str] = ..., seen: _Optional[_Union[SeenKeyFrames, _Mapping]] = ..., label: _Optional[str] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., only_grow: _Optional[bool] = ...) -> None: ...

class UpdateTrackResponse(_message.Message):
    __slots__ = ("track",)
    TRACK_FIELD_NUMBER: _ClassVar[int]
    track: Track
    def __init__(self, track: _Optional[_Union[Track, _Mapping]] = ...) -> None: ...

class WithdrawTrackRequest(_message.Message):
    __slots__ = ("project", "track", "request_id")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TRACK_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    project: str
    track: int
    request_id: str
    def __init__(self, project: _Optional[str] = ..., track: _Optional[int] = ..., request_id: _Optional[str] = ...) -> None: ...

class WithdrawTrackResponse(_message.Message):
    __slots__ = ("track", "actions")
    TRACK_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    track: Track
    actions: int
    def __init__(self, track: _Optional[_Union[Track, _Mapping]] = ..., actions: _Optional[int] = ...) -> None: ...

class GetTrackRequest(_message.Message):
    __slots__ = ("project", "track")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TRACK_FIELD_NUMBER: _ClassVar[int]
    project: str
    track: int
    def __init__(self, project: _Optional[str] = ..., track: _Optional[int] = ...) -> None: ...

class GetTrackResponse(_message.Message):
    __slots__ = ("track", "actions")
    TRACK_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    track: Track
    actions: int
    def __init__(self, track: _Optional[_Union[Track, _Mapping]] = ..., actions: _Optional[int] = ...) -> None: ...

class ListTracksRequest(_message.Message):
    __slots__ = ("project", "label", "video", "page_size", "page_token", "withdrawn", "start_frame", "end_frame")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    WITHDRAWN_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    project: str
    label: str
    video: str
    page_size: int
    page_token: str
    withdrawn: bool
    start_frame: int
    end_frame: int
    def __init__(self, project: _Optional[str] = ..., label: _Optional[str] = ..., video: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., withdrawn: _Optional[bool] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ...) -> None: ...

class ListTracksResponse(_message.Message):
    __slots__ = ("tracks", "next_page_token")
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tracks: _containers.RepeatedCompositeFieldContainer[Track]
    next_page_token: str
    def __init__(self, tracks: _Optional[_Iterable[_Union[Track, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class NextFrameRequest(_message.Message):
    __slots__ = ("project", "tracks", "force", "wait")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    WAIT_FIELD_NUMBER: _ClassVar[int]
    project: str
    tracks: _containers.RepeatedScalarFieldContainer[int]
    force: bool
    wait: bool
    def __init__(self, project: _Optional[str] = ..., tracks: _Optional[_Iterable[int]] = ..., force: _Optional[bool] = ..., wait: _Optional[bool] = ...) -> None: ...

class NextFrameResponse(_message.Message):
    __slots__ = ("track", "frame", "wrong_share")
    TRACK_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    WRONG_SHARE_FIELD_NUMBER: _ClassVar[int]
    track: int
    frame: int
    wrong_share: float
    def __init__(self, track: _Optional[int] = ..., frame: _Optional[int] = ..., wrong_share: _Optional[float] = ...) -> None: ...

class GetTrackPathRequest(_message.Message):
    __slots__ = ("project", "track", "quick", "start_frame", "end_frame")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TRACK_FIELD_NUMBER: _ClassVar[int]
    QUICK_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    project: str
    track: int
    quick: bool
    start_frame: int
    end_frame: int
    def __init__(self, project: _Optional[str] = ..., track: _Optional[int] = ..., quick: _Optional[bool] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ...) -> None: ...

class GetTrackPathResponse(_message.Message):
    __slots__ = ("start_frame", "boxes", "doubt", "wrong_share", "good_enough", "next_frame", "pending")
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    BOXES_FIELD_NUMBER: _ClassVar[int]
    DOUBT_FIELD_NUMBER: _ClassVar[int]
    WRONG_SHARE_FIELD_NUMBER: _ClassVar[int]
    GOOD_ENOUGH_FIELD_NUMBER: _ClassVar[int]
    NEXT_FRAME_FIELD_NUMBER: _ClassVar[int]
    PENDING_FIELD_NUMBER: _ClassVar[int]
    start_frame: int
    boxes: _containers.RepeatedScalarFieldContainer[float]
    doubt: _containers.RepeatedScalarFieldContainer[float]
    wrong_share: float
    good_enough: bool
    next_frame: int
    pending: int
    def __init__(self, start_frame: _Optional[int] = ..., boxes: _Optional[_Iterable[float]] = ..., doubt: _Optional[_Iterable[float]] = ..., wrong_share: _Optional[float] = ..., good_enough: _Optional[bool] = ..., next_frame: _Optional[int] = ..., pending: _Optional[int] = ...) -> None: ...

class RestoreTrackRequest(_message.Message):
    __slots__ = ("project", "track", "request_id")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TRACK_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    project: str
    track: int
    request_id: str
    def __init__(self, project: _Optional[str] = ..., track: _Optional[int] = ..., request_id: _Optional[str] = ...) -> None: ...

class RestoreTrackResponse(_message.Message):
    __slots__ = ("track",)
    TRACK_FIELD_NUMBER: _ClassVar[int]
    track: Track
    def __init__(self, track: _Optional[_Union[Track, _Mapping]] = ...) -> None: ...

class FinishTrackRequest(_message.Message):
    __slots__ = ("project", "track", "seen", "request_id")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TRACK_FIELD_NUMBER: _ClassVar[int]
    SEEN_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    project: str
    track: int
    seen: SeenKeyFrames
    request_id: str
    def __init__(self, project: _Optional[str] = ..., track: _Optional[int] = ..., seen: _Optional[_Union[SeenKeyFrames, _Mapping]] = ..., request_id: _Optional[str] = ...) -> None: ...

class FinishTrackResponse(_message.Message):
    __slots__ = ("track",)
    TRACK_FIELD_NUMBER: _ClassVar[int]
    track: Track
    def __init__(self, track: _Optional[_Union[Track, _Mapping]] = ...) -> None: ...

class ReopenTrackRequest(_message.Message):
    __slots__ = ("project", "track", "request_id")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TRACK_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    project: str
    track: int
    request_id: str
    def __init__(self, project: _Optional[str] = ..., track: _Optional[int] = ..., request_id: _Optional[str] = ...) -> None: ...

class ReopenTrackResponse(_message.Message):
    __slots__ = ("track",)
    TRACK_FIELD_NUMBER: _ClassVar[int]
    track: Track
    def __init__(self, track: _Optional[_Union[Track, _Mapping]] = ...) -> None: ...

class SplitTrackRequest(_message.Message):
    __slots__ = ("project", "track", "frame", "request_id")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TRACK_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    project: str
    track: int
    frame: int
    request_id: str
    def __init__(self, project: _Optional[str] = ..., track: _Optional[int] = ..., frame: _Optional[int] = ..., request_id: _Optional[str] = ...) -> None: ...

class SplitTrackResponse(_message.Message):
    __slots__ = ("track", "rest")
    TRACK_FIELD_NUMBER: _ClassVar[int]
    REST_FIELD_NUMBER: _ClassVar[int]
    track: Track
    rest: Track
    def __init__(self, track: _Optional[_Union[Track, _Mapping]] = ..., rest: _Optional[_Union[Track, _Mapping]] = ...) -> None: ...

class JoinTracksRequest(_message.Message):
    __slots__ = ("project", "track", "other", "request_id")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TRACK_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    project: str
    track: int
    other: int
    request_id: str
    def __init__(self, project: _Optional[str] = ..., track: _Optional[int] = ..., other: _Optional[int] = ..., request_id: _Optional[str] = ...) -> None: ...

class JoinTracksResponse(_message.Message):
    __slots__ = ("track",)
    TRACK_FIELD_NUMBER: _ClassVar[int]
    track: Track
    def __init__(self, track: _Optional[_Union[Track, _Mapping]] = ...) -> None: ...

class ProposeBoxRequest(_message.Message):
    __slots__ = ("project", "video", "frame", "x", "y")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    project: str
    video: str
    frame: int
    x: float
    y: float
    def __init__(self, project: _Optional[str] = ..., video: _Optional[str] = ..., frame: _Optional[int] = ..., x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...

class ProposeBoxResponse(_message.Message):
    __slots__ = ("boxes",)
    BOXES_FIELD_NUMBER: _ClassVar[int]
    boxes: _containers.RepeatedCompositeFieldContainer[_values_pb2.Box]
    def __init__(self, boxes: _Optional[_Iterable[_Union[_values_pb2.Box, _Mapping]]] = ...) -> None: ...

class GetStillRequest(_message.Message):
    __slots__ = ("project", "video", "frame", "around")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    AROUND_FIELD_NUMBER: _ClassVar[int]
    project: str
    video: str
    frame: int
    around: _values_pb2.Box
    def __init__(self, project: _Optional[str] = ..., video: _Optional[str] = ..., frame: _Optional[int] = ..., around: _Optional[_Union[_values_pb2.Box, _Mapping]] = ...) -> None: ...

class GetStillResponse(_message.Message):
    __slots__ = ("content", "media_type")
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    MEDIA_TYPE_FIELD_NUMBER: _ClassVar[int]
    content: bytes
    media_type: str
    def __init__(self, content: _Optional[bytes] = ..., media_type: _Optional[str] = ...) -> None: ...
