"""Measures the default against random picks, the peer and the thesis, for docs/accuracy.md.

    ./run python -m benchmarks.accuracy SETS WORK [--peer-python PYTHON]

SETS holds the labelled sets. PYTHON has PyTorch, transformers and PyAV; without it the peer is left out.
Indexes, re-timed videos and each finished study are kept in WORK; delete one to make it again.
"""

import argparse
import contextlib
import csv
import json
import subprocess
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path

import av
import numpy as np

from al_core.evaluation.detection_metrics import overlap
from al_core.evaluation.learning_curves import Study
from al_core.evaluation.methods import METHODS
from al_core.evaluation.simulation import Scenario, Trial
from benchmarks import accuracy_report
from nextclip.client.progress_bars import progress_bars
from nextclip.media.generated import write_video
from nextclip.runtime.workspace import Workspace
from nextclip.simulation import actions
from nextclip.values.settings import load_settings

AUTO, RANDOM = METHODS["auto"], METHODS["random"]
DEFAULTS = {"auto": AUTO, "random": RANDOM}
RIVALS = {
    "auto": replace(AUTO, checkpoints=(5, 10, 20, 30)),
    "random": replace(RANDOM, checkpoints=(10, 30, 80)),
}
THESIS = {name: METHODS[name] for name in actions.THESIS_METHODS}
BY_MINUTES = Scenario((2, 4), first=0, in_minutes=True)
STUDIES = {  # set, methods, scenario, seeds
    "ucsd_ped1": ("ucsd_ped1", DEFAULTS, replace(BY_MINUTES, boxes=False), 10),
    "jhmdb_wall": ("jhmdb_wall", DEFAULTS, replace(BY_MINUTES, checkpoints=(2,), together=True), 5),
    "ucf24": ("ucf24", DEFAULTS, Scenario((40,)), 10),
    "biisc": ("biisc", RIVALS, Scenario(), 5),
    "jhmdb": ("jhmdb", RIVALS, Scenario(), 3),
    "ut_interaction": ("ut_interaction", DEFAULTS, Scenario((10, 40)), 5),
    "ucf24-thinned": ("ucf24", DEFAULTS, Scenario((10,), positive_share=0.08), 5),
    "ur_fall": ("ur_fall", DEFAULTS, Scenario((40,)), 3),
    "noise": ("jhmdb", DEFAULTS, Scenario((10,), noise=0.05), 5),
    "batches": ("jhmdb", {"auto": AUTO, "batches of 8": replace(AUTO, batch=8)}, Scenario((8, 16)), 5),
    "thesis": ("ut_interaction", THESIS, Scenario((0, 5, 10, 15), first=4, stitch=2), 5),
}
WITH_PEER = {"jhmdb": 80, "biisc": 80, "ut_interaction": 40}
SLOWER = (1 / 3, 0.5, 2, 3)


def load(arguments, name, words=False, folder=None):
    """The set's videos by name, its labels, and what each label's name means to the model."""
    settings = load_settings(project=arguments.work / "index" / name, workers=arguments.workers)
    with contextlib.closing(Workspace(settings)) as workspace, progress_bars("Preparing") as show:
        videos = actions.load_set(workspace, folder or arguments.sets / name, show, words)
        labels = sorted({label for video in videos.values() for label in video.actions})
        return videos, labels, actions.meanings_of(workspace, [*labels, "class 7"])


def with_peer(arguments, name, videos):
    from benchmarks.peer import with_peer_stream

    if not (path := arguments.work / f"peer-{name}.npz").exists():
        script, files = Path(__file__).with_name("peer_embedding.py"), (arguments.sets / name / "videos")
        subprocess.run([arguments.peer_python, script, path, *files.iterdir()], check=True)
    vectors = np.load(path)
    return {file: with_peer_stream(video, vectors[file]) for file, video in videos.items()}


def curves(arguments, name):
    source, methods, scenario, seeds = STUDIES[name]
    videos, labels, meanings = load(arguments, source, actions.need_words(methods))
    if arguments.peer_python and name in WITH_PEER:
        from benchmarks.peer import PEER  # it needs scikit-activeml

        videos = with_peer(arguments, source, videos)
        methods = methods | {"peer": replace(PEER, checkpoints=(WITH_PEER[name],))}
    study = Study(list(videos.values()), labels, methods, scenario, seeds, meanings, name == "thesis")
    with progress_bars("Preparing") as show:
        return actions.run_study(study, arguments.workers, show)


def cold_start(arguments, _):
    """Clips watched up to the third positive: with the label's name, and with a meaningless one."""
    runs = []
    for source in ("jhmdb", "biisc"):
        videos, labels, meanings = load(arguments, source)
        for label in labels:
            for seed in range(3):
                trial = Trial(list(videos.values()), [label], seed, Scenario(first=0, positive_share=0.05))
                shows = [bool(trial.true_actions(clip)) for clip in range(len(trial.pool.clips))]
                wanted = min(sum(shows), 3)
                run = {"set": source, "random": wanted * (len(shows) + 1) / (sum(shows) + 1)}
                for kind, name in {"named": label, "meaningless": "class 7"}.items():
                    trial.meanings = {label: meanings[name]}
                    hits = (count for count, clip in enumerate(trial.picks(AUTO), 1) if shows[clip])
                    run[kind] = max(islice(hits, wanted))
                runs.append(run)
    return runs


def retimed_falls(arguments, times):
    """A set of the falls, each lasting this many times as long, by dropping or repeating frames."""
    source, folder = arguments.sets / "ur_fall", arguments.work / f"falls-{times:.2f}"
    if not (folder / "truth.csv").exists():
        (folder / "videos").mkdir(parents=True, exist_ok=True)
        lines = ["video,label,start_frame,end_frame"]
        for row in csv.DictReader((source / "truth.csv").read_text().splitlines()):
            with av.open(source / "videos" / row["video"]) as file:
                frames = [frame.to_ndarray(format="rgb24") for frame in file.decode(video=0)]
            places = (np.arange(round(len(frames) * times)) / times).astype(int).clip(max=len(frames) - 1)
            write_video(folder / "videos" / row["video"], (frames[place] for place in places))
            span = (min(round(int(row[end]) * times), len(places)) for end in ("start_frame", "end_frame"))
            lines.append(",".join([row["video"], "fall", *map(str, span)]))
        (folder / "truth.csv").write_text("\n".join(lines))
    return load(arguments, folder.name, folder=folder)[0]


def retimed(arguments, _):
    """Whether each unseen fall, re-timed, is the one detection above 0.5, at IoU 0.5. Labels are at 1x."""
    videos, runs = load(arguments, "ur_fall")[0], []
    sets = {1: videos} | {times: retimed_falls(arguments, times) for times in SLOWER}
    for seed in range(5):
        trial = Trial(list(videos.values()), ["fall"], seed, Scenario())
        detector = trial.states([*trial.first, *islice(trial.picks(AUTO), 20)])[0].detector(trial.pool)
        for name in (name for name, video in videos.items() if video in trial.test and video.actions):
            for times, retimed_videos in sets.items():
                video = retimed_videos[name]
                found = detector.detect(video.features, least=0.5)
                once = len(found) == 1 and overlap(found[0].volume, video.actions["fall"][0]) >= 0.5
                runs.append({"times": times, "once": once})
    return runs


OTHERS = {"retimed": retimed, "cold-start": cold_start}


def parser_of(description):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--workers", type=int, default=2)
    return parser


def main():
    parser = parser_of(__doc__)
    parser.add_argument("--peer-python")
    parser.add_argument("--only", nargs="*", default=[*STUDIES, *OTHERS])
    arguments = parser.parse_args()
    for name in arguments.only:
        if not (path := arguments.work / f"{name}.json").exists():
            path.write_text(json.dumps(OTHERS.get(name, curves)(arguments, name), default=asdict))
    accuracy_report.report(arguments.work)


if __name__ == "__main__":
    main()
