"""Measures the default against the peer, random picks and the thesis, for docs/accuracy.md.

    ./run python -m benchmarks.accuracy SETS WORK --peer-python PYTHON

SETS holds jhmdb, biisc, ut_interaction, ucf24 and ur_fall. PYTHON has PyTorch, transformers and PyAV.
Indexes, the peer's embeddings and each finished study are kept in WORK; delete one to make it again.
"""

import argparse
import contextlib
import json
import subprocess
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path

import numpy as np

from al_core.evaluation.learning_curves import Study
from al_core.evaluation.methods import METHODS
from al_core.evaluation.simulation import Scenario, Trial
from benchmarks import accuracy_report
from benchmarks.peer import PEER, with_peer_stream
from nextclip.client.progress_bars import progress_bars
from nextclip.runtime.workspace import Workspace
from nextclip.simulation import actions
from nextclip.values.settings import load_settings

SEEDS = 5
CHECKPOINTS = (0, 10, 20, 40, 80)
DEFAULTS = {"auto": METHODS["auto"], "random": METHODS["random"]}
RIVALS = {  # 36 clips and the first 4 are a tenth of jhmdb's pool
    "auto": replace(METHODS["auto"], checkpoints=(0, 4, 8, 10, 16, 24, 36, 40)),
    "random": METHODS["random"],
    "peer": PEER,
    "auto, batches of 8": replace(METHODS["auto"], batch=8, checkpoints=(8, 16, 24, 40)),
}
THESIS = {name: METHODS[name] for name in [*actions.THESIS_METHODS, "auto"]}
STUDIES = {  # set, methods, scenario, seeds
    "jhmdb": ("jhmdb", RIVALS, Scenario(CHECKPOINTS), SEEDS),
    "ut_interaction": ("ut_interaction", RIVALS, Scenario(CHECKPOINTS[:-1]), SEEDS),
    "ucf24-thinned": ("ucf24", RIVALS, Scenario(CHECKPOINTS, positive_share=0.08), 2 * SEEDS),
    "biisc": ("biisc", RIVALS, Scenario(CHECKPOINTS), SEEDS),
    "ucf24": ("ucf24", {**DEFAULTS, "peer": PEER}, Scenario((10, 40)), 2 * SEEDS),
    "ur_fall": ("ur_fall", DEFAULTS, Scenario((10, 40)), 2 * SEEDS),
    "noise": ("jhmdb", DEFAULTS, Scenario((10, 40), noise=0.05), SEEDS),
    "thesis": ("ut_interaction", THESIS, Scenario((0, 5, 10, 15), first=4, stitch=2), SEEDS),
}


def load(arguments, name, peer=False):
    folder = arguments.sets / name
    settings = load_settings(project=arguments.work / "index" / name, workers=arguments.workers)
    with contextlib.closing(Workspace(settings)) as workspace, progress_bars("Preparing") as show:
        videos = actions.load_set(workspace, folder, show)
        labels = sorted({label for video in videos.values() for label in video.actions})
        if peer:
            path = arguments.work / f"peer-{name}.npz"
            if not path.exists():
                script = Path(__file__).with_name("peer_embedding.py")
                subprocess.run(
                    [arguments.peer_python, script, path, *(folder / "videos").iterdir()], check=True
                )
            vectors = np.load(path)
            videos = {file: with_peer_stream(video, vectors[file]) for file, video in videos.items()}
        return list(videos.values()), labels, workspace


def curves(arguments, name):
    source, methods, scenario, seeds = STUDIES[name]
    videos, labels, _ = load(arguments, source, "peer" in methods)
    with progress_bars("Preparing") as show:
        return actions.run_study(Study(videos, labels, methods, scenario, seeds), arguments.workers, show)


def cold_start(arguments, _):
    """Clips watched up to the third positive: with the label's name, a meaningless one, and no name."""
    runs = []
    for source in ("jhmdb", "biisc", "ut_interaction", "ucf24"):
        videos, labels, workspace = load(arguments, source)
        with contextlib.closing(Workspace(workspace.settings)) as reopened:
            meanings = actions.meanings_of(reopened, [*labels, "class 7"])
        for label in labels:
            for seed in range(SEEDS):
                trial = Trial(videos, label, seed, Scenario(first=0, positive_share=0.05))
                clips = len(trial.pool.clips)
                positives = sum(bool(trial.true_actions(clip)) for clip in range(clips))
                wanted = min(positives, 3)
                run = {"set": source, "label": label, "random": wanted * (clips + 1) / (positives + 1)}
                for kind, trial.meaning in {
                    "named": meanings[label],
                    "meaningless": meanings["class 7"],
                    "unnamed": None,
                }.items():
                    hits = (count for count, (_, hit) in enumerate(trial.picks(METHODS["auto"]), 1) if hit)
                    run[kind] = max(islice(hits, wanted))
                runs.append(run)
    return runs


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--peer-python", default="python")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--only", nargs="*", default=[*STUDIES, "cold-start"])
    arguments = parser.parse_args()
    for name in arguments.only:
        if not (path := arguments.work / f"{name}.json").exists():
            path.write_text(
                json.dumps((curves if name in STUDIES else cold_start)(arguments, name), default=asdict)
            )
    accuracy_report.report(arguments.work)


if __name__ == "__main__":
    main()
