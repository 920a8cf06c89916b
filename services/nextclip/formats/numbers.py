"""Numbers as people and spreadsheets write them."""

import math
import re
import unicodedata

NOTHING = {"", "-", "\u2013", "\u2014", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"}
_LONGEST = 100  # characters; the patterns below take quadratic time
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):([0-5]?\d(?:[.,]\d+)?)")
_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,' \u2019])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


def readings(text: str, clock: bool) -> tuple[float, float]:
    """With its mark as a decimal one, and as one of thousands. They differ only for the like of 1.234.

    With `clock`, mm:ss and hh:mm:ss count as seconds. A ValueError says what is wrong with the text.
    """
    if len(text) > _LONGEST:
        raise ValueError("is too long for a number.")
    text = unicodedata.normalize("NFKC", text).lstrip("'").replace("\u2212", "-")
    if text.casefold() in NOTHING:
        return math.nan, math.nan
    if clock and (time := _CLOCK.fullmatch(text)):
        seconds = int(time[1] or 0) * 3600 + int(time[2]) * 60 + float(time[3].replace(",", "."))
        return seconds, seconds
    text = re.sub(r"\s*s(ec(onds?)?)?$", "", text) if clock else text
    grouped = _GROUPED.fullmatch(text)
    ungrouped = text.replace(grouped[1], "") if grouped else text
    if not _NUMBER.fullmatch(ungrouped):
        raise ValueError("is not a time. Write seconds, mm:ss or hh:mm:ss." if clock else "is not a number.")
    decimal = text if _NUMBER.fullmatch(text) else ungrouped
    return float(decimal.replace(",", ".")), float(ungrouped.replace(",", "."))


def plain(number: float) -> str:
    """The shortest text that reads back as this number."""
    return repr(float(number)).removesuffix(".0")
