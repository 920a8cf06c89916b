"""The sizes past which a request is refused. Each is far above real use."""

from nextclip.model.errors import InvalidArgument, LimitExceeded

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


def check_count(count: int, most: int, what: str) -> None:
    if count > most:
        raise LimitExceeded(f"{count:,} {what} are more than the limit of {most:,}.")


def check_name(name: str, what: str) -> str:
    """The name without surrounding space, provided that it can be shown on one line."""
    if not isinstance(name, str):
        raise InvalidArgument(f"The {what} must be text, not {name!r}.")
    check_count(len(name), LONGEST_NAME, f"characters in the {what}")
    if any(character < " " or "\ud800" <= character <= "\udfff" for character in name.strip()):
        raise InvalidArgument(f"The {what} {name!r} holds a control character.")
    return name.strip()


def check_label(label: str) -> str:
    if name := check_name(label, "label"):
        return name
    raise InvalidArgument("The label is empty. Name the action to look for, such as 'dunk'.")
