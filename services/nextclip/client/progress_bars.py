"""Shows progress on standard error, once the work has lasted long enough to need it."""

import contextlib
import functools
import sys
import threading
from collections.abc import Iterator

import rich.console
import rich.progress

from nextclip.values.progress import OnProgress, Progress, watcher

_PATIENCE_SECONDS = 1
_LOOK_SECONDS = 0.5
_LINE_SECONDS = 10  # between lines in a log, where a bar cannot be redrawn


@functools.cache
def _compilations() -> list[object]:
    """Those under way, in any thread."""
    from numba.core import event

    under_way: list[object] = []

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, started: object) -> None:
            under_way.append(started)

        def on_end(self, _: object) -> None:
            del under_way[-1:]

    event.register("numba:compile", Listener())
    return under_way


def _compiling() -> str:
    in_use = "numba.core.event" in sys.modules  # it is slow to import
    return " (compiling, on this first use only)" if in_use and _compilations() else ""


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
        self._doing, self._line = doing, f"{doing}..."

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
                while not done.wait(_LOOK_SECONDS):
                    self._bars.update(self._waiting, description=self._doing + _compiling())
        while not done.is_set():
            self._console.print(self._line + _compiling())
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
