"""Shows progress on standard error, once the work has lasted long enough to need it."""

import contextlib
import threading
from collections.abc import Iterator

import rich.console
import rich.progress

from nextclip.values.progress import OnProgress, Progress, watcher

_PATIENCE_SECONDS = 1
_LINE_SECONDS = 10  # between lines in a log, where a bar cannot be redrawn


class _Bars:
    """A bar for each stage. Until one is reported, a moving bar says what is being done."""

    def __init__(self, doing: str) -> None:
        self._console = rich.console.Console(stderr=True, markup=False, highlight=False)
        self._bars = rich.progress.Progress(
            rich.progress.TextColumn("{task.description}", markup=False),
            rich.progress.BarColumn(),
            rich.progress.TaskProgressColumn(),
            rich.progress.TimeElapsedColumn(),
            rich.progress.TimeRemainingColumn(),
            console=self._console,
            transient=True,
            redirect_stdout=False,
        )
        self._waiting = self._bars.add_task(doing, total=None)
        self._stages: dict[str, rich.progress.TaskID] = {}
        self._line = f"{doing}..."

    def update(self, progress: Progress) -> None:
        if progress.stage not in self._stages:
            self._stages[progress.stage] = self._bars.add_task(progress.stage)
        self._bars.update(self._stages[progress.stage], completed=progress.done, total=progress.total)
        self._bars.update(self._waiting, visible=progress.done >= progress.total)
        self._line = f"{progress.stage}: {progress.done / (progress.total or 1):.0%}"

    def show_until(self, done: threading.Event) -> None:
        if done.wait(_PATIENCE_SECONDS):
            return
        if self._console.is_terminal or self._console.is_jupyter:
            with self._bars:
                done.wait()
        while not done.is_set():
            self._console.print(self._line)
            done.wait(_LINE_SECONDS)


@contextlib.contextmanager
def progress_bars(doing: str) -> Iterator[OnProgress]:
    """Within another, it adds its stages to that one's."""
    if outer := watcher.get():
        yield outer
        return
    bars, done = _Bars(doing), threading.Event()
    showing = threading.Thread(target=bars.show_until, args=[done], name="nextclip-progress", daemon=True)
    showing.start()
    restore = watcher.set(bars.update)
    try:
        yield bars.update
    finally:
        watcher.reset(restore)
        done.set()
        showing.join()
