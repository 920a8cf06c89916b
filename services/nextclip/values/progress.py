"""How far long work has come, and who is told."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    stage: str
    done: float
    total: float


OnProgress = Callable[[Progress], None]

watcher: ContextVar[OnProgress | None] = ContextVar("watcher", default=None)
"""Set while this thread's caller is shown progress. A request is a plain value, and cannot carry it."""


def report(progress: Progress) -> None:
    if show := watcher.get():
        show(progress)
