"""Every feature through every interface, at a usual size and at ten times it.

    ./run python -m benchmarks.features [pools] [videos] [unseen]

The pools are BIISC, enlarged by perturbing stored features, with generated labels. The long videos are six
of the tracking set, enlarged to 1080p and repeated. It prints the tables of docs/performance.md.
"""

import contextlib
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

import nextclip
from benchmarks.interfaces import Client, Commands, Page
from benchmarks.pools import CACHE, DATA, Source
from benchmarks.timing import heading, seconds, table
from tests.support.long_videos import joined, repeat
from tests.support.serving import serve_process

INTERFACES = ("Python", "gRPC", "page", "command, `--server`", "command, `--project`")
POOLS = {  # clips, annotations of each label, labels
    "usual": (1_000, 50, 2),
    "10,000 clips": (10_000, 50, 2),
    "500 annotations": (1_000, 500, 2),
    "20 labels": (1_000, 50, 20),
}
MINUTES = (6, 60)
BOX = [800, 400, 240, 320]


@contextlib.contextmanager
def reached(interface: str, folder: Path):
    """Each interface gets a process that has seen nothing of the project, Python's own aside."""
    scratch = folder.parent
    if interface == "Python":
        with nextclip.open(folder) as project:
            yield Client(project, scratch)
    elif "--project" in interface:
        yield Commands(["--project", folder], scratch)
    else:
        with (
            serve_process(scratch / "log", "serve", "--project", folder) as (_, address),
            nextclip.connect(address) as project,
        ):
            page = Page(re.search(r"http://\S+", (scratch / "log").read_text())[0])
            others = {"gRPC": Client(project, scratch), "page": page}
            yield others.get(interface) or Commands(["--server", address], scratch)


def write_labels(path: Path, videos: range, labels: list[str], seed: int) -> Path:
    shown = np.random.default_rng(seed).random((len(videos), len(labels))) < 0.3
    rows = [
        f"{video},{label},{'10,30' if shows else ','}\n"
        for video, row in zip(videos, shown, strict=True)
        for label, shows in zip(labels, row, strict=True)
    ]
    path.write_text("".join(["video,label,start_frame,end_frame\n", *rows]))
    return path


def time_pool(caller, scratch: Path, annotated: int, labels: list[str], runs: int) -> dict[str, list[float]]:
    times, tasks = defaultdict(list), []
    for run in range(runs):
        times["select"].append(seconds(lambda: tasks.append(caller.select(labels))))
        others = {
            "status": caller.status,
            "detect": lambda video=str(600 + run): caller.detect(video, labels[0]),
            "more like this": lambda video=str(run): caller.similar(video, labels),
            "list annotations": caller.annotations,
            "export": caller.export,
            "save the detector": caller.save_detector,
            "annotate": lambda: caller.annotate(tasks[-1], labels),
        }
        for feature, call in others.items():
            times[feature].append(seconds(call))
    for run in range(2 if caller.import_labels else 0):
        file = write_labels(scratch / "in.csv", range(annotated), labels, seed=1 + run)
        times["import"].append(seconds(lambda file=file: caller.import_labels(file)))
    return times


def pools() -> None:
    source, cells = Source(DATA / "actions" / "biisc"), defaultdict(dict)
    for size, (clips, annotated, count) in POOLS.items():
        built, labels = source.project(clips), [f"label{number}" for number in range(count)]
        for interface in INTERFACES:
            with tempfile.TemporaryDirectory() as name:
                scratch, folder = Path(name), Path(name, "project")
                shutil.copytree(built, folder, ignore=shutil.ignore_patterns("features"))
                (folder / "features").symlink_to(built / "features")
                with nextclip.open(folder) as project:
                    project.import_labels(write_labels(scratch / "in.csv", range(annotated), labels, seed=0))
                with reached(interface, folder) as caller:
                    times = time_pool(caller, scratch, annotated, labels, 2 if "command" in interface else 4)
            for feature, (first, *warm) in times.items():
                cells[feature][interface, size] = f"{first:.2f} / {np.median(warm):.2f}"
    print_cells(cells, list(POOLS))


def _short_video() -> Path:
    CACHE.mkdir(parents=True, exist_ok=True)
    parts = sorted((DATA / "tracks" / "videos").iterdir())[1::4]
    return joined(parts, CACHE / "1080p.mp4", 1920, 1080, most_frames=150)


def videos() -> None:
    short, cells = _short_video(), defaultdict(dict)
    for minutes in MINUTES:
        size = f"{minutes} minutes"
        with tempfile.TemporaryDirectory() as name:
            file = repeat(short, Path(name, "long.mp4"), minutes * 60 * 30)
            for interface in ("Python", "gRPC", INTERFACES[-1])[: 3 if minutes == MINUTES[0] else 1]:
                with reached(interface, Path(name, interface)) as caller:
                    cells["add / add again"][interface, size] = " / ".join(
                        f"{seconds(lambda file=file: caller.add(file)):.2f}" for _ in range(2)
                    )
            with nextclip.open(Path(name, "Python")) as project:
                project.annotate_video(file.name, "label", [nextclip.Action(20, 80)], watched=(0, 300))
            for interface in INTERFACES:
                with reached(interface, Path(name, "Python")) as caller:
                    for feature, pair in time_video(caller, file.name, minutes).items():
                        cells[feature][interface, size] = "{:.2f} / {:.2f}".format(*pair)
    print_cells(cells, [f"{minutes} minutes" for minutes in MINUTES])


def unseen() -> None:
    with tempfile.TemporaryDirectory() as name, nextclip.open(Path(name, "project")) as project:
        project.add(short := _short_video(), progress=False)
        project.annotate_video(short, "label", [nextclip.Action(20, 80)])
        file = repeat(short, Path(name, "long.mp4"), MINUTES[0] * 60 * 30)
        pair = [seconds(lambda: project.detect(file, "label")) for _ in range(2)]
    print_cells(
        {"detect, not added": {("Python", "6 minutes"): "{:.2f} / {:.2f}".format(*pair)}}, ["6 minutes"]
    )


def time_video(caller, video: str, minutes: int) -> dict[str, list[float]]:
    frames, tracks = 50 * minutes, []
    times = {
        "detect, once added": [seconds(lambda: caller.detect(video, "label")) for _ in range(2)],
        "track 300 or 3,000 frames: start / click": [
            seconds(lambda: tracks.append(caller.start_track(video, BOX, frames))),
            seconds(lambda: caller.click(tracks[0], frames // 2, BOX)),
        ],
    }
    if isinstance(caller, Page):
        times["play the last clip"] = [
            seconds(lambda: caller.play(video, minutes * 1800 - 1)) for _ in range(2)
        ]
    return times


def print_cells(cells: dict, sizes: list[str]) -> None:
    rows = [
        [feature, interface, *(found.get((interface, size), "") for size in sizes)]
        for feature, found in cells.items()
        for interface in INTERFACES
        if (interface, sizes[0]) in found
    ]
    table("Seconds for the first call / a warm one", ["feature", "interface", *sizes], rows)


if __name__ == "__main__":
    heading("Every feature through every interface.")
    parts = {"pools": pools, "videos": videos, "unseen": unseen}
    for part in sys.argv[1:] or parts:
        parts[part]()
