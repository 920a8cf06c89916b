"""Long work shows that it is under way, and Ctrl-C ends it cleanly."""

import contextlib
import os
import pty
import signal
import subprocess
import sys

import psutil
import pytest

import nextclip
from tests.support.exchange import labels_of
from tests.support.long_videos import repeat
from tests.support.processes import is_alive
from tests.support.serving import COMMAND, wait_until

STUCK = """
import signal, subprocess, threading, time
from nextclip.cli.interrupts import stop_on
stop_on(signal.SIGINT)
subprocess.Popen(["sleep", "600"], start_new_session=True)
threading.Thread(target=time.sleep, args=[600]).start()
print("under way", flush=True)
try: time.sleep(600)
except KeyboardInterrupt: pass
"""
SEARCH = "import nextclip; nextclip.open('project').detect('long.mp4', 'bounce')"


@pytest.fixture
def desk(folder, clips, tmp_path):
    repeat(clips[0] / "clip-00.mp4", tmp_path / "long.mp4", 108_000)
    (tmp_path / "videos").symlink_to(clips[0])
    with nextclip.open(folder) as project:
        for name, actions in clips[1].items():
            project.annotate_video(name, "bounce", actions)
        project.save_detector(tmp_path / "bounce.npz")
        project.export(tmp_path / "truth.csv")
    return tmp_path


def interrupted(command, shown, folder):
    """Presses Ctrl-C once the terminal shows this. Returns the exit code, and all that was shown."""
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    env = os.environ | {"TERM": "xterm"}
    process = subprocess.Popen(command, cwd=folder, env=env, start_new_session=True, **streams)
    os.close(theirs)
    said = b""
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        while shown.encode() not in said:
            said += terminal.read(4096)
        children = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)
        with contextlib.suppress(OSError):  # which ends the reading, once nothing holds the terminal
            while more := terminal.read(4096):
                said += more
    wait_until(lambda: not any(map(is_alive, children)))
    return process.wait(), said.decode()


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ("add long.mp4 -p project", "Indexing"),
        ("detect long.mp4 bounce -p project", "Reading the video"),
        ("run-detector bounce.npz long.mp4", "Searching"),
        ("simulate . -p project --first 1 --seeds 1000", "Simulating"),
        ("simulate . -p project --first 1 --seeds 1000", " 2%"),
    ],
)
def test_a_long_command(desk, arguments, shown):
    code, said = interrupted([*COMMAND, *arguments.split()], shown, desk)
    assert code == 130 and "Traceback" not in said, said[-3000:]
    with nextclip.open(desk / "project") as project:
        assert len(labels_of(project)) == project.status().videos == 12


def test_a_long_call_in_python_shows_its_progress_too(desk):
    assert "KeyboardInterrupt" in interrupted([sys.executable, "-c", SEARCH], "Reading the video", desk)[1]


def test_work_that_cannot_be_stopped_is_ended_with_its_processes(tmp_path):
    assert interrupted([sys.executable, "-c", STUCK], "under way", tmp_path)[0] == 130
