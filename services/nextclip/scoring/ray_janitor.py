"""A process that waits for its parent to end, and then ends what is left of the parent's Ray.

Ray's agents outlive a driver that is killed. They overwrite their own environment, so they are noted
while they still descend from a process with the home folder that only this Ray was given.
"""

import contextlib
import shutil
import signal
import sys
import threading

import psutil

_LOOK_SECONDS = 2


def clean_up_after_parent(home: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group
    parent = psutil.Process().parent()
    waiting = threading.Thread(target=sys.stdin.buffer.read)  # the pipe closes however the parent ends
    waiting.start()
    known: set[psutil.Process] = set()
    while waiting.is_alive():
        known = {process for process in known if process.is_running()}
        with contextlib.suppress(psutil.Error):
            for child in parent.children() if parent else ():
                known |= _family(child, home)
        waiting.join(_LOOK_SECONDS)
    for process in known:
        with contextlib.suppress(psutil.Error):
            process.kill()
    shutil.rmtree(home, ignore_errors=True)


def _family(process: psutil.Process, home: str) -> set[psutil.Process]:
    with contextlib.suppress(psutil.Error):
        if process.environ().get("HOME") == home:
            return {process, *process.children(recursive=True)}
    return set()


if __name__ == "__main__":
    clean_up_after_parent(sys.argv[1])
