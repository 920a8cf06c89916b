"""The files and names of videos. A name belongs to one video; a video may have several."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, true, update

from nextclip.store.db.schema.videos import sources
from nextclip.store.db.schema.videos import videos as videos_table
from nextclip.store.files.originals import holds
from nextclip.store.tables import video_changes, videos
from nextclip.values.errors import InvalidArgument, NotFound, did_you_mean
from nextclip.values.video_names import file_name, longer_names


@dataclass(frozen=True)
class NewSource:
    path: str
    name: str
    size: int | None = None
    modified_ns: int | None = None
    """Both are None for an upload."""


class Source(NamedTuple):
    id: int
    video_id: str
    name: str
    path: str | None
    size: int | None
    modified_ns: int | None

    def file(self, trust_size: bool = False) -> Path | None:
        """Its file on this machine, if that still holds the video."""
        if self.path is None or self.size is None:
            return None
        held = holds(Path(self.path), self.video_id, self.size, None if trust_size else self.modified_ns)
        return Path(self.path) if held else None


# A video's first source gives it its name: the oldest whose file is still there.
_SOURCES = select(*(sources.c[field] for field in Source._fields)).order_by(
    sources.c.path.is_(None), sources.c.id
)
_OF_VIDEO = _SOURCES.where(sources.c.video_id == bindparam("video"))


def _where(db: Connection, condition: ColumnElement[bool]) -> list[Source]:
    return [Source(*row) for row in db.execute(_SOURCES.where(condition))]


def of_video(db: Connection, video_id: str) -> list[Source]:
    return [Source(*row) for row in db.execute(_OF_VIDEO, {"video": video_id})]


def name_of(db: Connection, video_id: str) -> str:
    return of_video(db, video_id)[0].name


def by_video(db: Connection, among: Sequence[str] | None = None) -> dict[str, list[Source]]:
    found = defaultdict(list)
    for source in _where(db, true() if among is None else sources.c.video_id.in_(among)):
        found[source.video_id].append(source)
    return found


def by_path(db: Connection) -> dict[str, Source]:
    return {source.path: source for source in _where(db, sources.c.path.is_not(None)) if source.path}


def find(db: Connection, reference: str) -> videos.VideoRow:
    """The video with this name or id, or else the only one whose path ends like this."""
    named = _where(db, sources.c.name == reference)
    if video := videos.get(db, named[0].video_id if named else reference):
        return video
    ending = "/" + reference.lstrip("/")
    matches = {
        source.video_id: source.name
        for source in _where(
            db, sources.c.path.endswith(ending, autoescape=True) | (sources.c.path == reference)
        )
        if f"/{source.path}".endswith(ending)  # LIKE ignores letter case
    }
    if len(matches) > 1:
        raise InvalidArgument(f"{reference!r} could be {_either(matches.values())}. Use one of those names.")
    if matches and (video := videos.get(db, next(iter(matches)))):
        return video
    hint = did_you_mean(reference, db.scalars(select(sources.c.name).limit(2000)))
    raise NotFound(f"The project has no video {reference!r}.{hint}")


def find_all(db: Connection, references: Iterable[str]) -> list[videos.VideoRow]:
    """The videos that these name, each once. A folder stands for every video under it."""
    found: dict[str, videos.VideoRow] = {}
    for reference in references:
        try:
            rows = [find(db, reference)]
        except NotFound:
            rows = [find(db, video_id) for video_id in _under(db, reference)] if reference.strip("/") else []
            if not rows:
                raise
        found |= {row.id: row for row in rows}
    return list(found.values())


def _under(db: Connection, reference: str) -> list[str]:
    """By the start of their names, or else by the only folder whose path ends like this."""
    folder, every = reference.strip("/") + "/", _where(db, true())
    if named := [source.video_id for source in every if source.name.startswith(folder)]:
        return named
    places = defaultdict(list)
    for source in every:
        above, found, _ = f"/{source.path}".partition(f"/{folder}")
        if found:
            places[above[1:] + found].append(source.video_id)
    if len(places) > 1:
        raise InvalidArgument(f"The folder {reference!r} could be {_either(places)}. Use one of those.")
    return next(iter(places.values()), [])


def _either(names: Iterable[str]) -> str:
    return " or ".join(map(repr, sorted(names)[:5]))


def link(db: Connection, video_id: str, new: NewSource) -> bool:
    """Record that this file holds this video. Returns whether that changes which videos can be watched."""
    details = {"path": new.path, "size": new.size, "modified_ns": new.modified_ns}
    name, changed = new.name, False
    for old in _where(db, sources.c.path == new.path):
        if old.video_id == video_id:
            if new.size is not None:
                _change(db, old, **details)
            return False
        name, changed = old.name, _supersede(db, old, video_id)
    # What stood between an earlier content and this one may have been unreadable, or have been erased.
    for old in _where(db, (sources.c.file_name == file_name(name)) & sources.c.path.is_(None)):
        if old.video_id != video_id and old.name == _with_id(name, old.video_id):
            video_changes.record_if_none(db, old.video_id, video_id)
    db.execute(
        delete(sources).where(sources.c.video_id == video_id, sources.c.name == _with_id(name, video_id))
    )
    moved = [source for source in of_video(db, video_id) if _is_gone(source)]
    for source in moved:
        _change(db, source, path=None)
    if same := [source for source in moved if source.name == name or new.path.endswith(f"/{source.name}")]:
        _change(db, same[0], **details)
    else:
        name = _free_name(db, video_id, name, new.path)
        db.execute(
            insert(sources), {"video_id": video_id, "name": name, "file_name": file_name(name), **details}
        )
    return _set_replaced(db, video_id, False) or changed


def link_remuxed(db: Connection, video_ids: Collection[str]) -> None:
    """Where `a.mkv` is gone and one of these new videos is `a.mp4` beside it, that file has changed."""
    by_stem = defaultdict(list)
    for path, source in by_path(db).items() if video_ids else ():
        by_stem[re.sub(r"\.\w+$", "", path)].append(source)
    for alike in (alike for alike in by_stem.values() if len(alike) > 1):
        *earlier, newest = sorted(alike, key=lambda source: source.id)
        for old in earlier if newest.video_id in video_ids and not _is_gone(newest) else ():
            if old.video_id != newest.video_id and _is_gone(old):
                _supersede(db, old, newest.video_id)


def earlier_contents(db: Connection, video_ids: Collection[str]) -> set[str]:
    """The videos that the files of these once held, and that no file holds now."""
    files, replaced = by_video(db), videos.flagged(db, "replaced")
    names = {source.name for video_id in video_ids for source in files[video_id]}
    namesakes = {old for old in replaced if any(without_id(source) in names for source in files[old])}
    return replaced & (namesakes | video_changes.ancestors(db, video_ids))


def without_id(source: Source) -> str:
    """The name that it had while its file held its video."""
    return source.name.removesuffix(_with_id("", source.video_id))


def _is_gone(source: Source) -> bool:
    return source.path is None or (source.size is not None and not Path(source.path).exists())


def _supersede(db: Connection, old: Source, new_id: str) -> bool:
    """The old content gives up its name for one that says which it was. Returns whether it left the pool."""
    _change(db, old, path=None, name=_with_id(old.name, old.video_id))
    video_changes.record(db, old.video_id, new_id)
    return not any(source.path for source in of_video(db, old.video_id)) and _set_replaced(
        db, old.video_id, True
    )


def _change(db: Connection, source: Source, **values: object) -> None:
    db.execute(update(sources).where(sources.c.id == source.id).values(values))


def _set_replaced(db: Connection, video_id: str, replaced: bool) -> bool:
    differs = (videos_table.c.id == video_id) & (videos_table.c.replaced != replaced)
    return db.execute(update(videos_table).where(differs).values(replaced=replaced)).rowcount > 0


def _with_id(name: str, video_id: str) -> str:
    return f"{name}@{video_id[:8]}"


def _free_name(db: Connection, video_id: str, name: str, path: str) -> str:
    """The name, with as many more folders as it takes to mean no other video. No other name changes."""
    alike = (sources.c.file_name == file_name(name)) & (sources.c.video_id != video_id)
    for candidate in [name, *longer_names(name, path)]:
        ending, folder = f"/{candidate}", path.removesuffix(candidate)
        rivals = _where(
            db, alike & ((sources.c.name == candidate) | sources.c.name.endswith(ending, autoescape=True))
        )
        # Within one added folder, `a.mp4` may stand beside `more/a.mp4`.
        if all(rival.name != candidate and rival.path == folder + rival.name for rival in rivals):
            return candidate
    return _with_id(name, video_id)
