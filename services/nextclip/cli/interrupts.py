"""Ctrl-C ends a command within seconds, whatever it is doing, and leaves no process behind."""

import contextlib
import functools
import os
import signal
import threading
from typing import NoReturn

_GRACE_SECONDS = 5


def stop_on(*signals: signal.Signals, exit_code: int = 130) -> None:
    for number in signals:
        signal.signal(number, functools.partial(_interrupt, exit_code))


def _interrupt(exit_code: int, number: int, _: object) -> NoReturn:
    """Unwinds as usual. A thread that is compiling cannot be stopped, so there is a deadline."""
    signal.signal(number, lambda *_: _end_now(exit_code))
    deadline = threading.Timer(_GRACE_SECONDS, _end_now, [exit_code])
    deadline.daemon = True
    deadline.start()
    raise KeyboardInterrupt


def _end_now(exit_code: int) -> NoReturn:
    """Nothing is lost: a project survives the death of its process at any moment."""
    import psutil

    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            child.kill()
    os._exit(exit_code)
