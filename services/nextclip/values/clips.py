"""The pool's clips, as a labelling front shows them."""

from dataclasses import dataclass

from nextclip.values.labels import Action


@dataclass(frozen=True)
class Known:
    """What holds for one label in one clip."""

    label: str
    whole: bool
    """All of the clip has been watched."""
    actions: tuple[Action, ...]
    """Those that have a frame in the clip. They may reach beyond it."""


@dataclass(frozen=True)
class Clip:
    """A stretch of one video: the unit that is selected."""

    id: int
    video_id: str
    name: str
    """The video's, as are `width` and `height`."""
    start_frame: int
    end_frame: int
    seconds: float
    width: int
    height: int
    video_frames: int
    known: tuple[Known, ...]
    version: int
    """The project's, when `known` was read. An answer to what was shown is based on it."""
    times: tuple[int, ...] = ()
    """Only of a clip that was asked for by itself: the millisecond at which each frame of its preview
    appears, and that at which the last ends."""
