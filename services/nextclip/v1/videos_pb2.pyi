from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable
from typing import ClassVar as _ClassVar, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class RemoveVideosRequest(_message.Message):
    __slots__ = ("project", "videos", "erase", "validate_only", "request_id")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    VIDEOS_FIELD_NUMBER: _ClassVar[int]
    ERASE_FIELD_NUMBER: _ClassVar[int]
    VALIDATE_ONLY_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    project: str
    videos: _containers.RepeatedScalarFieldContainer[str]
    erase: bool
    validate_only: bool
    request_id: str
    def __init__(self, project: _Optional[str] = ..., videos: _Optional[_Iterable[str]] = ..., erase: _Optional[bool] = ..., validate_only: _Optional[bool] = ..., request_id: _Optional[str] = ...) -> None: ...

class RemoveVideosResponse(_message.Message):
    __slots__ = ("videos", "answers", "tracks", "notes")
    VIDEOS_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    videos: _containers.RepeatedScalarFieldContainer[str]
    answers: int
    tracks: int
    notes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, videos: _Optional[_Iterable[str]] = ..., answers: _Optional[int] = ..., tracks: _Optional[int] = ..., notes: _Optional[_Iterable[str]] = ...) -> None: ...
