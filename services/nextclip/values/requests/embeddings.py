"""The call that stores a user's own embeddings."""

from dataclasses import dataclass

from nextclip.values.calls import Done, Request


@dataclass(frozen=True)
class VideoEmbeddings:
    video: str
    frames: tuple[int, ...]
    values: bytes
    """Little-endian float32, one embedding for each of the frames."""


@dataclass(frozen=True)
class AddEmbeddingsRequest(Request[Done]):
    videos: tuple[VideoEmbeddings, ...]
    width: int
    replace: bool = False
    validate_only: bool = False
