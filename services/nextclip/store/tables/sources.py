"""The files and names of videos. A name belongs to one video; a video may have several."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, insert, select, update

from nextclip.store.db.schema.videos import sources
from nextclip.store.db.schema.videos import videos as videos_table
from nextclip.store.tables import videos
from nextclip.values.errors import InvalidArgument, NotFound, did_you_mean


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
    given_name: str
    path: str | None
    size: int | None
    modified_ns: int | None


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


def _either(names: Iterable[str]) -> str:
    return " or ".join(map(repr, sorted(names)[:5]))


def link(db: Connection, video_id: str, new: NewSource) -> bool:
    """Record that this file holds this video. Returns whether that changes which videos can be watched."""
    details = {"path": new.path, "size": new.size, "modified_ns": new.modified_ns}
    changed = False
    for old in _where(db, sources.c.path == new.path):
        if old.video_id == video_id:
            if new.size is not None:
                _change(db, old, **details)
            return False
        # The file has changed. Its old content keeps its labels, under a name that says which it was.
        _change(db, old, path=None, name=_with_id(old.name, old.video_id))
        if not any(source.path for source in of_video(db, old.video_id)):
            changed |= _set_replaced(db, old.video_id, True)
    moved = [
        source
        for source in of_video(db, video_id)
        if source.path is None or (source.size is not None and not Path(source.path).exists())
    ]
    for source in moved:
        _change(db, source, path=None)
    same = next((source for source in moved if source.given_name == new.name), None)
    if same and same.name != _with_id(new.name, video_id):
        _change(db, same, **details)
    else:
        name = _free_name(db, video_id, new)
        db.execute(insert(sources), {"video_id": video_id, "name": name, "given_name": new.name, **details})
    return _set_replaced(db, video_id, False) or changed


def _change(db: Connection, source: Source, **values: object) -> None:
    db.execute(update(sources).where(sources.c.id == source.id).values(values))


def _set_replaced(db: Connection, video_id: str, replaced: bool) -> bool:
    differs = (videos_table.c.id == video_id) & (videos_table.c.replaced != replaced)
    return db.execute(update(videos_table).where(differs).values(replaced=replaced)).rowcount > 0


def _with_id(name: str, video_id: str) -> str:
    return f"{name}@{video_id[:8]}"


def _free_name(db: Connection, video_id: str, new: NewSource) -> str:
    """The given name or, if another video has a claim to it, that with enough parent folders to differ.

    The other video gains parent folders too, so that the bare name never silently means one of them.
    """
    claims = (sources.c.name == new.name) | ((sources.c.given_name == new.name) & sources.c.path.is_not(None))
    rivals = _where(db, claims & (sources.c.video_id != video_id))
    if not rivals:
        return new.name
    for rival in rivals:
        if new.path.endswith(f"/{rival.name}") or rival.name == new.name:
            _change(db, rival, name=_longer(db, rival.video_id, rival.name, rival.path or "", [new.path]))
    return _longer(db, video_id, new.name, new.path, [rival.path for rival in rivals if rival.path])


def _longer(db: Connection, video_id: str, name: str, path: str, other_paths: list[str]) -> str:
    parts = PurePosixPath(path).parts
    for depth in range(len(PurePosixPath(name).parts) + 1, len(parts) + 1):
        longer = str(PurePosixPath(*parts[-depth:]))
        taken = _where(db, (sources.c.name == longer) & (sources.c.video_id != video_id))
        if not taken and not any(other.endswith(f"/{longer}") for other in other_paths):
            return longer
    return _with_id(name, video_id)
