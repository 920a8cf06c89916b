"""Label Studio's time-outs while 10,000 clips are ranked: `./run python -m benchmarks.back_end [CLIPS]`.

The back end of a newly started `nextclip serve` is called as Label Studio calls it, while a simulated
annotator keeps a ranking running. The pool is enlarged by perturbing stored features.
"""

import shutil
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

import nextclip
from benchmarks.pools import LABEL, Source
from benchmarks.timing import heading, row, seconds, shown
from tests.support.serving import serve_process

LIMITS = {"health": 1, "webhook": 1, "setup": 3, "predict": 100}
CONFIG = f"""<View><Video name="v" value="$video" frameRate="25"/>
<TimelineLabels name="t" toName="v"><Label value="{LABEL}"/></TimelineLabels></View>"""
ROUNDS = ["auto", "auto", "auto", "lookahead"]


def annotate(project, source):
    """Seconds that each ranking took."""
    took = []
    for strategy in ROUNDS:
        started = time.perf_counter()
        (task,) = project.select(LABEL, strategy=strategy)
        took.append(time.perf_counter() - started)
        project.annotate(task, source.truth(task.video))
    return took


def keep_calling(url, call, working):
    took = []
    while not working.done():
        body = {"tasks": [{"data": {"video": str(1000 + len(took))}}], "label_config": CONFIG}
        request = ("GET", url) if call == "health" else ("POST", url)
        with httpx.Client(timeout=300) as client:  # a new connection each time
            took.append(seconds(lambda: client.request(*request, json=body).raise_for_status()))  # noqa: B023
        time.sleep(0.2)
    return took


def main():
    source, clips = Source(), int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    with tempfile.TemporaryDirectory() as scratch:
        folder, log = Path(scratch, "project"), Path(scratch, "log")
        shutil.copytree(built := source.project(clips), folder, ignore=shutil.ignore_patterns("features"))
        (folder / "features").symlink_to(built / "features")
        with nextclip.open(folder) as project:
            source.teach(project)
        heading(f"{clips:,} clips, ranked on threads inside the server's own process")
        with (
            serve_process(log, "serve", "--project", folder, "--compute", "threads") as (_, address),
            nextclip.connect(address) as project,
            ThreadPoolExecutor(5) as threads,
        ):
            page = next(word for word in log.read_text().split() if word.startswith("http://"))
            working = threads.submit(annotate, project, source)
            calls = {
                c: threads.submit(keep_calling, f"{page}/label-studio/default/{c}", c, working)
                for c in LIMITS
            }
            print(
                "Rankings:",
                ", ".join(f"{s} {shown(t)}" for s, t in zip(ROUNDS, working.result(), strict=True)),
            )
            for call, limit in LIMITS.items():
                took = calls[call].result()
                figures = (
                    f"{len(took)} calls, median {shown(statistics.median(took))}, slowest {shown(max(took))}"
                )
                row(f"{call}, as a share of its {limit} s", figures, max(took) / limit, most=1)


if __name__ == "__main__":
    main()
