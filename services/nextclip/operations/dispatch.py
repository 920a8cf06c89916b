"""Answers a request. Its handler's module is imported on first use, so that light calls start fast."""

import functools
import importlib
from pathlib import Path

from nextclip.runtime.machinery import Machinery
from nextclip.runtime.workspace import Workspace
from nextclip.values.calls import Request, Response
from nextclip.values.streams import DamagedFile
from nextclip.values.text import check_texts


@functools.cache
def load_handlers(requests_module: str) -> None:
    """Import the module of `nextclip.operations` that has the same name, which registers its handlers."""
    subject = requests_module.rpartition(".")[2]
    (file,) = Path(__file__).parent.glob(f"*/{subject}.py")
    importlib.import_module(f"{__package__}.{file.parent.name}.{subject}")


def perform(workspace: Workspace, request: Request[Response]) -> Response:
    workspace.check_open()
    check_texts(request)
    if request.whole_pool and workspace.machinery.part == "gateway":
        from nextclip.operations.coordinator_calls import ask_coordinator

        return ask_coordinator(workspace, request)
    load_handlers(request.__module__)
    try:
        return request.answer(workspace)
    except DamagedFile as damage:
        from nextclip.indexing.repair import repair_and_retry  # Arrow is slow to import

        return repair_and_retry(workspace, damage, functools.partial(request.answer, workspace))


def answer_for_gateways(machinery: Machinery) -> None:
    """Have this process's coordinators take the calls that gateways pass on."""
    from nextclip.operations.coordinator_calls import CallJobHandler

    machinery.more_handlers["call"] = functools.partial(CallJobHandler, perform)
