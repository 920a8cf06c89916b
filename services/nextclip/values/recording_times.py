"""The time of day at which a recording began, from its tags or its name."""

import contextlib
import re
from collections.abc import Mapping
from datetime import datetime

# Apple's tag is in the camera's own time zone; `date` is an AVI's; `creation_time` is in UTC.
_TAGS = ("com.apple.quicktime.creationdate", "creation_time", "date")
_FIRST_YEAR = 1995  # a camera whose clock was never set says 1904, 1970 or 1980
_IN_NAME = re.compile(
    r"(?<!\d)((?:19|20)\d\d)[-_.]?(\d\d)[-_.]?(\d\d)(?:[-_ T/.]| at |__)?"
    r"(\d\d)[-_.:h]?(\d\d)[-_.:m]?(\d\d)(?:\d{3})?(?!\d)",
    re.ASCII,
)


def time_in_tags(tags: Mapping[str, str]) -> datetime | None:
    folded = {key.lower(): value for key, value in tags.items()}
    for text in (folded.get(tag, "") for tag in _TAGS):
        with contextlib.suppress(ValueError):
            if ":" in text and (time := datetime.fromisoformat(text.strip())).year >= _FIRST_YEAR:
                return time
    return None


def time_in_name(name: str) -> datetime | None:
    """As recorders write it: `cam2_20240501_130000.mp4`, `2024-05-01 13-00-00.mkv`. It has no time zone."""
    for found in _IN_NAME.finditer(name):
        year, month, day, hour, minute, second = map(int, found.groups())
        with contextlib.suppress(ValueError):
            return datetime(year, month, day, hour, minute, second)
    return None
