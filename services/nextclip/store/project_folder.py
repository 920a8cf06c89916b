"""Everything that one project stores. It refers to itself by no path, so a copy is the same project."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from nextclip.store.db.database import Database
from nextclip.store.tables import sources
from nextclip.values.errors import NotReady

if TYPE_CHECKING:  # these import Arrow, which is slow, so each is loaded on first use
    from nextclip.store.files.downloads import Downloads
    from nextclip.store.files.storage import Storage
    from nextclip.store.files.streams import Streams
    from nextclip.store.files.uploads import Uploads


@dataclass
class ProjectFolder:
    name: str
    database: Database
    location: str
    """Of its features and uploads: a folder, or a prefix on S3."""
    cache: Path
    """For files that only save time, such as thumbnails. It may be deleted at any moment."""

    @cached_property
    def storage(self) -> "Storage":
        from nextclip.store.files.storage import Storage

        return Storage(self.location)

    @cached_property
    def streams(self) -> "Streams":
        from nextclip.store.files.feature_files import FeatureFiles
        from nextclip.store.files.streams import Streams

        return Streams(FeatureFiles(self.storage))

    @cached_property
    def uploads(self) -> "Uploads":
        from nextclip.store.files.uploads import Uploads

        return Uploads(self.storage)

    @cached_property
    def downloads(self) -> "Downloads":
        from nextclip.store.files.downloads import Downloads

        return Downloads(self.storage)

    def video_file(self, video_id: str) -> Path:
        """A file on this machine that holds this video."""
        if uploaded := self.uploads.find(video_id):
            return uploaded
        with self.database.read() as db:
            known = sources.of_video(db, video_id)
        for source in known:
            if path := source.file():
                return path
        raise NotReady(
            f"The file of {known[0].name!r} has moved or changed. Add it again from where it is now."
        )

    def close(self) -> None:
        self.database.close()
