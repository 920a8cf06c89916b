"""The table of file formats. The readers, the help texts, the client and the page all go by it.

A new format is a line here and a module in `nextclip.formats`; see `formats.registry` for what that defines.
"""

from dataclasses import dataclass
from functools import partial

from nextclip.values.errors import InvalidArgument

CONTENTS = ("labels", "tracks", "detections", "events")
_SPANS = ("labels", "detections", "events")


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    ending: str
    holds: tuple[str, ...]
    """What it can be exported with; nothing if it is only read."""
    imported: bool = True
    says_watched: bool = False
    """Its other readers can tell which frames were watched."""
    one_video: bool = False
    """Each video needs a file of its own."""
    in_seconds: bool = False
    batches: bool = False
    """It can carry clips to label next."""


_Timed = partial(Format, in_seconds=True)
# A file is offered to the last first, so a special case comes after the format that it resembles.
_TABLE = (
    Format("csv", "CSV", "csv", CONTENTS, says_watched=True),
    Format("tsv", "Tab-separated text", "tsv", CONTENTS, says_watched=True),
    Format("parquet", "Parquet", "parquet", CONTENTS, says_watched=True),
    _Timed("activitynet", "ActivityNet", "json", _SPANS),
    Format("label-studio", "Label Studio", "json", CONTENTS, batches=True),
    Format("cvat", "CVAT for video", "xml", CONTENTS, batches=True),
    Format("mot", "MOT", "txt", ("tracks", "detections", "events"), one_video=True),
    _Timed("ava", "AVA", "csv", ()),
    Format("vatic", "VATIC", "txt", ("tracks", "events"), one_video=True),
    Format("frames", "A row for each frame", "csv", _SPANS, says_watched=True),
    Format("frame-columns", "DeepEthogram, SimBA", "csv", _SPANS, says_watched=True, one_video=True),
    _Timed("boris", "BORIS project", "boris", _SPANS),
    _Timed("boris-aggregated", "BORIS aggregated events", "csv", _SPANS),
    _Timed("boris-tabular", "BORIS tabular events", "csv", _SPANS),
    _Timed("elan", "ELAN", "eaf", _SPANS, one_video=True),
    Format("clips", "Training set of clips", "zip", ("labels", "events"), imported=False, says_watched=True),
)
FORMATS = {each.name: each for each in _TABLE}
EXPORT_FORMATS = tuple(each.name for each in _TABLE if each.holds)
IMPORT_FORMATS = tuple(each.name for each in _TABLE if each.imported)
LABEL_ENDINGS = (*{f".{each.ending}": None for each in _TABLE if each.imported}, ".boris.gz", ".ini")
"""What is read from a folder or an archive. Its pictures and videos are not."""


def format_for(ending: str) -> str:
    """The format that a file with this ending is written in, unless another is named."""
    bare = ending.lower().removeprefix(".") or "csv"
    fitting = [name for name in EXPORT_FORMATS if bare in (FORMATS[name].ending, "zip")]
    if bare in fitting or len(fitting) == 1:
        return bare if bare in fitting else fitting[0]
    if fitting:
        raise InvalidArgument(f"Several formats end in {ending}. Name one: {', '.join(fitting)}.")
    endings = ", ".join({f".{FORMATS[name].ending}": None for name in EXPORT_FORMATS})
    raise InvalidArgument(f"No format ends in {ending}. Use one of {endings}; spreadsheets open .csv.")
