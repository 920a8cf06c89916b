"""Measures whichever nextclip is on the path, through calls that its first release has too. Prints JSON."""

import contextlib
import json
import os
import sys
import tempfile
import time
from pathlib import Path

import nextclip

FIGURES = {}


@contextlib.contextmanager
def timed(name):
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    FIGURES[name] = {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}


def add(videos, sample, workers):
    """The `sample` loads the model and the kernels first."""
    with tempfile.TemporaryDirectory() as scratch:
        with nextclip.open(Path(scratch, "warm"), workers=int(workers)) as project:
            project.add(sample, progress=False)
            if hasattr(project, "indexing"):
                project.add([], refine=True, progress=False)
        with nextclip.open(Path(scratch, "project"), workers=int(workers)) as project:
            with timed("add"):
                project.add(videos, progress=False)
            with timed("refine"):
                if hasattr(project, "indexing"):
                    project.add([], refine=True, progress=False)
            FIGURES["footage"] = project.status().seconds


def without_dynamic_quantisation():
    """Held to AVX2, OpenVINO still chooses it, and then returns nothing. An AVX2 processor goes without."""
    import al_core.features.xclip as xclip

    compile_model = xclip.ov.Core.compile_model
    xclip.ov.Core.compile_model = lambda core, model, device, settings: compile_model(
        core, model, device, {**settings, "DYNAMIC_QUANTIZATION_GROUP_SIZE": 0}
    )


if __name__ == "__main__":
    if "ONEDNN_MAX_CPU_ISA" in os.environ:
        without_dynamic_quantisation()
    add(*sys.argv[1:])
    print(json.dumps(FIGURES))
