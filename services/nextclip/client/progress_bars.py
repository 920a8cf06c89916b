"""Shows progress on standard error, once the work has lasted long enough to need it."""

import contextlib
import time
from collections.abc import Callable, Iterator

import rich.console
import rich.progress

from nextclip.model.values import Progress

_PATIENCE_SECONDS = 0.5
_LINE_SECONDS = 10  # between lines in a log, where a bar cannot be redrawn


@contextlib.contextmanager
def progress_bars(shown: bool = True) -> Iterator[Callable[[Progress], None]]:
    console = rich.console.Console(stderr=True, quiet=not shown)
    columns = (*rich.progress.Progress.get_default_columns(), rich.progress.TimeElapsedColumn())
    bars = rich.progress.Progress(*columns, console=console, redirect_stdout=False)
    stages: dict[str, rich.progress.TaskID] = {}
    started = last_line = time.monotonic()

    def show(progress: Progress) -> None:
        nonlocal last_line
        now = time.monotonic()
        if console.is_terminal or console.is_jupyter:
            if progress.stage not in stages:
                stages[progress.stage] = bars.add_task(progress.stage)
            bars.update(stages[progress.stage], completed=progress.done, total=progress.total)
            if now - started > _PATIENCE_SECONDS:
                bars.start()
        elif now - last_line > _LINE_SECONDS:
            last_line = now
            console.print(f"{progress.stage}: {progress.done / (progress.total or 1):.0%}", highlight=False)

    try:
        yield show
    finally:
        if bars.live.is_started:
            bars.stop()
