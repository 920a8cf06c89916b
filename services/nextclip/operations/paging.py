"""Pages of a long list, and the tokens that lead from one to the next."""

import base64
import json
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from nextclip.values.errors import InvalidArgument
from nextclip.values.limits import LARGEST_PAGE

Item = TypeVar("Item")
_USUAL_PAGE = 100


def page_size(asked: int) -> int:
    if asked < 0:
        raise InvalidArgument(f"The page size cannot be negative, as {asked} is.")
    return min(asked or _USUAL_PAGE, LARGEST_PAGE)


def next_token(items: Sequence[Item], size: int, key: Callable[[Item], list[Any]]) -> str:
    return (
        base64.urlsafe_b64encode(json.dumps(key(items[-1])).encode()).decode() if len(items) == size else ""
    )


def read_token(token: str, *first: Any) -> tuple[Any, ...]:
    """The key that the last page ended on. `first` lies before all keys, and shows their types."""
    try:
        key = tuple(json.loads(base64.urlsafe_b64decode(token))) if token else first
    except (ValueError, TypeError, RecursionError):
        key = ()
    if list(map(type, key)) != list(map(type, first)):
        raise InvalidArgument("The page token is not one that this list gave out.")
    return key
