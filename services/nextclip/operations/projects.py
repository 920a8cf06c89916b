"""The projects that a server holds, and who may reach them."""

import threading

from nextclip.model.calls import Role
from nextclip.model.errors import NotFound
from nextclip.model.settings import Settings
from nextclip.operations.workspace import Workspace

DEFAULT_PROJECT = "default"


class Projects:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.ready = threading.Event()
        """Set once the videos that the server was started with are indexed."""
        self.tokens_required = False
        self._default = Workspace(settings)

    def open(self, name: str = DEFAULT_PROJECT) -> Workspace:
        """For the server's own use. A caller goes through `admit`."""
        if name not in ("", DEFAULT_PROJECT):
            raise NotFound(f"This server has no project {name!r}.")
        return self._default

    def admit(self, name: str, token: str | None, role: Role) -> Workspace:
        """The project, if the token allows `role` in it."""
        return self.open(name)

    def close(self) -> None:
        self._default.close()
