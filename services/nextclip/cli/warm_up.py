"""Compiles Numba's kernels before anyone needs them, by using each of them once."""

import contextlib
import hashlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import typer

import al_core
from nextclip.cli.output import working

_LOW_PRIORITY = 10


def warm_up(with_parent: Annotated[bool, typer.Option("--with-parent", hidden=True)] = False) -> None:
    """Compile now what a new install would otherwise compile on first use."""
    import numpy as np

    import nextclip
    from nextclip.media import generated

    if with_parent:
        threading.Thread(target=_end_with_input, daemon=True).start()
    with working("Compiling"), tempfile.TemporaryDirectory() as folder:
        clips = Path(folder, "clips")
        truth = dict(generated.write_demo(clips, 6, np.random.default_rng(0)))
        (first, (action, *_)), *others = truth.items()
        with nextclip.open(Path(folder, "project"), model="none", workers=1) as project:
            project.add(clips, progress=False)
            for answered in ([], [first], [name for name, _ in others[:3]]):
                for name in answered:
                    project.annotate_video(name, generated.LABEL, truth[name])
                project.release(project.select(generated.LABEL)[0])
            project.detect(first, generated.LABEL)
            assert action.box
            track = project.track(first, {action.start_frame: action.box})
            track.set_box(action.end_frame - 1, action.box)
            track.next_frame(force=True)
            track.boxes()
            project.select(generated.LABEL, strategy="lookahead")
    with contextlib.suppress(OSError):
        _mark().parent.mkdir(parents=True, exist_ok=True)
        _mark().touch()


def _end_with_input() -> None:
    """The pipe closes however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGINT)


@contextlib.contextmanager
def warming_up(wanted: bool, on_change: Callable[[bool], object] = lambda _: None) -> Iterator[None]:
    """In another process, since compiling holds the interpreter. What is compiled by the end is kept."""
    if not wanted or _mark().exists():
        yield
        return
    import psutil

    quiet = subprocess.DEVNULL
    process = psutil.Popen(
        [sys.executable, "-m", "nextclip", "warm-up", "--with-parent"],
        stdin=subprocess.PIPE,
        stdout=quiet,
        stderr=quiet,
    )
    if os.name == "posix":
        process.nice(max(process.nice(), _LOW_PRIORITY))

    def watch() -> None:
        on_change(True)
        process.wait()
        on_change(False)

    watching = threading.Thread(target=watch, name="nextclip-warm-up", daemon=True)
    watching.start()
    try:
        yield
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.terminate()
        watching.join()
        process.stdin.close()


def _mark() -> Path:
    """Beside Numba's cache, which like this is void once a source file has changed."""
    package = Path(al_core.__path__[0])
    times = sorted(path.stat().st_mtime_ns for path in package.rglob("*.py"))
    usual = package / "__pycache__" if os.access(package, os.W_OK) else Path.home() / ".cache" / "numba"
    name = hashlib.sha256(repr((sys.version, str(package), times)).encode()).hexdigest()[:16]
    return Path(os.environ.get("NUMBA_CACHE_DIR") or usual, f"nextclip-compiled-{name}")


COMMANDS = {"Operate": {"warm-up": warm_up}}
