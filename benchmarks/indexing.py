"""Indexing, against the first release: `./run python -m benchmarks.indexing [PART...]`.

Work is compared in processor time, and waiting by the clock. `ONEDNN_MAX_CPU_ISA=AVX2` holds both to AVX2.
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import av

import nextclip
from benchmarks.pools import CACHE, DATA, ROOT, UCF
from benchmarks.releases import first_release, probe
from benchmarks.timing import heading, row, shown
from tests.support.long_videos import fixed_camera, joined, repeat
from tests.support.serving import COMMAND, wait_until

BUSY = sorted((UCF / "videos").iterdir())[::12]


def added(tree: Path, videos: Path, workers: int = 2, refined: str = "") -> dict:
    return probe(tree, "add", videos, BUSY[0], workers, refined)


def against_the_first_release(title: str, videos: Path, least: float = 3) -> dict:
    old, new = added(first_release(), videos), added(ROOT, videos, refined="too")
    before, rough, refining = old["add"]["cpu"], new["add"]["cpu"], new["refine"]["cpu"]
    figures = f"{new['footage']:.0f} s of video in {shown(rough)}, against {shown(before)}"
    row(f"{title}, until it can be selected", figures, before / rough, least=least)
    row(f"{title}, refined too", shown(rough + refining), (rough + refining) / before, most=1.5)
    print(f"{title}, by the clock: {new['footage'] / new['add']['wall']:.0f}x real time")
    return new


def busy(scratch: Path) -> None:
    for path in BUSY:
        (scratch / path.name).symlink_to(path)
    against_the_first_release("busy clips", scratch)


def short(scratch: Path) -> None:
    for path in sorted((DATA / "actions" / "jhmdb" / "videos").iterdir())[::10]:
        (scratch / path.name).symlink_to(path)
    against_the_first_release("clips of a second", scratch)


def still(_: Path) -> None:
    """Generated: in five minutes, a square moves for three seconds in every thirty."""
    path = CACHE / "fixed-camera.mp4"
    if not path.exists():
        moves = [(start, start + 90) for start in range(400, 9000, 900)]
        fixed_camera(path, 9000, moves, size=(640, 360), side=24, noise=3)
    ours = against_the_first_release("a fixed camera", path, least=15)["add"]["cpu"]
    started = time.process_time()
    with av.open(path) as container:
        container.streams.video[0].cctx.thread_count = 1
        sum(1 for _ in container.decode(video=0))
    floor = time.process_time() - started
    row("a fixed camera, against decoding alone", shown(floor), ours / floor, most=2)


def _real_minutes() -> Path:
    return joined(BUSY, CACHE / "joined.mp4", 320, 240)


def long(scratch: Path) -> None:
    path = repeat(_real_minutes(), scratch / "long.mp4", 18_000)
    one, two = (added(ROOT, path, workers)["add"]["wall"] for workers in (1, 2))
    row("one long file, two workers against one", f"{shown(two)} and {shown(one)}", one / two, least=1.8)


def first_task(scratch: Path) -> None:
    path = repeat(_real_minutes(), scratch / "long.mp4", 2 * 3600 * 30)
    serve = [*COMMAND, "serve", path, "-p", scratch / "project", "--port", "50777", "--http-port", "0"]
    started = time.perf_counter()
    with (scratch / "log").open("w") as log, subprocess.Popen(serve, stdout=log, stderr=log) as server:
        try:
            wait_until(lambda: re.search("http://", (scratch / "log").read_text()))
            with nextclip.connect("127.0.0.1:50777") as project:
                wait_until(lambda: project.status().clips)
                first_clips = project.indexing().done
                project.select("dunk")
                waited, done = time.perf_counter() - started, project.indexing().done
        finally:
            server.terminate()
    figures = f"the first task after {shown(waited)}, with {done:.0f} s indexed; seconds of it needed"
    row("serve on two hours in one file", figures, first_clips, most=80)


if __name__ == "__main__":
    heading("Indexing with the default model.")
    CACHE.mkdir(parents=True, exist_ok=True)
    parts = {part.__name__: part for part in (busy, short, still, long, first_task)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))
