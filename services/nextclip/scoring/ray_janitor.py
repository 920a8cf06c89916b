"""A process that waits for its parent to end, and then ends what is left of the parent's Ray.

Ray's agents outlive a driver that is killed. They are known by the home folder that only they were given.
"""

import contextlib
import shutil
import signal
import sys

import psutil


def clean_up_after_parent(home: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group
    sys.stdin.buffer.read()  # the pipe closes however the parent ends
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            if process.environ().get("HOME") == home:
                process.kill()
    shutil.rmtree(home, ignore_errors=True)


if __name__ == "__main__":
    clean_up_after_parent(sys.argv[1])
