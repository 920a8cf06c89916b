"""The calls that bring videos to a server."""

from dataclasses import dataclass

from nextclip.values.calls import Request


@dataclass(frozen=True)
class Missing:
    content_ids: tuple[str, ...]


@dataclass(frozen=True)
class FindMissingRequest(Request[Missing], role="annotator"):
    content_ids: tuple[str, ...]


@dataclass(frozen=True)
class UploadedFile:
    content_id: str
    name: str
    path: str
