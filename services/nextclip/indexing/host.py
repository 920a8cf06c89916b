"""What indexing needs of an open project."""

from typing import TYPE_CHECKING, Protocol

from nextclip.store.db.database import Database
from nextclip.store.project_folder import ProjectFolder
from nextclip.values.settings import Settings

if TYPE_CHECKING:
    from nextclip.scoring.compute import Compute


class Host(Protocol):
    settings: Settings
    folder: ProjectFolder
    database: Database

    def compute(self) -> "Compute": ...

    def check_open(self) -> None: ...

    def jobs_added(self) -> None: ...
