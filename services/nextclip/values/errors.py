"""Every error that a user can meet. Each message names the cause and, where there is one, the remedy."""

import difflib
from collections.abc import Iterable
from typing import ClassVar


class NextclipError(Exception):
    """The family's root. `status` is the canonical gRPC code; `exit_code` is the command line's."""

    status: ClassVar[str] = "INTERNAL"
    exit_code: ClassVar[int] = 1


class InvalidArgument(NextclipError):
    """The request makes no sense, whatever the project holds."""

    status = "INVALID_ARGUMENT"
    exit_code = 2


class UnreadableVideo(InvalidArgument):
    """A file is missing, or holds no video that can be decoded."""


class OutsideVideo(NextclipError):
    """A span, frame or box does not lie in its video."""

    status = "OUT_OF_RANGE"
    exit_code = 3


class NotFound(NextclipError):
    """No such video, task, annotation, label or project."""

    status = "NOT_FOUND"
    exit_code = 4


class NotReady(NextclipError):
    """The project is not in a state to do this."""

    status = "FAILED_PRECONDITION"
    exit_code = 5


class PoolExhausted(NotReady):
    """Every clip is labelled, skipped or leased."""

    exit_code = 6


class RequestReused(NextclipError):
    """A `request_id` came again with other content."""

    status = "ALREADY_EXISTS"
    exit_code = 7


class LimitExceeded(NextclipError):
    """The input is larger than a stated limit."""

    status = "RESOURCE_EXHAUSTED"
    exit_code = 8


class Unavailable(NextclipError):
    """A server or a disk cannot be used just now; the same call may work later."""

    status = "UNAVAILABLE"
    exit_code = 9


class Unauthenticated(NextclipError):
    """The server needs a token, and got none that it knows."""

    status = "UNAUTHENTICATED"
    exit_code = 10


class PermissionDenied(NextclipError):
    """The token does not allow this."""

    status = "PERMISSION_DENIED"
    exit_code = 11


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append that offers the closest known name, or nothing."""
    by_folded = {other.casefold(): other for other in known}
    close = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.7)
    return f" Did you mean {by_folded[close[0]]!r}?" if close else ""
