"""`nextclip simulate-tracks`: wrong frames against clicks, as a table, JSON and a plot."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nextclip.cli.options import JsonOption
from nextclip.cli.output import counted, note, print_json, print_table, say, working
from nextclip.values.errors import InvalidArgument

if TYPE_CHECKING:
    from nextclip.simulation.tracks import TrackReport

_COLOURS = {"lines": "#8c8c8c", "csrt": "#e69f00", "even": "#56b4e9", "ecl": "#cc79a7", "auto": "#0050a0"}


def simulate_tracks(
    folder: Annotated[
        Path,
        typer.Argument(metavar="SET", help="Holds videos/NAME.mp4 and truth/NAME.csv (track,frame,x,y,w,h)."),
    ],
    method: Annotated[
        list[str] | None,
        typer.Option(help="lines, csrt, even, ecl or auto; repeat for several.", show_default="all"),
    ] = None,
    video: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only this video; repeat for several.", show_default="all"),
    ] = None,
    noise: Annotated[
        float,
        typer.Option(min=0, max=0.3, help="The spread of each clicked edge, as a share of the box's side."),
    ] = 0.0,
    seed: Annotated[int, typer.Option(min=0, help="For the noise.")] = 0,
    max_clicks: Annotated[int, typer.Option(min=1, help="Give up on a track after this many.")] = 33,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the curves, as .png, .svg or .pdf.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure wrong frames against clicks, with a simulated annotator on videos with true boxes."""
    from nextclip.simulation import tracks
    from nextclip.values.settings import load_settings

    if plot and (plot.suffix.lower() not in (".png", ".svg", ".pdf") or not plot.absolute().parent.is_dir()):
        raise InvalidArgument(
            f"The plot must be a .png, .svg or .pdf file in a folder that exists, not {plot}."
        )
    methods = tracks.choose_methods(method or [])
    if not method and "csrt" not in methods:
        note(tracks.NO_CSRT, "yellow")
    conditions = tracks.Conditions(noise, seed, max_clicks, load_settings().workers)
    with working("Preparing") as show:
        report = tracks.simulate_tracks(folder, video or [], methods, conditions, show)
    for file in report.skipped:
        note(f"Skipped {file.path}: {file.reason}.", "yellow")
    if as_json:
        print_json(report)
    else:
        print_report(report)
    if plot:
        draw(report, plot)


def print_report(report: "TrackReport") -> None:
    from al_core.evaluation.track_simulation import REPORTED

    rows = []
    for name, summary in report.methods.items():
        wrong = [f"{summary.wrong[clicks]:.1%}" if clicks in summary.wrong else "" for clicks in REPORTED]
        needed = f"{summary.needed:g}" if summary.needed else f"over {report.conditions.most_clicks}"
        rows.append([name, *wrong, needed])
    say(f"Mean wrong frames, and median clicks for 95% right, over {counted(len(report.tracks), 'track')}:")
    print_table(["method", *(f"{clicks} clicks" for clicks in REPORTED), "clicks needed"], rows)
    for name, summary in report.methods.items():
        if stop := summary.stopping:
            say(
                f"{name} said stop on {counted(stop.stopped, 'track')}, "
                f"at a median of {stop.median_clicks:g} clicks: "
                f"{stop.right} had 95% right frames, and {stop.timely} took at most twice the clicks needed."
            )


def draw(report: "TrackReport", file: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    figure = Figure(figsize=(10, 4), layout="constrained")
    wrong, finished = figure.subplots(1, 2)
    clicks = range(1, report.conditions.most_clicks + 1)
    for name, summary in report.methods.items():
        curve = {count: share for count, share in summary.wrong.items() if count <= 9}
        wrong.plot(list(curve), list(curve.values()), "o-", color=_COLOURS[name], label=name)
        needed = [track.runs[name].needed or clicks.stop for track in report.tracks]
        shares = [sum(least <= count for least in needed) / len(needed) for count in clicks]
        finished.step(clicks, shares, where="post", color=_COLOURS[name])
    wrong.set(title="Wrong frames, mean over tracks", ylim=(0, None))
    finished.set(title="Tracks that have reached 95% right frames", ylim=(0, 1.02))
    for axes in (wrong, finished):
        axes.set_xlabel("clicks of a simulated annotator")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right center", frameon=False)
    figure.savefig(file, dpi=120)


COMMANDS = {"Measure": {"simulate-tracks": simulate_tracks}}
