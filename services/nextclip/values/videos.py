"""Videos, and what became of the files that were added."""

from dataclasses import dataclass
from typing import Literal

from nextclip.values.text import counted

VideoState = Literal["ready", "indexing", "missing", "replaced", "removed"]
"""A missing video's file is gone or has changed. A replaced one's was added again with other content."""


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
    state: VideoState = "ready"
    answers: int = 0
    tracks: int = 0
    """Both count those that are not withdrawn."""


@dataclass(frozen=True)
class SkippedFile:
    path: str
    reason: str


def answers_and_tracks(answers: int, tracks: int) -> str:
    """Empty if there are neither."""
    return " and ".join(counted(*pair) for pair in [(answers, "answer"), (tracks, "track")] if pair[0])


@dataclass(frozen=True)
class ChangedFile:
    """A file whose content has changed, and what became of its labels."""

    name: str
    old_name: str
    """Of the earlier content."""
    same_frames: int
    """Of the earlier content's `old_frames`, those known to be in the new."""
    old_frames: int
    carried_answers: int
    carried_tracks: int
    left_answers: int
    left_tracks: int
    """Both count those that stay, wholly or in part, with the earlier content alone."""

    def __str__(self) -> str:
        carried = answers_and_tracks(self.carried_answers, self.carried_tracks)
        left = answers_and_tracks(self.left_answers, self.left_tracks)
        if not carried and not left:
            return f"{self.name} has changed. It had no labels."
        same = f"{self.same_frames:,} of its {self.old_frames:,} earlier frames are known to be the same"
        if not self.same_frames:
            none = "no frame is known to be the same"
            return f"{self.name} has changed, and {none}. Kept with {self.old_name}: {left}."
        sentences = [f"{self.name} has changed: {same}."]
        if carried:
            sentences.append(f"Carried over: {carried}.")
        if left:
            sentences.append(f"Kept with {self.old_name}, for the other frames: {left}.")
        return " ".join(sentences)


@dataclass(frozen=True)
class Removal:
    videos: tuple[str, ...]
    """Their names."""
    answers: int
    tracks: int
    notes: tuple[str, ...] = ()
    """What is left to do, such as on a platform that could not be reached."""


@dataclass(frozen=True)
class AddReport:
    added: tuple[str, ...]
    """Names of the files whose content was new."""
    known: tuple[str, ...]
    """Names of the files whose content the project already had."""
    skipped: tuple[SkippedFile, ...]
    changed: tuple[ChangedFile, ...] = ()
    notes: tuple[str, ...] = ()
    """What else the caller should know, such as a frame rate that was guessed."""
