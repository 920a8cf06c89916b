"""The options that commands share, and the project that they lead to."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import nextclip
from nextclip.values.errors import InvalidArgument

if TYPE_CHECKING:
    from nextclip.values.settings import Settings

ProjectOption = Annotated[
    Path | None,
    typer.Option(
        "--project", "-p", metavar="DIR", help="The project's folder.", show_default="nextclip-project"
    ),
]
ServerOption = Annotated[
    str | None,
    typer.Option(
        "--server", "-s", metavar="ADDRESS", help="Call a running server instead, such as localhost:50051."
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
AnnotatorOption = Annotated[str, typer.Option(metavar="NAME", help="Who is labelling.", show_default=False)]
LabelFilter = Annotated[str, typer.Option("--label", "-l", help="Only this label.", show_default=False)]


def local_settings(project: Path | None) -> "Settings":
    from nextclip.values.settings import load_settings

    return load_settings(project=project)


def reach(project: Path | None, server: str | None, create: bool = False) -> nextclip.Project:
    """A mistyped folder is an error, not a new project, unless the command is one that may `create` it."""
    if project and server:
        raise InvalidArgument("Give either --project or --server, not both.")
    settings = local_settings(project)
    if not project and (address := server or settings.server):
        token = settings.token.get_secret_value() if settings.token else None
        return nextclip.connect(address, settings.project_name, token, settings.tls_ca)
    from nextclip.client.local import LocalBackend
    from nextclip.runtime.workspace import Workspace

    return nextclip.Project(LocalBackend(Workspace(settings, create)))


def read_range(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+):(\d+)", text)):
        raise InvalidArgument(f"{text!r} is not a range of frames. Write 0:300.")
    return int(match[1]), int(match[2])
