"""nextclip tells a video labelling team which clip to label next."""

from typing import Any

from nextclip.client.project import Project
from nextclip.client.saved_detector import Detector
from nextclip.client.track import Track
from nextclip.media.files import StrPath
from nextclip.values.clips import Clip, Known
from nextclip.values.detections import Detection, LabelRules, Waypoint
from nextclip.values.errors import (
    InvalidArgument,
    LimitExceeded,
    NextclipError,
    NotFound,
    NotReady,
    OutsideVideo,
    PermissionDenied,
    PoolExhausted,
    RequestReused,
    Unauthenticated,
    Unavailable,
    UnreadableVideo,
)
from nextclip.values.events import Event, Match
from nextclip.values.exchange import Exported, ImportReport
from nextclip.values.formats import Format
from nextclip.values.indexing import IndexState
from nextclip.values.labels import Action, Agreement, Annotation, Box, Conflict, Label, Receipt, Watched
from nextclip.values.links import Link
from nextclip.values.reports import Report
from nextclip.values.requests.label_admin import Renamed
from nextclip.values.status import Estimate, Interval, Status
from nextclip.values.tasks import HeldClip, Task
from nextclip.values.videos import AddReport, ChangedFile, Removal, Video

__all__ = [
    "Action",
    "AddReport",
    "Agreement",
    "Annotation",
    "Box",
    "ChangedFile",
    "Clip",
    "Conflict",
    "Detection",
    "Detector",
    "Estimate",
    "Event",
    "Exported",
    "Format",
    "HeldClip",
    "ImportReport",
    "IndexState",
    "Interval",
    "InvalidArgument",
    "Known",
    "Label",
    "LabelRules",
    "LimitExceeded",
    "Link",
    "Match",
    "NextclipError",
    "NotFound",
    "NotReady",
    "OutsideVideo",
    "PermissionDenied",
    "PoolExhausted",
    "Project",
    "Receipt",
    "Removal",
    "Renamed",
    "Report",
    "RequestReused",
    "Status",
    "Task",
    "Track",
    "Unauthenticated",
    "Unavailable",
    "UnreadableVideo",
    "Video",
    "Watched",
    "Waypoint",
    "connect",
    "open",
]


def open(folder: StrPath, **settings: Any) -> Project:
    """Work on a project in this process. The folder is created if new.

    Keywords are settings, such as `workers=4` or `lease_seconds=60`.
    """
    from nextclip.client.local import LocalBackend
    from nextclip.runtime.workspace import Workspace
    from nextclip.values.settings import load_settings

    return Project(LocalBackend(Workspace(load_settings(project=folder, **settings))))


def connect(
    address: str = "localhost:50051",
    project: str = "default",
    token: str | None = None,
    ca: StrPath | None = None,
) -> Project:
    """Work on a project that a server holds. Paths are the caller's, and files are uploaded.

    An address like grpcs://host:443 uses TLS; `ca` is a PEM file to trust instead of the usual authorities.
    """
    from nextclip.client.remote import RemoteBackend

    return Project(RemoteBackend(address, project, token, ca))
