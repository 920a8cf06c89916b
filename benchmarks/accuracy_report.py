"""Turns the studies that `accuracy.py` has finished into Markdown tables and plots."""

import json
from itertools import pairwise
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from al_core.evaluation.learning_curves import summarise
from al_core.evaluation.simulation import Curve, Measurement
from benchmarks.timing import table
from nextclip.cli.curve_plot import draw_metric, measured


def parts(curves):
    """Defaults were tuned on every second label, in alphabetical order, starting with the first."""
    labels = sorted({curve.label for curve in curves})
    chosen = (
        {"all": labels, "tuning": labels[::2], "held out": labels[1::2]} if labels[1:] else {"all": labels}
    )
    return {name: [curve for curve in curves if curve.label in some] for name, some in chosen.items()}


def saving(points):
    """How many times fewer labels `auto` needs for random's last clip AP, by lines between checkpoints."""
    goal = [point for point in points if point.method == "random"][-1]
    curve = [(point.clips, point.metrics["clip_ap"].mean) for point in points if point.method == "auto"]
    wanted = goal.metrics["clip_ap"].mean
    for (before, low), (after, high) in pairwise(curve):
        if high >= wanted:
            needed = before + (after - before) * max(wanted - low, 0) / max(high - low, 1e-9)
            return f"{goal.clips / needed:.1f}x"
    return "not reached"


def study(name, curves):
    headings, rows = measured(summarise(curves)), []
    for part, some in parts(curves).items():
        points = summarise(some)
        rows += [
            [part, point.method, point.checkpoint, *(point.metrics.get(metric, "") for metric in headings)]
            for point in points
        ]
        if name in ("jhmdb", "biisc"):
            print(f"\nSaving on {name}, {part} labels: {saving(points)}")
    table(name, ["labels", "method", "checkpoint", *headings.values()], rows)


def means_by(title, runs, key):
    kinds = [kind for kind in runs[0] if kind != key]
    rows = [
        [value, *(float(np.mean([run[kind] for run in runs if run[key] == value])) for kind in kinds)]
        for value in dict.fromkeys(run[key] for run in runs)
    ]
    table(title, [key, *kinds], rows)


def plot_thesis(curves, path):
    figure = Figure(figsize=(6.8, 3.9), layout="constrained")
    for axes, metric in zip(figure.subplots(1, 2), ("overlap", "clip_ap"), strict=True):
        draw_metric(axes, summarise(curves), metric)
        axes.set(title="stitched UT-Interaction", ylabel=metric.replace("_ap", " AP"))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(path, dpi=90)


def report(work: Path):
    for path in sorted(work.glob("*.json")):
        runs = json.loads(path.read_text())
        if path.stem == "cold-start":
            means_by("Clips up to the third positive", runs, "set")
        elif path.stem == "retimed":
            means_by("Re-timed falls that are found once", runs, "times")
        else:
            curves = [
                Curve(**{**run, "measurements": [Measurement(**m) for m in run["measurements"]]})
                for run in runs
            ]
            study(path.stem, curves)
            if path.stem == "thesis":
                plot_thesis(curves, work / "thesis-comparison.png")
