"""Videos, and what became of the files that were added."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Video:
    id: str
    """The SHA-256 of its content."""
    name: str
    other_names: tuple[str, ...]
    path: str
    """Where it was last seen, on the machine of whoever added it."""
    frames: int
    width: int
    height: int
    seconds: float


@dataclass(frozen=True)
class SkippedFile:
    path: str
    reason: str


@dataclass(frozen=True)
class AddReport:
    added: tuple[str, ...]
    """Names of the files whose content was new."""
    known: tuple[str, ...]
    """Names of the files whose content the project already had."""
    skipped: tuple[SkippedFile, ...]
