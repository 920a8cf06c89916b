"""The command that adds videos."""

from pathlib import Path
from typing import Annotated

import typer

import nextclip
from nextclip.cli.options import JsonOption, ProjectOption, ServerOption, reach
from nextclip.cli.output import counted, note, print_json, say
from nextclip.cli.warm_up import warming_up
from nextclip.values.errors import InvalidArgument, UnreadableVideo
from nextclip.values.videos import AddReport

ModelOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|DIR|none",
        help="The appearance model: a name on Hugging Face, a folder, or none for motion only. "
        "The project remembers it.",
        show_default="microsoft/xclip-base-patch32",
    ),
]


def add(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH...", help="Video files, or folders of them.", show_default=False),
    ] = None,
    model: ModelOption = None,
    fps: Annotated[
        float | None,
        typer.Option(
            help="Frames a second, for files without timestamps: raw H.264, or a folder of pictures."
        ),
    ] = None,
    refine: Annotated[
        bool,
        typer.Option("--refine", help="Also wait for the costly second pass, which otherwise follows later."),
    ] = False,
    embeddings: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your own embeddings: Parquet with video, frame and embedding."),
    ] = None,
    replace_embeddings: Annotated[
        bool, typer.Option("--replace-embeddings", help="Forget all earlier embeddings.")
    ] = False,
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Index videos, so that their clips can be selected. Run it again to resume, or after moving them."""
    from nextclip.values.settings import load_settings

    settings = load_settings(project=project)
    remote = bool(server or (settings.server and not project))
    if model and remote:
        raise InvalidArgument(
            "A server cannot change the model. Run this where the project is, with --project."
        )
    with (
        nextclip.open(settings.project, model=model)
        if model
        else reach(project, server, create=bool(paths)) as opened,
        warming_up(settings.warm_up and not remote),
    ):
        report = opened.add(paths or [], fps=fps, refine=refine)
        print_json(report) if json else say(summary(report) if paths else "The project's videos are indexed.")
        if paths and not report.added and not report.known:
            raise typer.Exit(UnreadableVideo.exit_code)
        if not json and not remote and opened.indexing().stage:
            note("A second, finer pass follows while you label. `nextclip add --refine` makes it now.")
        if embeddings:
            count = opened.add_embeddings(embeddings, replace=replace_embeddings)
            (note if json else say)(f"Stored the embeddings of {counted(count, 'video')}.")


def summary(report: AddReport) -> str:
    known = f", {len(report.known):,} already known" if report.known else ""
    skipped = f", {len(report.skipped):,} skipped" if report.skipped else ""
    return f"{counted(len(report.added), 'video')} added{known}{skipped}."


COMMANDS = {"Start": {"add": add}}
