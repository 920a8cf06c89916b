import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ImportOptions(_message.Message):
    __slots__ = ("format", "label", "video", "negatives", "boxes", "unit", "fps", "offset", "picture", "label_map", "detections", "again", "annotator", "dry_run", "replace", "columns")
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    NEGATIVES_FIELD_NUMBER: _ClassVar[int]
    BOXES_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    FPS_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    PICTURE_FIELD_NUMBER: _ClassVar[int]
    LABEL_MAP_FIELD_NUMBER: _ClassVar[int]
    DETECTIONS_FIELD_NUMBER: _ClassVar[int]
    AGAIN_FIELD_NUMBER: _ClassVar[int]
    ANNOTATOR_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    format: str
    label: str
    video: str
    negatives: str
    boxes: str
    unit: str
    fps: float
    offset: float
    picture: str
    label_map: str
    detections: bool
    again: bool
    annotator: str
    dry_run: bool
    replace: bool
    columns: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, format: _Optional[str] = ..., label: _Optional[str] = ..., video: _Optional[str] = ..., negatives: _Optional[str] = ..., boxes: _Optional[str] = ..., unit: _Optional[str] = ..., fps: _Optional[float] = ..., offset: _Optional[float] = ..., picture: _Optional[str] = ..., label_map: _Optional[str] = ..., detections: _Optional[bool] = ..., again: _Optional[bool] = ..., annotator: _Optional[str] = ..., dry_run: _Optional[bool] = ..., replace: _Optional[bool] = ..., columns: _Optional[_Iterable[str]] = ...) -> None: ...

class ImportRequest(_message.Message):
    __slots__ = ("project", "name", "content", "upload", "options")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    UPLOAD_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    project: str
    name: str
    content: bytes
    upload: str
    options: ImportOptions
    def __init__(self, project: _Optional[str] = ..., name: _Optional[str] = ..., content: _Optional[bytes] = ..., upload: _Optional[str] = ..., options: _Optional[_Union[ImportOptions, _Mapping]] = ...) -> None: ...

class ImportResponse(_message.Message):
    __slots__ = ("format", "videos", "labels", "actions", "negatives", "tracks", "key_frames", "stored", "unchanged", "unmatched", "notes", "dry_run", "version", "conflicts", "replaced")
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    VIDEOS_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    NEGATIVES_FIELD_NUMBER: _ClassVar[int]
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    KEY_FRAMES_FIELD_NUMBER: _ClassVar[int]
    STORED_FIELD_NUMBER: _ClassVar[int]
    UNCHANGED_FIELD_NUMBER: _ClassVar[int]
    UNMATCHED_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    CONFLICTS_FIELD_NUMBER: _ClassVar[int]
    REPLACED_FIELD_NUMBER: _ClassVar[int]
    format: str
    videos: int
    labels: _containers.RepeatedScalarFieldContainer[str]
    actions: int
    negatives: int
    tracks: int
    key_frames: int
    stored: int
    unchanged: int
    unmatched: _containers.RepeatedScalarFieldContainer[str]
    notes: _containers.RepeatedScalarFieldContainer[str]
    dry_run: bool
    version: int
    conflicts: int
    replaced: int
    def __init__(self, format: _Optional[str] = ..., videos: _Optional[int] = ..., labels: _Optional[_Iterable[str]] = ..., actions: _Optional[int] = ..., negatives: _Optional[int] = ..., tracks: _Optional[int] = ..., key_frames: _Optional[int] = ..., stored: _Optional[int] = ..., unchanged: _Optional[int] = ..., unmatched: _Optional[_Iterable[str]] = ..., notes: _Optional[_Iterable[str]] = ..., dry_run: _Optional[bool] = ..., version: _Optional[int] = ..., conflicts: _Optional[int] = ..., replaced: _Optional[int] = ...) -> None: ...

class ExportRequest(_message.Message):
    __slots__ = ("project", "format", "label", "video", "include", "min_score", "partial", "every_frame", "archive", "next", "request_id", "recall", "precision", "split", "group")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_FIELD_NUMBER: _ClassVar[int]
    MIN_SCORE_FIELD_NUMBER: _ClassVar[int]
    PARTIAL_FIELD_NUMBER: _ClassVar[int]
    EVERY_FRAME_FIELD_NUMBER: _ClassVar[int]
    ARCHIVE_FIELD_NUMBER: _ClassVar[int]
    NEXT_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    PRECISION_FIELD_NUMBER: _ClassVar[int]
    SPLIT_FIELD_NUMBER: _ClassVar[int]
    GROUP_FIELD_NUMBER: _ClassVar[int]
    project: str
    format: str
    label: str
    video: str
    include: _containers.RepeatedScalarFieldContainer[str]
    min_score: float
    partial: bool
    every_frame: bool
    archive: bool
    next: int
    request_id: str
    recall: float
    precision: float
    split: str
    group: str
    def __init__(self, project: _Optional[str] = ..., format: _Optional[str] = ..., label: _Optional[str] = ..., video: _Optional[str] = ..., include: _Optional[_Iterable[str]] = ..., min_score: _Optional[float] = ..., partial: _Optional[bool] = ..., every_frame: _Optional[bool] = ..., archive: _Optional[bool] = ..., next: _Optional[int] = ..., request_id: _Optional[str] = ..., recall: _Optional[float] = ..., precision: _Optional[float] = ..., split: _Optional[str] = ..., group: _Optional[str] = ...) -> None: ...

class Format(_message.Message):
    __slots__ = ("name", "title", "ending", "holds", "imported", "says_watched", "one_video", "in_seconds", "batches")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    ENDING_FIELD_NUMBER: _ClassVar[int]
    HOLDS_FIELD_NUMBER: _ClassVar[int]
    IMPORTED_FIELD_NUMBER: _ClassVar[int]
    SAYS_WATCHED_FIELD_NUMBER: _ClassVar[int]
    ONE_VIDEO_FIELD_NUMBER: _ClassVar[int]
    IN_SECONDS_FIELD_NUMBER: _ClassVar[int]
    BATCHES_FIELD_NUMBER: _ClassVar[int]
    name: str
    title: str
    ending: str
    holds: _containers.RepeatedScalarFieldContainer[str]
    imported: bool
    says_watched: bool
    one_video: bool
    in_seconds: bool
    batches: bool
    def __init__(self, name: _Optional[str] = ..., title: _Optional[str] = ..., ending: _Optional[str] = ..., holds: _Optional[_Iterable[str]] = ..., imported: _Optional[bool] = ..., says_watched: _Optional[bool] = ..., one_video: _Optional[bool] = ..., in_seconds: _Optional[bool] = ..., batches: _Optional[bool] = ...) -> None: ...

class ListFormatsRequest(_message.Message):
    __slots__ = ("project",)
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    project: str
    def __init__(self, project: _Optional[str] = ...) -> None: ...

class ListFormatsResponse(_message.Message):
    __slots__ = ("formats",)
    FORMATS_FIELD_NUMBER: _ClassVar[int]
    formats: _containers.RepeatedCompositeFieldContainer[Format]
    def __init__(self, formats: _Optional[_Iterable[_Union[Format, _Mapping]]] = ...) -> None: ...

class ExportResponse(_message.Message):
    __slots__ = ("name", "media_type", "content", "videos", "actions", "negatives", "tracks", "detections", "notes", "download", "partly_watched", "events")
    NAME_FIELD_NUMBER: _ClassVar[int]
    MEDIA_TYPE_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    VIDEOS_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    NEGATIVES_FIELD_NUMBER: _ClassVar[int]
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    DETECTIONS_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    DOWNLOAD_FIELD_NUMBER: _ClassVar[int]
    PARTLY_WATCHED_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    name: str
    media_type: str
    content: bytes
    videos: int
    actions: int
    negatives: int
    tracks: int
    detections: int
    notes: _containers.RepeatedScalarFieldContainer[str]
    download: str
    partly_watched: int
    events: int
    def __init__(self, name: _Optional[str] = ..., media_type: _Optional[str] = ..., content: _Optional[bytes] = ..., videos: _Optional[int] = ..., actions: _Optional[int] = ..., negatives: _Optional[int] = ..., tracks: _Optional[int] = ..., detections: _Optional[int] = ..., notes: _Optional[_Iterable[str]] = ..., download: _Optional[str] = ..., partly_watched: _Optional[int] = ..., events: _Optional[int] = ...) -> None: ...

class DownloadRequest(_message.Message):
    __slots__ = ("project", "download", "offset")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    DOWNLOAD_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    project: str
    download: str
    offset: int
    def __init__(self, project: _Optional[str] = ..., download: _Optional[str] = ..., offset: _Optional[int] = ...) -> None: ...

class DownloadResponse(_message.Message):
    __slots__ = ("content", "size")
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    content: bytes
    size: int
    def __init__(self, content: _Optional[bytes] = ..., size: _Optional[int] = ...) -> None: ...

class SaveDetectorRequest(_message.Message):
    __slots__ = ("project", "labels")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    project: str
    labels: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, project: _Optional[str] = ..., labels: _Optional[_Iterable[str]] = ...) -> None: ...

class SaveDetectorResponse(_message.Message):
    __slots__ = ("labels", "content", "download")
    LABELS_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    DOWNLOAD_FIELD_NUMBER: _ClassVar[int]
    labels: _containers.RepeatedScalarFieldContainer[str]
    content: bytes
    download: str
    def __init__(self, labels: _Optional[_Iterable[str]] = ..., content: _Optional[bytes] = ..., download: _Optional[str] = ...) -> None: ...

class Link(_message.Message):
    __slots__ = ("id", "platform", "url", "remote_project", "labels", "ahead", "waiting", "answered", "skipped", "sync_time", "problem")
    ID_FIELD_NUMBER: _ClassVar[int]
    PLATFORM_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    REMOTE_PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    AHEAD_FIELD_NUMBER: _ClassVar[int]
    WAITING_FIELD_NUMBER: _ClassVar[int]
    ANSWERED_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    SYNC_TIME_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    id: int
    platform: str
    url: str
    remote_project: int
    labels: _containers.RepeatedScalarFieldContainer[str]
    ahead: int
    waiting: int
    answered: int
    skipped: int
    sync_time: _timestamp_pb2.Timestamp
    problem: str
    def __init__(self, id: _Optional[int] = ..., platform: _Optional[str] = ..., url: _Optional[str] = ..., remote_project: _Optional[int] = ..., labels: _Optional[_Iterable[str]] = ..., ahead: _Optional[int] = ..., waiting: _Optional[int] = ..., answered: _Optional[int] = ..., skipped: _Optional[int] = ..., sync_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., problem: _Optional[str] = ...) -> None: ...

class CreateLinkRequest(_message.Message):
    __slots__ = ("project", "platform", "url", "remote_project", "token", "labels", "ahead", "callback", "assignees")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    PLATFORM_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    REMOTE_PROJECT_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    AHEAD_FIELD_NUMBER: _ClassVar[int]
    CALLBACK_FIELD_NUMBER: _ClassVar[int]
    ASSIGNEES_FIELD_NUMBER: _ClassVar[int]
    project: str
    platform: str
    url: str
    remote_project: int
    token: str
    labels: _containers.RepeatedScalarFieldContainer[str]
    ahead: int
    callback: str
    assignees: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, project: _Optional[str] = ..., platform: _Optional[str] = ..., url: _Optional[str] = ..., remote_project: _Optional[int] = ..., token: _Optional[str] = ..., labels: _Optional[_Iterable[str]] = ..., ahead: _Optional[int] = ..., callback: _Optional[str] = ..., assignees: _Optional[_Iterable[str]] = ...) -> None: ...

class CreateLinkResponse(_message.Message):
    __slots__ = ("link",)
    LINK_FIELD_NUMBER: _ClassVar[int]
    link: Link
    def __init__(self, link: _Optional[_Union[Link, _Mapping]] = ...) -> None: ...

class ListLinksRequest(_message.Message):
    __slots__ = ("project",)
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    project: str
    def __init__(self, project: _Optional[str] = ...) -> None: ...

class ListLinksResponse(_message.Message):
    __slots__ = ("links",)
    LINKS_FIELD_NUMBER: _ClassVar[int]
    links: _containers.RepeatedCompositeFieldContainer[Link]
    def __init__(self, links: _Optional[_Iterable[_Union[Link, _Mapping]]] = ...) -> None: ...

class DeleteLinkRequest(_message.Message):
    __slots__ = ("project", "link")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LINK_FIELD_NUMBER: _ClassVar[int]
    project: str
    link: int
    def __init__(self, project: _Optional[str] = ..., link: _Optional[int] = ...) -> None: ...

class DeleteLinkResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
