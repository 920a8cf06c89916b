"""Draws learning curves."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from al_core.evaluation.learning_curves import CurvePoint

_COLOURS = ("#0050a0", "#8c8c8c", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000")


def draw_metric(axes: "Axes", points: Sequence["CurvePoint"], metric: str, minutes: bool = False) -> None:
    """A line with its confidence band for each method, and a dotted one for labelling the whole pool."""
    for index, method in enumerate(dict.fromkeys(point.method for point in points)):
        *curve, whole = (point for point in points if point.method == method)
        colour = _COLOURS[index % len(_COLOURS)]
        across = [point.minutes if minutes else point.clips or 0 for point in curve]
        values = [point.metrics[metric] for point in curve]
        axes.plot(across, [value.mean for value in values], "o-", color=colour, label=method, markersize=3)
        low, high = ([min(max(v.mean + side * (v.margin or 0), 0), 1) for v in values] for side in (-1, 1))
        axes.fill_between(across, low, high, color=colour, alpha=0.13, linewidth=0)
        axes.axhline(
            whole.metrics[metric].mean, color=colour, linestyle=":", linewidth=1, zorder=1 / (index + 1)
        )
    axes.set_xlabel("minutes watched" if minutes else "clips labelled")
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)


def draw_curves(points: Sequence["CurvePoint"], title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    from al_core.evaluation.learning_curves import METRICS

    figure = Figure(figsize=(14, 7), layout="constrained")
    grid = figure.subplots(2, len(METRICS), sharey="col")
    for minutes, row in enumerate(grid):
        for axes, (metric, heading) in zip(row, METRICS.items(), strict=True):
            draw_metric(axes, points, metric, bool(minutes))
            axes.set_ylabel(heading)
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=8, frameon=False)
    figure.suptitle(f"{title}. Bands: 95% confidence. Dotted: the whole pool labelled.", parse_math=False)
    figure.savefig(path, dpi=100)
