"""Which folders a video's name keeps, and which folders mean that a path is another recording's."""

import calendar
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

_DATE = r"(?:19|20)\d\d[-_./]?(?:0[1-9]|1[0-2])[-_./]?[0-3]\d(?:[-_ t][-_:.\dhz]+)?"
_NUMBERED = r"(?:day|night|week|session|cam|camera)[-_ ]?\d+"
_TELLING = re.compile(rf"(?<![^/])(?:{_DATE}|{_NUMBERED})(?![^/])", re.IGNORECASE)
"""A folder that says when or by which camera."""
_TELLING_END = re.compile(rf"(?:{_TELLING.pattern}/)+$", re.IGNORECASE)
_CALENDAR = {name.lower() for name in [*calendar.day_name, *calendar.month_name[1:]]}
_HOLDER_NAMES = """.. clip clips data dataset datasets desktop documents downloads files films footage input
    media movies raw recordings upload uploads video videos"""
_HOLDERS = frozenset(_HOLDER_NAMES.split())
"""Folders whose names say nothing of what they hold."""


def file_name(path: str) -> str:
    return path.rpartition("/")[2]


def given_names(under_folder: Mapping[str, str]) -> dict[str, str]:
    """By path, the names of files that are added together, from each one's path under the folder added.

    Folders directly above that are kept if they are dates, days or cameras. Equal names gain more.
    """
    sharing: dict[str, list[str]] = defaultdict(list)
    for path, name in under_folder.items():
        telling = _TELLING_END.search(path.removesuffix(name))
        sharing[(telling[0] if telling else "") + name].append(path)
    names: dict[str, str] = {}
    for name, paths in sharing.items():
        apart = [name]
        if len(paths) > 1:
            depths = zip(*(longer_names(name, path) for path in paths), strict=False)
            apart = next((list(level) for level in depths if len(set(level)) == len(paths)), paths)
        names.update(zip(paths, apart, strict=True))
    return names


def longer_names(name: str, path: str) -> Iterator[str]:
    """The name with one more of its path's folders each time."""
    parts = PurePosixPath(path).parts
    for depth in range(name.count("/") + 2, len(parts) + 1):
        yield str(PurePosixPath(*parts[-depth:]))


def is_of_other_time_or_camera(theirs: Sequence[str], ours: Sequence[str]) -> bool:
    """Of two lists of folders in lower case: they name different dates, days or cameras."""
    their_kinds, our_kinds = _by_kind(theirs), _by_kind(ours)
    return any(found.isdisjoint(our_kinds[kind]) for kind, found in their_kinds.items() if kind in our_kinds)


def is_of_other_recording(theirs: Sequence[str], ours: Sequence[str], rooted: bool) -> bool:
    """Whether the folders that a label file gives above a video's name speak against the folders of our file.

    Another machine keeps the same files under other folders, so a difference alone does not. It does where
    the two look like neighbours: `mouse1` and `mouse2`, `north` and `south` in one place, or the first
    folder of a path that is not `rooted`, which its author gave because it matters.
    """
    if is_of_other_time_or_camera(theirs, ours):
        return True
    theirs, ours = list(theirs), list(ours)
    while theirs and ours:
        their, our = theirs.pop(), ours.pop()
        if their != our:
            if _without_numbers(their) == _without_numbers(our):
                return True
            side_by_side = theirs[-1:] == ours[-1:] if theirs else not rooted
            return side_by_side and _HOLDERS.isdisjoint({their, our})
    return False


def _by_kind(folders: Sequence[str]) -> dict[str, set[str]]:
    kinds = defaultdict(set)
    for folder in _TELLING.findall("/".join(folders)):
        digits = "".join(filter(str.isdigit, folder))
        if folder[0].isdigit():
            kinds["date"].add(digits[:8])
        else:
            kinds[folder[:3]].add(digits.lstrip("0"))
    if named := _CALENDAR.intersection(folders):
        kinds["calendar"] = named
    return dict(kinds)


def _without_numbers(folder: str) -> str:
    return re.sub(r"\d+", "0", folder)
