"""Draws learning curves."""

import math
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
        own = [point for point in points if point.method == method and metric in point.metrics]
        curve, colour = (
            [point for point in own if point.checkpoint is not None],
            _COLOURS[index % len(_COLOURS)],
        )
        across = [point.minutes if minutes else point.clips for point in curve]
        values = [point.metrics[metric] for point in curve]
        axes.plot(across, [value.mean for value in values], "o-", color=colour, label=method, markersize=3)
        most = math.inf if metric == "count_ratio" else 1
        low, high = ([min(max(v.mean + side * (v.margin or 0), 0), most) for v in values] for side in (-1, 1))
        axes.fill_between(across, low, high, color=colour, alpha=0.13, linewidth=0)
        for whole in own[len(curve) :]:
            level = whole.metrics[metric].mean
            axes.axhline(level, color=colour, linestyle=":", linewidth=1, zorder=1 / (index + 1))
    axes.set_xlabel("minutes watched" if minutes else "clips labelled")
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)


def measured(points: Sequence["CurvePoint"]) -> dict[str, str]:
    """The measures that the set could give, with their headings."""
    from al_core.evaluation.measures import MEASURES

    return {name: heading for name, heading in MEASURES.items() if any(name in p.metrics for p in points)}


def draw_curves(points: Sequence["CurvePoint"], title: str, path: Path, minutes: bool) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(14, 7), layout="constrained")
    for place, (metric, heading) in enumerate(measured(points).items(), 1):
        axes = figure.add_subplot(2, 4, place)
        draw_metric(axes, points, metric, minutes)
        axes.set_ylabel(heading)
    lines = figure.axes[0].get_legend_handles_labels()
    figure.legend(*lines, loc="outside lower center", ncols=8, frameon=False)
    figure.suptitle(f"{title}. Bands: 95% confidence. Dotted: the whole pool labelled.", parse_math=False)
    figure.savefig(path, dpi=100)
