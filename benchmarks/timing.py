"""Times things, and prints each figure beside its baseline and its target."""

import os
import time
from collections.abc import Callable

import numpy as np
import psutil


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def medians(*actions: Callable[[], object], runs: int = 5) -> list[float]:
    """Warm, and taking turns, so that a busy moment falls on them alike."""
    times = [[seconds(action) for action in actions] for _ in range(runs + 1)]
    return np.median(times[1:], axis=0).tolist()


def p99(times: list[float]) -> float:
    return float(np.percentile(times, 99))


def shown(duration: float) -> str:
    return f"{duration:.2f} s" if duration >= 1 else f"{duration * 1000:.3g} ms"


def heading(text: str) -> None:
    print(f"{text}\n{len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f}\n")


def row(
    what: str, figures: str, value: float, *, least: float | None = None, most: float | None = None
) -> None:
    met = value >= least if least is not None else value <= most
    target = f"at least {least:g}" if least is not None else f"at most {most:g}"
    print(f"{what}: {figures}; {value:.3g} ({target}: {'met' if met else 'MISSED'})", flush=True)


def peak_gib(process: psutil.Process) -> float:
    status = dict(line.split(":", 1) for line in open(f"/proc/{process.pid}/status"))  # noqa: PTH123, SIM115
    return int(status["VmHWM"].split()[0]) / 2**20


def table(title, headings, rows):
    print(f"\n{title}\n")
    for row in (headings, ["---"] * len(headings), *rows):
        print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row), "|")
