"""Measures whichever nextclip is on the path, through calls that its first release has too. Prints JSON."""

import contextlib
import json
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import nextclip

FIGURES = {}


@contextlib.contextmanager
def timed(name):
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    FIGURES[name] = {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}


def add(videos, sample, workers, refined=""):
    """The `sample` loads the model and the kernels first."""
    with tempfile.TemporaryDirectory() as scratch:
        with nextclip.open(Path(scratch, "warm"), workers=int(workers)) as project:
            project.add(sample, progress=False)
            if refined:
                project.add([], refine=True, progress=False)
        with nextclip.open(Path(scratch, "project"), workers=int(workers)) as project:
            with timed("add"):
                project.add(videos, progress=False)
            with timed("refine"):
                if refined:
                    project.add([], refine=True, progress=False)
            FIGURES["footage"] = project.status().seconds


def build(source, clips, target):
    """A project of perturbed copies of the set's videos, without files."""
    from benchmarks.pools import Source

    def copy(file, to):
        return os.link(file, to) if file.endswith(".parquet") else shutil.copy(file, to)

    shutil.copytree(Source(Path(source)).project(int(clips)), target, copy_function=copy)


def teach(folder, labels, clips, actions):
    """Generated labels: of so many clips, three in ten show each label so many times."""
    shown = np.random.default_rng(0).random((int(clips), int(labels))) < 0.3
    spans = (
        [f"{start},{start + 1}" for start in range(0, 2 * int(actions), 2)] if int(actions) > 1 else ["5,20"]
    )
    rows = [
        f"{clip},label{label},{span}\n"
        for (clip, label), shows in np.ndenumerate(shown)
        for span in (spans if shows else [","])
    ]
    file = Path(folder, "labels.csv")
    file.write_text("".join(["video,label,start_frame,end_frame\n", *rows]))
    with nextclip.open(folder) as project:
        project.import_labels(file)


def rounds(folder, labels, *videos):
    """A round is an answer and the next task. Each of the `videos` is added before a further one."""
    names = [f"label{number}" for number in range(int(labels))]
    with nextclip.open(folder) as project:
        with timed("first"):
            (task,) = project.select(names)
        for _ in range(2):
            with timed("warm"):
                project.annotate(task, {name: [] for name in names})
                (task,) = project.select(names)
        for video in videos:
            with timed("add"):
                project.add(video, progress=False)
            with timed("after add"):
                project.select(names)


def grow(folder, video):
    with nextclip.open(folder) as project:
        project.add(video, progress=False)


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
    globals()[sys.argv[1]](*sys.argv[2:])
    print(json.dumps(FIGURES))
