"""The page in Chromium, against `nextclip serve`: `./run python -m benchmarks.page [next] [grid]`.

The pools are enlarged by perturbing stored features. Each clip is backed by its real video, and no
proxy or still exists beforehand.
"""

import contextlib
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import nextclip
from benchmarks.pools import LABEL, UCF, Source
from benchmarks.timing import heading, row, shown
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import sources
from nextclip.values.settings import load_settings
from tests.support.page import Visit, chromium
from tests.support.serving import serve_process

_ANSWERS = 21

# From the key to the second frame that the next clip presents, so that the picture is really moving.
_ANSWER = """async ([key, watching]) => {
  await new Promise((resolve) => setTimeout(resolve, watching));
  while (document.body.ariaDisabled) await new Promise(requestAnimationFrame);
  const playing = () => document.querySelector(".picture video");
  const [old, started] = [playing(), performance.now()];
  dispatchEvent(new KeyboardEvent("keydown", {key}));
  while (!playing() || playing() === old) await new Promise(requestAnimationFrame);
  const presented = (resolve) => playing().requestVideoFrameCallback((_, frame) => resolve(frame.mediaTime));
  while (!(await new Promise(presented)));
  return (performance.now() - started) / 1000;
}"""

# Returns the seconds between the frames that the browser draws while the grid moves at this speed.
_SCROLL = """async ([pixelsPerSecond, seconds]) => {
  const grid = document.querySelector(".grid"), gaps = [];
  const started = await new Promise(requestAnimationFrame);
  for (let last = started; last - started < 1000 * seconds; ) {
    const now = await new Promise(requestAnimationFrame);
    grid.scrollTop = (pixelsPerSecond * (now - started) / 1000) % (grid.scrollHeight - grid.clientHeight);
    gaps.push((now - last) / 1000);
    last = now;
  }
  return gaps;
}"""


@contextlib.contextmanager
def served(source: Source, clips: int) -> Iterator[str]:
    """The page's address."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(source.project(clips), Path(scratch, "project")))
        workspace = Workspace(load_settings(project=folder))
        with contextlib.closing(workspace), workspace.database.write() as db:
            for number in range(clips):
                file = Path(scratch, f"{number}.video")
                file.symlink_to(UCF / "videos" / source.videos[number % len(source.videos)].name)
                new = sources.NewSource(str(file), file.name, file.stat().st_size, file.stat().st_mtime_ns)
                sources.link(db, sources.find(db, str(number)).id, new)
        with nextclip.open(folder) as project:
            source.teach(project)
        log = Path(scratch, "log")
        with serve_process(log, "serve", "--project", folder, "--compute", "threads"):
            yield re.search(r"http://\S+", log.read_text())[0]


def next_clip(source: Source, browser) -> None:
    def answers(person: Visit, watching_ms: int) -> list[float]:
        times = []
        for _ in range(_ANSWERS):
            key = "a" if source.truth(person.clip()) and person(".offered").count() else "n"
            times.append(person.page.evaluate(_ANSWER, [key, watching_ms]))
        person.saved()
        return times

    with served(source, 1_000) as url:
        person = Visit(browser, f"{url}/#label")
        usual, hurried = answers(person, 1_500), answers(person, 0)
        person.page.evaluate(
            "import('./static/editor/feed.js').then(({Feed}) => {Feed.prototype.prepare = () => {}})"
        )
        unprepared = answers(person, 500)[1:]
        person.page.close()
    for what, times in (("after 1.5 s of watching", usual), ("as soon as the page takes a key", hurried)):
        median = float(np.median(times))
        figures = f"slowest {shown(max(times))}; {shown(np.median(unprepared))} without loading ahead"
        row(
            f"key to the next {LABEL} clip playing, 1,000 clips, {what}, median ms",
            figures,
            1000 * median,
            most=300,
        )


def grid(source: Source, browser) -> None:
    pace = {}
    for clips in (1_000, 10_000):
        with served(source, clips) as url:
            person = Visit(browser, url)
            person(".flip img").nth(11).wait_for()
            for speed in (500, 20_000):
                gaps = np.array(person.page.evaluate(_SCROLL, [speed, 6]))
                pace[clips, speed] = gaps.mean()
                print(
                    f"grid of {clips:,} clips at {speed:,} px/s: {1 / gaps.mean():.0f} frames a second, "
                    f"95th percentile {shown(np.percentile(gaps, 95))}, {person('.tile').count()} tiles"
                )
            person.page.close()
    for speed in (500, 20_000):
        ratio = pace[10_000, speed] / pace[1_000, speed]
        row(f"time a frame at {speed:,} px/s", "10,000 clips against 1,000", ratio, most=1.2)


if __name__ == "__main__":
    parts = {"next": next_clip, "grid": grid}
    heading("The page, in headless Chromium on the server's own cores, without a GPU")
    real = Source()
    with chromium() as running:
        for part in sys.argv[1:] or parts:
            parts[part](real, running)
