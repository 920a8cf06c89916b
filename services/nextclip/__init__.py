"""nextclip tells a video labelling team which clip to label next."""

from typing import Any

from nextclip.client.project import Project
from nextclip.client.tracks import Track
from nextclip.media.files import StrPath
from nextclip.model.errors import (
    InvalidArgument,
    LimitExceeded,
    NextclipError,
    NotFound,
    NotReady,
    OutsideVideo,
    PoolExhausted,
    RequestReused,
    Unavailable,
    UnreadableVideo,
)
from nextclip.model.status import Status
from nextclip.model.values import (
    Action,
    AddReport,
    Annotation,
    Box,
    Detection,
    Receipt,
    Task,
    Video,
    Watched,
)

__all__ = [
    "Action",
    "AddReport",
    "Annotation",
    "Box",
    "Detection",
    "InvalidArgument",
    "LimitExceeded",
    "NextclipError",
    "NotFound",
    "NotReady",
    "OutsideVideo",
    "PoolExhausted",
    "Project",
    "Receipt",
    "RequestReused",
    "Status",
    "Task",
    "Track",
    "Unavailable",
    "UnreadableVideo",
    "Video",
    "Watched",
    "connect",
    "open",
]


def open(folder: StrPath, **settings: Any) -> Project:
    """Work on a project in this process. The folder is created if new.

    Keywords are settings, such as `workers=4` or `lease_seconds=60`.
    """
    from nextclip.client.local import LocalBackend
    from nextclip.model.settings import load_settings
    from nextclip.operations.workspace import Workspace

    return Project(LocalBackend(Workspace(load_settings(project=folder, **settings))))


def connect(address: str = "localhost:50051", project: str = "default", token: str | None = None) -> Project:
    """Work on a project that `nextclip serve` holds. Paths are the caller's, and files are uploaded."""
    from nextclip.client.remote import RemoteBackend

    return Project(RemoteBackend(address, project, token))
