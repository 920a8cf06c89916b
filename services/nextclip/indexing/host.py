"""What indexing needs of an open project."""

from typing import TYPE_CHECKING, Protocol

from nextclip.store.db.database import Database
from nextclip.store.project_folder import ProjectFolder
from nextclip.values.progress import OnProgress
from nextclip.values.settings import Settings

if TYPE_CHECKING:
    from nextclip.scoring.compute import Compute


class Host(Protocol):
    settings: Settings
    folder: ProjectFolder
    database: Database
    wanted_model: str | None
    """The model that this process's caller has named outright, until an `add` has made it the project's."""

    @property
    def is_server(self) -> bool: ...

    @property
    def is_leading(self) -> bool: ...

    def compute(self) -> "Compute": ...

    def check_open(self) -> None: ...

    def coordinate(self) -> None: ...

    def prepare_pool(self, on_progress: OnProgress) -> None: ...

    def jobs_added(self) -> None: ...

    def await_job(self, timeout: float) -> None: ...
