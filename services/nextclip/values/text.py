"""Users' text: what a request may hold, and how a name is shown where some characters would do harm."""

import dataclasses
import logging
import re

from nextclip.values.errors import InvalidArgument

LONGEST_TEXT = 4096
"""Characters in any one text of a request. No path on Linux is longer."""

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
# What a terminal obeys, what reorders or breaks a line, and what XML forbids.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    r"""With escapes such as `\x1b` in place of control characters, for one line of a terminal or for XML."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


class PrintableFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable_lines(super().format(record))


def check_text(text: str, what: str) -> str:
    """The text, provided that both databases and gRPC can hold it."""
    if len(text) > LONGEST_TEXT:
        raise InvalidArgument(f"The {what} {text[:20]!r}... is far too long, at {len(text):,} characters.")
    if _NOT_TEXT.search(text):
        raise InvalidArgument(f"The {what} {text!r} is not valid text: it holds a NUL or a lone surrogate.")
    return text


def check_texts(value: object, what: str = "text") -> None:
    """Checks every text in a request, however deep."""
    if isinstance(value, str):
        check_text(value, what)
    elif isinstance(value, tuple | list):
        if value and not isinstance(value[0], int | float):  # a long run of numbers is passed over
            for item in value:
                check_texts(item, what)
    elif dataclasses.is_dataclass(value):
        for name, item in vars(value).items():
            check_texts(item, name)
