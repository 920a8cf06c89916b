"""Runs a measurement in a new process, of this release or of the first."""

import json
import os
import subprocess
import sys
from pathlib import Path

from benchmarks.pools import CACHE, ROOT

FIRST_RELEASE = "907887f"


def first_release() -> Path:
    folder = CACHE / FIRST_RELEASE
    if not (folder / "benchmarks").exists():
        folder.mkdir(parents=True, exist_ok=True)
        archive = ["git", "archive", FIRST_RELEASE, "al_core", "services", "benchmarks"]
        subprocess.run(["tar", "x"], input=subprocess.check_output(archive, cwd=ROOT), cwd=folder, check=True)
    return folder


def probe(tree: Path, *arguments: object) -> dict:
    """Calls a function of `probe.py`."""
    command = [sys.executable, "-P", ROOT / "benchmarks" / "probe.py", *map(str, arguments)]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(tree), str(tree / "services")])}
    return json.loads(subprocess.check_output(command, env=environment))
