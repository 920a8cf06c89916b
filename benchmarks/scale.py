"""Rankings on 10,000 and 100,000 clips: `./run python -m benchmarks.scale [PART...]`.

The pools are enlarged by perturbing stored features.
"""

import contextlib
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import psutil

import nextclip
from al_core.selection.fan_out import FanOut, look_ahead
from al_core.selection.lookahead import HoughLookahead
from al_core.selection.pool import Pool
from al_core.selection.round import LabelState, Round
from al_core.selection.strategies import load_strategy
from benchmarks.pools import LABEL, Source
from benchmarks.timing import heading, medians, peak_gib, row, seconds, shown
from nextclip.scoring.threads import ThreadWorkers

WORKERS = ThreadWorkers(2)
ROUNDS, RIVALS = 20, 500


def pool_of(source: Source, count: int) -> Pool:
    return Pool([source.perturbed(int(n)) for n in np.random.default_rng(0).permutation(count)], WORKERS)


def round_of(source: Source, pool: Pool, each: int = 8, seed: int = 0) -> Round:
    examples = [video.example() for video in source.labelled(each, seed)]
    state = LabelState(LABEL, examples, np.ones(len(pool.clips), bool))
    return Round(pool, [state], ~state.unlabelled, 200, np.random.default_rng(seed))


def racing(source: Source) -> None:
    round_ = round_of(source, pool_of(source, 10_000))
    (label,) = round_.labels
    (raced,) = medians(lambda: load_strategy("lookahead")(round_), runs=3)
    exact = seconds(lambda: look_ahead(HoughLookahead(), round_.pool, label.examples, label.unlabelled))
    row("lookahead, 10,000 clips", f"{shown(raced)}, exact {shown(exact)}", exact / raced, least=50)


def picks(source: Source) -> None:
    """A pick's exact rank is estimated against 500 random rivals, each valued on the whole pool."""
    pool, method, beaten_by = pool_of(source, 10_000), HoughLookahead(), []
    for seed in range(ROUNDS):
        round_ = round_of(source, pool, each=2 + seed, seed=seed)
        (label,) = round_.labels
        pick = load_strategy("lookahead")(round_)[0].clip
        rivals = np.isin(np.arange(10_000), [pick, *round_.rng.choice(10_000, RIVALS, replace=False)])
        fan_out = FanOut(method, pool, label.examples)
        hypotheses = fan_out.hypotheses(rivals)
        values = fan_out.summed_values(hypotheses, label.unlabelled)
        beaten_by.append(len(set(hypotheses.clips[values > values[hypotheses.clips == pick].max()])))
    good = sum(count < RIVALS / 100 for count in beaten_by)
    row("raced picks in the exact top 1%", f"beaten by {beaten_by} of {RIVALS} rivals", good, least=19)


def fresh_ranking(source: Source) -> None:
    small = round_of(source, pool_of(source, 1000))
    with (
        tempfile.TemporaryDirectory() as scratch,
        nextclip.open(shutil.copytree(source.project(10_000), Path(scratch, "project"))) as project,
    ):
        source.teach(project)
        tasks = []
        first = seconds(lambda: tasks.extend(project.select(LABEL)))
        print(f"the first ranking of 10,000 clips, read from disk: {shown(first)}")

        def annotate_and_select() -> None:
            project.annotate(tasks[-1], source.truth(tasks[-1].video))
            tasks.extend(project.select(LABEL))

        ours, exact = medians(annotate_and_select, lambda: load_strategy("lookahead")(small))
    row(
        "auto, Annotate to a fresh ranking of 10,000",
        f"{shown(ours)}, exact lookahead on 1,000 {shown(exact)}",
        ours / exact,
        most=1,
    )


def growth(source: Source) -> None:
    """The strategies alone, with the pool in memory."""
    times = {}
    for count in (1000, 10_000, 100_000):
        round_ = round_of(source, pool_of(source, count))
        for name in ("auto", "lookahead"):
            (times[name, count],) = medians(
                lambda r=round_, n=name: load_strategy(n)(r), runs=3 if count < 100_000 else 1
            )
            print(
                f"{name}, {count:,}: {shown(times[name, count])}, peak {peak_gib(psutil.Process()):.2f} GiB",
                flush=True,
            )
    for name in ("auto", "lookahead"):
        row(
            f"{name}, 100,000 clips",
            "times that of 10,000",
            times[name, 100_000] / times[name, 10_000],
            most=12,
        )
    row("memory, 100,000 clips, both strategies", "GiB", peak_gib(psutil.Process()), most=8)


def main() -> None:
    heading("UCF101-24, enlarged by perturbing stored features.")
    source, parts = Source(), {part.__name__: part for part in (racing, picks, fresh_ranking, growth)}
    with contextlib.closing(WORKERS):
        for name in sys.argv[1:] or parts:
            parts[name](source)


if __name__ == "__main__":
    main()
