"""`nextclip simulate`: learning curves on a labelled set, as a table, JSON and a plot."""

import contextlib
import json
import math
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nextclip.cli.add import ModelOption
from nextclip.cli.curve_plot import draw_curves, measured
from nextclip.cli.options import JsonOption
from nextclip.cli.output import counted, note, print_json, print_table, say, working
from nextclip.values.errors import InvalidArgument

if TYPE_CHECKING:
    from al_core.evaluation.learning_curves import CurvePoint

_CLIPS = (0, 5, 10, 20, 40, 80, 160, 320, 640)
_MINUTES = (0.5, 1, 2, 4, 8, 15, 30, 60, 120)


def simulate(
    folder: Annotated[Path, typer.Argument(metavar="SET", help="Holds videos/, truth.csv and videos.csv.")],
    label: Annotated[
        list[str] | None, typer.Option("--label", "-l", help="Repeat for several.", show_default="all")
    ] = None,
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            help="auto or random, on the learned detector. On the thesis's: lookahead, passive, "
            "active-classifier, active-entropy, lookahead-mean-shift, lookahead-true, or thesis for all "
            "six. Repeat for several.",
            show_default="auto and random",
        ),
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, max=1000, help="Runs for each label.")] = 5,
    clips: Annotated[int, typer.Option(min=1, help="How many clips each run labels.")] = 40,
    minutes: Annotated[
        float | None, typer.Option(help="Label for this many minutes of video instead, first labels and all.")
    ] = None,
    together: Annotated[
        bool, typer.Option("--together", help="One viewing answers for all the labels.")
    ] = False,
    boxes: Annotated[bool, typer.Option(help="Whether the annotator draws the set's boxes.")] = True,
    first: Annotated[
        int,
        typer.Option(min=0, help="Start from this many positives and as many negatives; 0 for a cold start."),
    ] = 2,
    batch: Annotated[int, typer.Option(min=1, help="Clips picked at a time.")] = 1,
    positives: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="Thin the pool's positives to this share, such as 0.08."),
    ] = None,
    stitch: Annotated[int, typer.Option(min=1, help="Join this many videos of a group into each clip.")] = 1,
    noise: Annotated[float, typer.Option(min=0, max=1, help="The chance that an answer is wrong.")] = 0.0,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="DIR",
            help="Where the results go.",
            show_default="nextclip-simulation/SET",
        ),
    ] = None,
    project: Annotated[
        Path | None,
        typer.Option(
            "--project",
            "-p",
            metavar="DIR",
            help="Where the set is indexed, once.",
            show_default="index, in the output",
        ),
    ] = None,
    model: ModelOption = None,
    workers: Annotated[int | None, typer.Option(help="Cores to use.", show_default="all")] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure accuracy against clips or minutes labelled, with a simulated annotator on a labelled set."""
    from al_core.evaluation.learning_curves import Study, summarise
    from al_core.evaluation.simulation import Scenario
    from nextclip.formats.labelled_sets import read_truth
    from nextclip.runtime.workspace import Workspace
    from nextclip.simulation import actions
    from nextclip.values.settings import load_settings

    if positives is not None and not 0 < positives < 1:
        raise InvalidArgument(f"--positives is a share between 0 and 1, such as 0.08, not {positives:g}.")
    if minutes is not None and not 0 < minutes < math.inf:
        raise InvalidArgument(f"--minutes is a number above 0, not {minutes:g}.")
    methods = actions.choose_methods(strategy or [])
    labels = actions.choose_labels(read_truth(folder), label or [])
    most, usual = (minutes, _MINUTES) if minutes else (clips, _CLIPS)
    checkpoints = (*(count for count in usual if count < most), most)
    scenario = Scenario(checkpoints, first, batch, positives, stitch, noise, bool(minutes), together, boxes)
    name = folder.resolve().name
    output = output or Path("nextclip-simulation", name)
    try:
        output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidArgument(f"{output} cannot be the folder for the results ({error.strerror}).") from None
    settings = load_settings(project=project or output / "index", model=model, workers=workers)
    with contextlib.closing(Workspace(settings)) as workspace, working("Preparing") as show:
        videos = list(actions.load_set(workspace, folder, show, actions.need_words(methods)).values())
        meanings = {} if first else actions.meanings_of(workspace, labels)
        curves = actions.run_study(
            Study(videos, labels, methods, scenario, seeds, meanings), settings.workers, show
        )

    points = summarise(curves)
    results = {"set": name, "scenario": scenario, "seeds": seeds, "summary": points, "runs": curves}
    (output / "results.json").write_text(json.dumps(results, default=asdict, indent=1))
    played = counted(len({curve.label for curve in curves}), "label")
    title = f"{name}: mean of {played} and {counted(seeds, 'seed')}"
    draw_curves(points, f"{title}, simulated annotator", output / "curves.png", bool(minutes))
    if as_json:
        print_json(results)
    else:
        say(f"{title}, with 95% confidence intervals.")
        _print_points(points)
    note(f"Wrote {output / 'results.json'} and {output / 'curves.png'}.")


def _print_points(points: Sequence["CurvePoint"]) -> None:
    headings = measured(points)
    rows = (
        [
            point.method,
            "all" if point.checkpoint is None else f"{point.clips:.3g}",
            f"{point.minutes:.1f}",
            f"{point.positives:.1f}",
            *(point.metrics.get(metric, "") for metric in headings),
        ]
        for point in points
    )
    print_table(["strategy", "clips", "minutes", "positives", *headings.values()], rows)


COMMANDS = {"Measure": {"simulate": simulate}}
