"""Everything that one project stores. It refers to itself by no path, so a copy is the same project."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from nextclip.model.errors import InvalidArgument, NotFound, NotReady
from nextclip.store import sources
from nextclip.store.database import Database
from nextclip.store.uploads import Uploads

if TYPE_CHECKING:
    from filelock import BaseFileLock

    from nextclip.store.streams import Streams


class ProjectFolder:
    def __init__(self, path: Path, create: bool = True) -> None:
        self.path = path.expanduser().absolute()
        database = self.path / "nextclip.db"
        if not create and not database.exists():
            raise NotFound(
                f"There is no project in {path}. Start one with `nextclip add VIDEOS`, "
                "or name another with --project or --server."
            )
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InvalidArgument(f"{path} cannot be a project's folder ({error.strerror}).") from None
        self.database = Database(database)
        self.cache = self.path / "cache"
        """For files that only save time, such as thumbnails. It may be deleted at any moment."""
        self.uploads = Uploads(self.path / "videos")

    @cached_property
    def streams(self) -> "Streams":
        from nextclip.store.feature_files import FeatureFiles  # Arrow is slow to import
        from nextclip.store.streams import Streams

        return Streams(FeatureFiles(self.path / "features"))

    def lock(self, purpose: str) -> "BaseFileLock":
        """A lock between processes, which the system lets go of if its holder dies."""
        from filelock import FileLock

        return FileLock(self.path / f"{purpose}.lock", thread_local=False)

    def video_file(self, video_id: str) -> Path:
        """A file that still holds this video."""
        if uploaded := self.uploads.find(video_id):
            return uploaded
        with self.database.read() as db:
            known = sources.of_video(db, video_id)
        for source in known:
            if source.path and source.size is not None and (path := Path(source.path)).is_file():
                details = path.stat()
                if (details.st_size, details.st_mtime_ns) == (source.size, source.modified_ns):
                    return path
        raise NotReady(
            f"The file of {known[0].name!r} has moved or changed. Add it again from where it is now."
        )

    def close(self) -> None:
        self.database.close()
