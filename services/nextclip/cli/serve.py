"""The commands that run the whole service on one machine."""

import contextlib
import functools
import signal
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from nextclip.cli.add import summary
from nextclip.cli.interrupts import stop_on
from nextclip.cli.options import ProjectOption
from nextclip.cli.output import counted, note, say, working
from nextclip.cli.warm_up import warming_up
from nextclip.client.project import Project
from nextclip.values.errors import InvalidArgument, NextclipError, NotFound
from nextclip.values.progress import Progress

if TYPE_CHECKING:
    from nextclip.client.watched import WatchedBackend
    from nextclip.indexing.new_files import NewFiles
    from nextclip.values.settings import Settings

HostOption = Annotated[str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")]
PortOption = Annotated[
    int | None, typer.Option(help="The gRPC port; 0 takes a free one.", show_default="50051")
]
HttpPortOption = Annotated[int | None, typer.Option(help="The page's port.", show_default="8750")]
WorkersOption = Annotated[int | None, typer.Option(help="Cores to use.", show_default="all")]
ComputeOption = Annotated[
    Literal["ray", "threads"] | None, typer.Option(help="What to rank on.", show_default="ray")
]

_WATCH_SECONDS = 3
_DEMO_CLIPS = 24
_DEMO_EXAMPLES = 6  # the first clips, of which two show the action


def serve(
    videos: Annotated[
        list[Path] | None, typer.Argument(help="Folders or files to index.", show_default=False)
    ] = None,
    watch: Annotated[
        bool,
        typer.Option("--watch", help="Also index the files that appear there later, once they are complete."),
    ] = False,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|DIR|none",
            help="A new project's appearance model. Only `add --model` changes it later.",
            show_default="microsoft/xclip-base-patch32",
        ),
    ] = None,
    project: ProjectOption = None,
    host: HostOption = None,
    port: PortOption = None,
    http_port: HttpPortOption = None,
    workers: WorkersOption = None,
    compute: ComputeOption = None,
) -> None:
    """Run the service: index the videos, serve the page and gRPC, and rank as each annotation lands."""
    from nextclip.values.settings import load_settings

    if videos and not any(path.exists() for path in videos):
        raise NotFound(f"There is no file or folder {videos[0]}.")
    if watch and not videos:
        raise InvalidArgument("--watch needs a folder to watch.")

    def prepare(opened: Project) -> list[str]:
        if watch:
            return ["select LABEL"]
        report = opened.add(videos or [])
        if videos:
            say(summary(report))
        return ["select LABEL"]

    _run(
        load_settings(
            project=project,
            model=model,
            host=host,
            port=port,
            http_port=http_port,
            workers=workers,
            compute=compute,
        ),
        prepare,
        videos if watch else None,
    )


def demo(
    project: Annotated[
        Path, typer.Option("--project", "-p", metavar="DIR", help="The project's folder.")
    ] = Path("nextclip-demo"),
    host: HostOption = None,
    port: PortOption = None,
    http_port: HttpPortOption = None,
    workers: WorkersOption = None,
    compute: ComputeOption = None,
) -> None:
    """Run the service on generated clips, for a first look without any data."""
    import numpy as np

    from nextclip.media import generated
    from nextclip.values.settings import load_settings

    def prepare(opened: Project) -> list[str]:
        clips = project / "clips"
        if not opened.annotations():
            with working("Generating clips"):
                truth = list(generated.write_demo(clips, _DEMO_CLIPS, np.random.default_rng(0)))
                generated.write_clip(project / "unseen.mp4", np.random.default_rng(1), bounces_at=[50])
            opened.add(clips)
            for name, actions in truth[:_DEMO_EXAMPLES]:
                opened.annotate_video(name, generated.LABEL, actions, annotator="generator")
        say(f"A ball bounces in a third of the generated clips in {clips}; {_DEMO_EXAMPLES} are labelled.")
        return [f"select {generated.LABEL}", f"detect {project / 'unseen.mp4'} {generated.LABEL}"]

    _run(
        load_settings(
            project=project,
            model="none",
            host=host,
            port=port,
            http_port=http_port,
            workers=workers,
            compute=compute,
        ),
        prepare,
    )


def _run(
    settings: "Settings", prepare: Callable[[Project], Sequence[str]], watched: Sequence[Path] | None = None
) -> None:
    """Serve until interrupted. `prepare` fills the project, and returns commands for the user to try."""
    from nextclip.api.server import GrpcServer
    from nextclip.client.watched import WatchedBackend
    from nextclip.indexing.new_files import NewFiles
    from nextclip.operations.dispatch import answer_for_gateways
    from nextclip.platforms.service import Platforms
    from nextclip.runtime.projects import Projects
    from nextclip.web.server import HttpServer

    with contextlib.ExitStack() as running, contextlib.suppress(KeyboardInterrupt):
        stop_on(signal.SIGINT, signal.SIGTERM, exit_code=0)
        projects = running.enter_context(contextlib.closing(Projects(settings)))
        workspace = projects.open()
        server = GrpcServer(projects)
        running.callback(server.stop)
        platforms = Platforms(projects)
        running.callback(platforms.stop)
        page = HttpServer(projects, [platforms.router])
        running.callback(page.stop)
        activity = workspace.activity
        activity.progress = Progress("Starting", 0, 1)
        running.enter_context(warming_up(settings.warm_up, functools.partial(setattr, activity, "compiling")))
        answer_for_gateways(projects.machinery)
        with working("Starting the workers"):
            projects.machinery.compute(local_ray=settings.compute == "ray")
            workspace.coordinate()
        stop_on(signal.SIGINT, signal.SIGTERM, exit_code=0)  # Ray has put in a handler of its own
        server.start()
        page.start()
        platforms.start(page.url)
        say(f"Open {page.url} to label.", "bold")
        backend, new_files = WatchedBackend(workspace), NewFiles(watched or [])
        opened = Project(backend)
        _note_other_model(settings, opened.status().model)
        commands = prepare(opened)
        if watched:
            _add_new(backend, new_files, at_start=True)
        activity.progress = None
        server.mark_ready()
        say(f"Serving {counted(opened.status().clips, 'clip')} from {settings.project}; Ctrl-C stops.")
        say("The command line reaches the same project:")
        for command in commands:
            say(f"  nextclip {command} --server {server.address}")
        while not threading.Event().wait(_WATCH_SECONDS if watched else None):
            _add_new(backend, new_files, at_start=False)


def _note_other_model(settings: "Settings", kept: str) -> None:
    from nextclip.media.appearance_model import full_name

    if kept and settings.names_a_model and full_name(settings.model or "") != kept:
        note(f"The project keeps its model, {kept}. `nextclip add --model {settings.model}` changes it.")


def _add_new(backend: "WatchedBackend", new_files: "NewFiles", at_start: bool) -> None:
    from nextclip.client.additions import log_remarks

    if files := new_files.complete(trust_old=at_start):
        try:
            with working(f"Indexing {counted(len(files), 'file')}"):
                report = backend.add_files(files)
        except NextclipError as error:
            note(f"{error} The new files will be tried again.")
            new_files.try_again(files)
        else:
            log_remarks(report)
            say(summary(report))


COMMANDS = {"Start": {"serve": serve, "demo": demo}}
