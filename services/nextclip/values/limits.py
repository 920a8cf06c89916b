"""The sizes past which a request is refused. Each is far above real use."""

from collections.abc import Sequence
from typing import Any

from nextclip.values.errors import InvalidArgument, LimitExceeded
from nextclip.values.text import check_text

MOST_TASKS = 200
"""For one `select`; also how many free clips a stored ranking holds."""
MOST_LABELS = 100
"""For one task or annotation."""
MOST_ACTIONS = 10_000
"""For one annotation."""
MOST_DETECTIONS = 10_000
"""For one video."""
LONGEST_NAME = 200
"""Characters in a label, an annotator's name or a `request_id`."""
MOST_FILES = 100_000
"""For one AddVideos call."""
LARGEST_PAGE = 1_000
LARGEST_UPLOAD = 64 * 2**30
LARGEST_MESSAGE = 32 * 2**20
BOX_SLACK = 0.05
"""Of the picture: a drawn box may overshoot its edge, but one in other units goes far past."""


def lies_outside(low: Any, high: Any, side: Any) -> Any:
    """Of a box along one axis, in a picture that is `side` long. They are numbers, or arrays of them."""
    return (low >= side) | (high <= 0) | (-low > BOX_SLACK * side) | (high - side > BOX_SLACK * side)


def check_count(count: int, most: int, what: str) -> None:
    if count > most:
        raise LimitExceeded(f"{count:,} {what} are more than the limit of {most:,}.")


def check_name(name: str, what: str) -> str:
    """The name without surrounding space, provided that it can be shown on one line."""
    if not isinstance(name, str):
        raise InvalidArgument(f"The {what} must be text, not {name!r}.")
    check_count(len(check_text(name, what)), LONGEST_NAME, f"characters in the {what}")
    if any(character < " " for character in name.strip()):
        raise InvalidArgument(f"The {what} {name!r} holds a control character.")
    return name.strip()


def check_label(label: str) -> str:
    if name := check_name(label, "label"):
        return name
    raise InvalidArgument("The label is empty. Name the action to look for, such as 'dunk'.")


def check_selection(labels: Sequence[str], count: int | None) -> tuple[list[str], int]:
    """The labels to look for, each once, and how many clips."""
    check_count(len(labels), MOST_LABELS, "labels")
    if not labels:
        raise InvalidArgument("Name at least one label to look for.")
    if count is not None and count < 1:
        raise InvalidArgument(f"The count must be at least 1, not {count}.")
    check_count(count or 1, MOST_TASKS, "tasks at once")
    return list(dict.fromkeys(map(check_label, labels))), count or 1
