from nextclip.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Known(_message.Message):
    __slots__ = ("label", "whole", "actions")
    LABEL_FIELD_NUMBER: _ClassVar[int]
    WHOLE_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    label: str
    whole: bool
    actions: _containers.RepeatedCompositeFieldContainer[_values_pb2.Action]
    def __init__(self, label: _Optional[str] = ..., whole: _Optional[bool] = ..., actions: _Optional[_Iterable[_Union[_values_pb2.Action, _Mapping]]] = ...) -> None: ...

class Clip(_message.Message):
    __slots__ = ("id", "video_id", "name", "start_frame", "end_frame", "seconds", "width", "height", "video_frames", "known", "version", "times")
    ID_FIELD_NUMBER: _ClassVar[int]
    VIDEO_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FRAMES_FIELD_NUMBER: _ClassVar[int]
    KNOWN_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    TIMES_FIELD_NUMBER: _ClassVar[int]
    id: int
    video_id: str
    name: str
    start_frame: int
    end_frame: int
    seconds: float
    width: int
    height: int
    video_frames: int
    known: _containers.RepeatedCompositeFieldContainer[Known]
    version: int
    times: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, id: _Optional[int] = ..., video_id: _Optional[str] = ..., name: _Optional[str] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., seconds: _Optional[float] = ..., width: _Optional[int] = ..., height: _Optional[int] = ..., video_frames: _Optional[int] = ..., known: _Optional[_Iterable[_Union[Known, _Mapping]]] = ..., version: _Optional[int] = ..., times: _Optional[_Iterable[int]] = ...) -> None: ...

class ListClipsRequest(_message.Message):
    __slots__ = ("project", "name", "like", "offset", "page_size")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    LIKE_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    project: str
    name: str
    like: int
    offset: int
    page_size: int
    def __init__(self, project: _Optional[str] = ..., name: _Optional[str] = ..., like: _Optional[int] = ..., offset: _Optional[int] = ..., page_size: _Optional[int] = ...) -> None: ...

class ListClipsResponse(_message.Message):
    __slots__ = ("total", "clips")
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    CLIPS_FIELD_NUMBER: _ClassVar[int]
    total: int
    clips: _containers.RepeatedCompositeFieldContainer[Clip]
    def __init__(self, total: _Optional[int] = ..., clips: _Optional[_Iterable[_Union[Clip, _Mapping]]] = ...) -> None: ...

class GetClipRequest(_message.Message):
    __slots__ = ("project", "video", "frame")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    project: str
    video: str
    frame: int
    def __init__(self, project: _Optional[str] = ..., video: _Optional[str] = ..., frame: _Optional[int] = ...) -> None: ...

class GetClipResponse(_message.Message):
    __slots__ = ("clip",)
    CLIP_FIELD_NUMBER: _ClassVar[int]
    clip: Clip
    def __init__(self, clip: _Optional[_Union[Clip, _Mapping]] = ...) -> None: ...

class GetPreviewRequest(_message.Message):
    __slots__ = ("project", "video", "start_frame", "end_frame", "format")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    START_FRAME_FIELD_NUMBER: _ClassVar[int]
    END_FRAME_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    project: str
    video: str
    start_frame: int
    end_frame: int
    format: str
    def __init__(self, project: _Optional[str] = ..., video: _Optional[str] = ..., start_frame: _Optional[int] = ..., end_frame: _Optional[int] = ..., format: _Optional[str] = ...) -> None: ...

class GetPreviewResponse(_message.Message):
    __slots__ = ("content", "media_type")
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    MEDIA_TYPE_FIELD_NUMBER: _ClassVar[int]
    content: bytes
    media_type: str
    def __init__(self, content: _Optional[bytes] = ..., media_type: _Optional[str] = ...) -> None: ...
