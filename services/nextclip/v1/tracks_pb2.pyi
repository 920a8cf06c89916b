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
    __slots__ = ("frame", "box")
    FRAME_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    frame: int
    box: _values_pb2.Box
    def __init__(self, frame: _Optional[int] = ..., box: _Optional[_Union[_values_pb2.Box, _Mapping]] = ...) -> None: ...

class Track(_message.Message):
    __slots__ = ("id", "video", "label", "start_frame", "end_frame", "strategy", "key_frames", "annotator", "create_time", "withdrawn")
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
    def __init__(self, id: _Optional[int] = ..., video: _Optional[str] = ..., label: _Optional[str] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., strategy: _Optional[str] = ..., key_frames: _Optional[_Iterable[_Union[KeyFrame, _Mapping]]] = ..., annotator: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., withdrawn: _Optional[bool] = ...) -> None: ...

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
    __slots__ = ("project", "track", "key_frames", "removed_frames", "annotator", "request_id")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TRACK_FIELD_NUMBER: _ClassVar[int]
    KEY_FRAMES_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FRAMES_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    project: str
    track: int
    key_frames: _containers.RepeatedCompositeFieldContainer[KeyFrame]
    removed_frames: _containers.RepeatedScalarFieldContainer[int]
    annotator: str
    request_id: str
    def __init__(self, project: _Optional[str] = ..., track: _Optional[int] = ..., key_frames: _Optional[_Iterable[_Union[KeyFrame, _Mapping]]] = ..., removed_frames: _Optional[_Iterable[int]] = ..., annotator: _Optional[str] = ..., request_id: _Optional[str] = ...) -> None: ...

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
    __slots__ = ("track",)
    TRACK_FIELD_NUMBER: _ClassVar[int]
    track: Track
    def __init__(self, track: _Optional[_Union[Track, _Mapping]] = ...) -> None: ...

class GetTrackRequest(_message.Message):
    __slots__ = ("project", "track")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TRACK_FIELD_NUMBER: _ClassVar[int]
    project: str
    track: int
    def __init__(self, project: _Optional[str] = ..., track: _Optional[int] = ...) -> None: ...

class GetTrackResponse(_message.Message):
    __slots__ = ("track",)
    TRACK_FIELD_NUMBER: _ClassVar[int]
    track: Track
    def __init__(self, track: _Optional[_Union[Track, _Mapping]] = ...) -> None: ...

class ListTracksRequest(_message.Message):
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

class ListTracksResponse(_message.Message):
    __slots__ = ("tracks", "next_page_token")
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tracks: _containers.RepeatedCompositeFieldContainer[Track]
    next_page_token: str
    def __init__(self, tracks: _Optional[_Iterable[_Union[Track, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class NextFrameRequest(_message.Message):
    __slots__ = ("project", "tracks", "force")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    project: str
    tracks: _containers.RepeatedScalarFieldContainer[int]
    force: bool
    def __init__(self, project: _Optional[str] = ..., tracks: _Optional[_Iterable[int]] = ..., force: _Optional[bool] = ...) -> None: ...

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
    __slots__ = ("project", "track")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    TRACK_FIELD_NUMBER: _ClassVar[int]
    project: str
    track: int
    def __init__(self, project: _Optional[str] = ..., track: _Optional[int] = ...) -> None: ...

class GetTrackPathResponse(_message.Message):
    __slots__ = ("start_frame", "boxes", "doubt", "wrong_share", "good_enough")
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    BOXES_FIELD_NUMBER: _ClassVar[int]
    DOUBT_FIELD_NUMBER: _ClassVar[int]
    WRONG_SHARE_FIELD_NUMBER: _ClassVar[int]
    GOOD_ENOUGH_FIELD_NUMBER: _ClassVar[int]
    start_frame: int
    boxes: _containers.RepeatedScalarFieldContainer[float]
    doubt: _containers.RepeatedScalarFieldContainer[float]
    wrong_share: float
    good_enough: bool
    def __init__(self, start_frame: _Optional[int] = ..., boxes: _Optional[_Iterable[float]] = ..., doubt: _Optional[_Iterable[float]] = ..., wrong_share: _Optional[float] = ..., good_enough: _Optional[bool] = ...) -> None: ...
