"""Rounds of labelling as the pool and the labels grow: `./run python -m benchmarks.rounds [PART...]`.

The pools are 48 of BIISC's clips, enlarged by perturbing stored features. Figures are processor time.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.pools import CACHE, DATA, ROOT
from benchmarks.releases import first_release, probe
from benchmarks.timing import heading, row, shown

BIISC = DATA / "actions" / "biisc"
VIDEOS = sorted((BIISC / "videos").iterdir())


def project(tree: Path, folder: Path, clips: int, labels: int, labelled: int = 50, actions: int = 1) -> Path:
    source = CACHE / "some-of-biisc" / "some"
    if not source.exists():
        (source / "videos").mkdir(parents=True)
        shutil.copy(BIISC / "truth.csv", source)
        for path in VIDEOS[::12]:
            (source / "videos" / path.name).symlink_to(path)
    probe(tree, "build", source, clips, folder)
    probe(tree, "teach", folder, labels, labelled, actions)
    return folder


def compare(what: str, ours: dict, baseline: dict, **target: float) -> None:
    ratio = ours["cpu"] / baseline["cpu"]
    figures = f"{shown(ours['cpu'])}, against {shown(baseline['cpu'])}"
    row(what, figures, 1 / ratio if "least" in target else ratio, **target)


def pool(scratch: Path) -> None:
    figures = []
    for tree in (first_release(), ROOT):
        folder = project(tree, scratch / tree.name, 10_000, labels=2)
        probe(tree, "grow", folder, VIDEOS[1])
        figures.append(probe(tree, "rounds", folder, 2, *([VIDEOS[2], VIDEOS[3]] if tree == ROOT else [])))
    old, new = figures
    compare("a new process's first select after an add, 10,000 clips", new["first"], old["first"], least=5)
    compare("a round, 10,000 clips, against the first release", new["warm"], old["warm"], most=2)
    compare("select after adding one video, against a round", new["after add"], new["warm"], most=2)
    print(f"adding that video: {shown(new['add']['cpu'])}")


def labels(scratch: Path) -> None:
    few, many = (probe(ROOT, "rounds", project(ROOT, scratch / str(n), 1000, n), n)["warm"] for n in (2, 20))
    compare("a round with 20 labels, against 2", many, few, most=3)


def actions(scratch: Path) -> None:
    folders = (project(ROOT, scratch / str(clips), 10_000, 1, clips, actions=10) for clips in (333, 3333))
    few, many = (probe(ROOT, "rounds", folder, 1)["warm"] for folder in folders)
    compare("a round with 10,000 actions, against 1,000", many, few, most=10)


if __name__ == "__main__":
    heading("BIISC, enlarged by perturbing stored features, with generated labels.")
    CACHE.mkdir(parents=True, exist_ok=True)
    parts = {part.__name__: part for part in (labels, pool, actions)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            parts[name](Path(folder))
