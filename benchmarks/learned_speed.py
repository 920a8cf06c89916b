"""Times the default on two cores, each figure beside its baseline: a fresh ranking, and indexing.

    ./run python -m benchmarks.learned_speed SETS WORK --peer-python PYTHON

SETS holds jhmdb, ucf24 and ut_interaction. PYTHON has PyTorch, transformers and PyAV. WORK keeps the
index of those sets and some enlarged videos between runs.
"""

import argparse
import csv
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import nextclip
from benchmarks import timing
from benchmarks.pools import true_actions
from benchmarks.selection_loop import expected_error_reduction
from nextclip.client.local import LocalBackend
from nextclip.runtime.workspace import Workspace
from nextclip.values.settings import load_settings
from tests.support.long_videos import joined

CORES, LABEL, ROUNDS = 2, "Basketball", 40


def rows(path):
    with path.open() as file:
        return list(csv.DictReader(file))


def ranking(sets, work, scratch):
    with nextclip.open(work / "speed-index") as project:
        project.add([sets / name / "videos" for name in ("jhmdb", "ucf24", "ut_interaction")])
    truth = true_actions(sets / "ucf24", LABEL)
    folder = shutil.copytree(work / "speed-index", scratch / "ranked")
    workspace = Workspace(load_settings(project=folder, workers=CORES))
    with nextclip.Project(LocalBackend(workspace)) as project:
        for name in list(truth)[:20:10]:
            project.annotate_video(name, LABEL, truth[name])
        seconds, tasks = [], project.select(LABEL)
        for _ in range(ROUNDS):
            task, started = tasks[0], time.perf_counter()
            shown = [
                a
                for a in truth[task.video]
                if a.start_frame < task.end_frame and task.start_frame < a.end_frame
            ]
            project.annotate(task, shown)
            tasks = project.select(LABEL)
            seconds.append(time.perf_counter() - started)
        with workspace.database.read() as db:
            catalogue = workspace.catalogues.current(db)
            clips, examples = catalogue.pool.clips, catalogue.examples(db, LABEL)

    baseline = expected_error_reduction(clips[ROUNDS:], examples)
    median = statistics.median(seconds)
    print(
        f"Annotate to a fresh ranking, {len(clips):,} clips: median {median:.2f} s, "
        f"slowest {max(seconds):.2f} s; one MonteCarloEER pick {baseline:.1f} s, "
        f"{baseline / median:.0f}x as long"
    )


def indexing(title, files, peer_python, scratch):
    with nextclip.open(scratch / title, workers=CORES) as project:
        ours = timing.seconds(lambda: project.add(files, progress=False))
        length = project.status().seconds
    command = [peer_python, Path(__file__).with_name("peer_embedding.py"), scratch / "peer.npz", *files]
    peer = float(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
    print(
        f"Indexing {title}, {length:.0f} s of video: {length / ours:.1f}x real time; "
        f"the peer's embedding alone {length / peer:.1f}x, which takes {peer / ours:.1f}x as long"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--peer-python", default="python")
    arguments = parser.parse_args()
    sets, work = arguments.sets, arguments.work
    files = [
        sets / "ucf24" / "videos" / row["video"]
        for row in rows(sets / "ucf24" / "videos.csv")
        if float(row["fps"]) > 29
    ][::3]
    work.mkdir(parents=True, exist_ok=True)
    inputs = {
        "320x240": files,
        "320x240 in one file": [joined(files[:20], work / "long.mp4", 320, 240)],
        "1080p": [joined(files[at : at + 3], work / f"1080p-{at}.mp4", 1920, 1080) for at in (0, 3)],
    }
    with tempfile.TemporaryDirectory() as scratch:
        ranking(sets, work, Path(scratch))
        with nextclip.open(Path(scratch, "warm"), workers=CORES) as project:
            project.add(files[:2])  # neither side's time includes loading its model
        for title, videos in inputs.items():
            indexing(title, videos, arguments.peer_python, Path(scratch))


if __name__ == "__main__":
    main()
