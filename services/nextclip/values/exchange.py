"""Options, limits and reports of imports and exports."""

from dataclasses import dataclass, field

LARGEST_LABEL_FILE = 512 * 2**20
"""Bytes in a file to import, and in all the files of an archive once unpacked."""
MOST_ARCHIVED_FILES = 100_000
MOST_IMPORTED_ROWS = 10_000_000
USEFUL_SCORE = 0.2
"""Detections and suggestions below this are not written, unless another least score is given."""
LARGEST_TRAINING_SET = 2**31
"""Bytes of clips in one export."""
LARGEST_PART = 16 * 2**20
"""A larger file does not travel in one message."""


@dataclass(frozen=True)
class ImportOptions:
    """What a file may leave unsaid. `docs/formats.md` has the details."""

    format: str = ""
    """Told from the content if empty."""
    label: str = ""
    """Read only this label. It also names what has no label in the file."""
    video: str = ""
    """The video that a file about one video belongs to."""
    negatives: str = ""
    """Which videos lack a label that they have no row for: "stated" (none), "mentioned" or "all"."""
    boxes: str = ""
    """Read a moving box as "tracks" or as "actions"."""
    unit: str = ""
    """Of columns that are just called start and end: "frames" or "seconds"."""
    fps: float | None = None
    """The frame rate of a Label Studio project."""
    offset: float = 0.0
    """The second, on the file's clock, at which the videos start."""
    picture: str = ""
    """The size of the picture that the boxes were drawn on, such as "720x405"."""
    label_map: str = ""
    """The text of AVA's list of actions."""
    detections: bool = False
    """Take a model's predictions for labels."""
    again: bool = False
    """Also store what was imported before and has been corrected since."""
    annotator: str = ""
    dry_run: bool = False
    replace: bool = False
    """Replace other answers in the file's frames, instead of keeping both as a conflict."""
    columns: tuple[str, ...] = ()
    """What a table's columns are, each as "video=Media file name". "ignore=Notes" passes one over."""


@dataclass(frozen=True)
class ImportReport:
    format: str
    videos: int
    labels: tuple[str, ...]
    actions: int
    negatives: int
    tracks: int
    key_frames: int
    """The counts so far are of what was read, for the videos that matched."""
    stored: int
    """Annotations and tracks that were new, or would be in a dry run."""
    unchanged: int
    unmatched: tuple[str, ...]
    """Videos that the file names and the project lacks."""
    notes: tuple[str, ...]
    """What was left out or assumed."""
    dry_run: bool
    version: int
    conflicts: int = 0
    """Annotations that disagree with someone else's, so that both are kept."""
    replaced: int = 0
    """Earlier annotations that it replaced."""


@dataclass(frozen=True)
class Exported:
    name: str
    """A fitting name for the file."""
    media_type: str
    content: bytes = field(repr=False)
    videos: int = 0
    actions: int = 0
    negatives: int = 0
    tracks: int = 0
    detections: int = 0
    notes: tuple[str, ...] = ()
    """What was left out."""
    download: str = ""
    """Over gRPC, the id to fetch a large file by, instead of `content`."""
    partly_watched: int = 0
    """Annotations that were left out because `partial` was not set."""
    events: int = 0
