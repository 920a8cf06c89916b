"""Turns the studies that `accuracy.py` has finished into Markdown tables and plots."""

import json
from itertools import pairwise
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import gmean

from al_core.evaluation.learning_curves import summarise
from al_core.evaluation.simulation import Curve, Measurement
from benchmarks.timing import table
from nextclip.cli.curve_plot import draw_metric

POOLS = {"jhmdb": 80, "biisc": 80, "ut_interaction": 40, "ucf24-thinned": 80}  # the rivals' budget
BATCHED = "auto, batches of 8"


def parts(curves):
    """Defaults were tuned on every second label, in alphabetical order, starting with the first."""
    labels = sorted({curve.label for curve in curves})
    chosen = {"all": labels, "tuning": labels[::2], "held out": labels[1::2]}
    return {name: [curve for curve in curves if curve.label in some] for name, some in chosen.items()}


def means(curves, metric="clip_ap"):
    found = {}
    for point in summarise(curves):
        found.setdefault(point.method, {})[point.clips] = point.metrics[metric]
    return found


def clips_to_reach(curve, goal):
    """By straight lines between checkpoints; at least 1."""
    points = [(clips, value.mean) for clips, value in curve.items() if clips is not None]
    for (before, low), (after, high) in pairwise(points):
        if high >= goal:
            return max(before + (after - before) * max(goal - low, 0) / max(high - low, 1e-9), 1)
    return float("inf")


def rivals(studies):
    rows, savings = [], {}
    # Clip AP on ucf24 is 0.99 before any pick, so there the saving is taken on temporal AP.
    for pool, metric in [*((pool, "clip_ap") for pool in POOLS), ("ucf24-thinned", "temporal_ap_50")]:
        budget = POOLS[pool]
        for part, curves in parts(studies[pool]).items():
            ap = means(curves, metric)
            auto, goal = ap["auto"], ap["random"][budget]
            saving = budget / clips_to_reach(auto, goal.mean)
            savings.setdefault(part, {})[pool] = saving
            shown = f"{saving:.1f}x" if saving else "not reached"
            rows.append([pool, metric, part, auto[10], ap["peer"][budget], goal, shown, auto[36], auto[None]])
    headings = ["auto at 10", "peer at 80", "random at 80", "saving", "auto at 36", "whole pool"]
    table("Against the rivals (40 instead of 80 on UT)", ["pool", "measure", "labels", *headings], rows)
    print(
        "\nGeometric mean saving:", {part: f"{gmean(list(s.values())):.1f}x" for part, s in savings.items()}
    )


def batches(studies):
    rows, counts = [], (8, 16, 24, 40)
    for pool in POOLS:
        ap = means(studies[pool])
        start = ap["auto"][0].mean
        kept = [(ap[BATCHED][clips].mean - start) / (ap["auto"][clips].mean - start) for clips in counts]
        rows.append([pool, *(f"{share:.0%}" for share in kept)])
    table("Gain in clip AP that batches of 8 keep", ["pool", *counts], rows)


def by_label(title, curves, metric):
    rows = [
        [label, method, *values.values()]
        for label in sorted({curve.label for curve in curves})
        for method, values in means([curve for curve in curves if curve.label == label], metric).items()
    ]
    table(
        title,
        ["label", "method", *(m.clips if m.clips is not None else "all" for m in curves[0].measurements)],
        rows,
    )


def advice(studies):
    rows = []
    for pool in POOLS:
        runs = [curve.measurements for curve in studies[pool] if curve.method == "auto"]
        errors = []
        for clips in (10, 40):
            seen = [m for run in runs for m in run if m.clips == clips and m.estimated_ap is not None]
            misses = np.array([m.estimated_ap - m.clip_ap for m in seen])
            errors.append(f"{misses.mean():+.2f} / {np.abs(misses).mean():.2f}")
        stops = [(m, run) for run in runs for m in [m for m in run[:-1] if m.advises_stopping][:1]]
        at = (
            [
                f"{np.median([m.clips for m, _ in stops]):.0f}",
                np.mean([m.clip_ap for m, _ in stops]),
                np.mean([run[-1].clip_ap for _, run in stops]),
            ]
            if stops
            else [""] * 3
        )
        rows.append([pool, *errors, f"{len(stops) / len(runs):.0%}", *at])
    headings = [
        "error at 10 (mean / absolute)",
        "at 40",
        "runs told to stop",
        "median clips",
        "AP then",
        "AP of the whole pool",
    ]
    table("Estimates and advice", ["pool", *headings], rows)


def thesis(curves):
    labels = sorted({curve.label for curve in curves})
    each = [means([c for c in curves if c.label == label], "overlap") for label in labels] + [
        means(curves, "overlap")
    ]
    stages = [("lookahead", 0), ("lookahead", None), *((method, 15) for method in each[0]), ("auto", None)]
    rows = [
        [
            method,
            "all" if clips is None else clips,
            *(m[method][clips].mean for m in each[:-1]),
            each[-1][method][clips],
        ]
        for method, clips in stages
    ]
    table("Thesis overlap on stitched UT-Interaction", ["method", "clips", *labels, "mean"], rows)
    print(
        "\nPositives among 15 picks:",
        {p.method: round(p.positives, 1) for p in summarise(curves) if p.clips == 15},
    )


def cold_start(runs):
    kinds, rows = ["named", "meaningless", "unnamed"], []
    for source in dict.fromkeys(run["set"] for run in runs):
        mean = {
            kind: np.mean([run[kind] for run in runs if run["set"] == source]) for kind in ["random", *kinds]
        }
        rows.append(
            [
                source,
                f"{mean['random']:.1f}",
                *(f"{mean[k]:.1f} ({mean[k] / mean['random']:.2f})" for k in kinds),
            ]
        )
    table("Clips up to the third positive", ["pool", "random", *kinds], rows)


def plot(panels, path):
    figure = Figure(figsize=(3.4 * len(panels), 3.9), layout="constrained")
    for axes, (title, curves, metric, heading) in zip(figure.subplots(1, len(panels)), panels, strict=True):
        draw_metric(axes, summarise([curve for curve in curves if curve.method != BATCHED]), metric)
        axes.set(title=title, ylabel=heading)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(path, dpi=90)


def report(work: Path):
    results = {path.stem: json.loads(path.read_text()) for path in work.glob("*.json")}
    if "cold-start" in results:
        cold_start(results.pop("cold-start"))
    studies = {
        name: [
            Curve(**{**run, "measurements": [Measurement(**m) for m in run["measurements"]]}) for run in runs
        ]
        for name, runs in results.items()
    }
    if POOLS.keys() <= studies.keys():
        rivals(studies)
        batches(studies)
        advice(studies)
        plot([(pool, studies[pool], "clip_ap", "clip AP") for pool in POOLS], work / "learning-curves.png")
    for name in ("ucf24", "ur_fall"):
        if name in studies:
            by_label(f"Temporal AP at IoU 0.5, {name}", studies[name], "temporal_ap_50")
    if "noise" in studies:
        rows = [[method, *values.values()] for method, values in means(studies["noise"]).items()]
        table("Clip AP on jhmdb with 5% wrong answers", ["method", 10, 40, "all"], rows)
    if "thesis" in studies:
        thesis(studies["thesis"])
        panels = [
            ("stitched UT-Interaction", studies["thesis"], m, m.replace("_ap", " AP"))
            for m in ("overlap", "clip_ap")
        ]
        plot(panels, work / "thesis-comparison.png")
