"""Times the import of 100,000 rows in each format against parsing the same file alone.

    ./run python -m benchmarks.import_speed [FORMAT...]

The labels are generated, for 1,000 videos that have a name and a clock but no file. An import is timed
from the path to the commit on disk, into a project with no labels.
"""

import contextlib
import csv
import functools
import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pyarrow.csv
import pyarrow.parquet

import nextclip
from benchmarks.timing import heading, row, seconds, shown
from tests.support.exchange import add_imaginary
from tests.support.serving import serving

ROWS, VIDEOS, FRAMES, RUNS = 100_000, 1_000, 3_000, 3


def write_files(scratch, rng):
    """Actions with boxes, of 5 labels; and 100 tracks of 1,000 frames."""
    starts, boxes = rng.integers(0, FRAMES - 90, ROWS), rng.uniform(10, 300, (ROWS, 4)).round(2)
    with (scratch / "actions.csv").open("w") as file:
        file.write("video,label,start_frame,end_frame,x,y,w,h\n")
        for number, (start, box) in enumerate(zip(starts, boxes, strict=True)):
            names = [f"video-{number * VIDEOS // ROWS}.mp4", f"label {number % 5}"]
            csv.writer(file).writerow([*names, start, start + 60, *box])
    lines = (
        [number % 1000 + 1, number // 1000 + 1, *box, 1, 1, 1] for number, box in enumerate(boxes.tolist())
    )
    (scratch / "video-0.txt").write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
    with nextclip.open(shutil.copytree(scratch / "blank", scratch / "full")) as project:
        project.import_labels(scratch / "actions.csv")
        project.export(scratch / "actions.parquet")
        project.export(scratch / "actions.json", "activitynet")
        project.export(scratch / "studio.json", "label-studio")
    with nextclip.open(shutil.copytree(scratch / "blank", scratch / "tracked")) as project:
        project.import_labels(scratch / "video-0.txt")
        project.export(scratch / "tracks.xml", "cvat")


def read_rows(path):
    with path.open(newline="") as file:
        return list(csv.reader(file))


def read_json(path):
    return json.loads(path.read_bytes())


CASES = {  # the file, and the parser that the import itself uses
    "csv": ("actions.csv", read_rows),
    "parquet": ("actions.parquet", pyarrow.parquet.read_table),
    "activitynet": ("actions.json", read_json),
    "label-studio": ("studio.json", read_json),
    "cvat": ("tracks.xml", ElementTree.parse),
    "mot": ("video-0.txt", read_rows),
}


def timed_import(scratch, path, remote):
    with contextlib.ExitStack() as stack:
        folder = shutil.copytree(
            scratch / "blank", Path(stack.enter_context(tempfile.TemporaryDirectory()), "copy")
        )
        project = stack.enter_context((serving if remote else nextclip.open)(folder))
        version = project.status().version
        took = seconds(lambda: project.import_labels(path))
        assert project.status().version <= version + 1  # so the detector trains once
        return took


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        add_imaginary(scratch / "blank", [f"video-{n}.mp4" for n in range(VIDEOS)], FRAMES, (1280, 720))
        write_files(scratch, np.random.default_rng(0))
        heading(f"{ROWS:,} generated rows; the median of {RUNS} runs")
        for format in sys.argv[1:] or CASES:
            path, parse = scratch / CASES[format][0], CASES[format][1]
            for remote in [False, True] if format == "csv" else [False]:
                parsing = functools.partial(parse, path)
                runs = [(timed_import(scratch, path, remote), seconds(parsing)) for _ in range(RUNS)]
                ours, theirs = map(statistics.median, zip(*runs, strict=True))
                row(
                    format + " over gRPC" * remote,
                    f"{shown(ours)} against {shown(theirs)}",
                    ours / theirs,
                    most=10,
                )
        arrow = min(seconds(lambda: pyarrow.csv.read_csv(scratch / "actions.csv")) for _ in range(RUNS))
        print(f"For scale, Arrow's stricter parser reads the CSV in {shown(arrow)}.")


if __name__ == "__main__":
    main()
