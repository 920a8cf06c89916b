"""Times tracking against one pass of OpenCV's CSRT, and clicks in long videos against short ones.

    uv run --with opencv-contrib-python-headless python -m benchmarks.track_speed SET [speed|growth]

It uses the first 300 frames of each 640x480 video of the set (all of one that is a little shorter), with its
longest track. The long videos are the start of the first of them, played forward and backward.
"""

import argparse
import multiprocessing
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import psutil

import nextclip
from al_core.evaluation.track_csrt import csrt_available, csrt_pass
from al_core.tracking.boxes import as_box
from al_core.tracking.strategies import warm_up
from benchmarks.timing import peak_gib, row, seconds, shown
from nextclip.media.decoding import frames
from nextclip.media.generated import write_video
from nextclip.simulation.track_sets import TrueVideo, truth_files
from nextclip.simulation.tracks import NO_CSRT
from tests.support.long_videos import repeat
from tests.support.serving import serving

FRAMES, CLICKS, LOOP = 300, 8, 125
LONG = {(640, 480): 20_000, (1920, 1080): 3_000}


def clips(folder):
    for file in truth_files(folder):
        first = next(frames(next((folder / "videos").glob(f"{file.stem}.*")))).shown
        if (first.width, first.height) == (640, 480):
            video = TrueVideo(file)
            track = max(video.tracks, key=lambda track: len(track.truth))
            truth, pictures = track.truth[:FRAMES], video.frames(track, video.size)
            yield video.name, [pictures[frame] for frame in range(len(truth))], truth


def timed_clicks(project, video, truth):
    """Seconds to the first answer, and from each click to the next frame."""
    started = time.perf_counter()
    track = project.track(video, {0: truth[0]})
    times = []
    for _ in range(CLICKS + 1):
        frame = track.next_frame(force=True)
        times.append(time.perf_counter() - started)
        started = time.perf_counter()
        track.set_box(frame, as_box(truth[frame]))
    return times[0], times[1:]


def speed(folder, scratch):
    if not csrt_available():
        raise SystemExit(NO_CSRT.replace("nextclip simulate-tracks", "python -m benchmarks.track_speed"))
    warm_up()
    for name, pictures, truth in clips(folder):
        started = time.perf_counter()
        list(csrt_pass(pictures, 0, as_box(truth[0]), 1))
        csrt = time.perf_counter() - started
        print(f"{name}, {len(truth)} frames: one CSRT pass, without decoding, {csrt:.2f} s")
        for way, reach in (("open", nextclip.open), ("gRPC", serving)):
            video = scratch / f"{name}-{way}.mp4"  # a file of its own, so that no decoded frame is reused
            write_video(video, pictures)
            with nextclip.open(scratch / way, model="none") as project:
                project.add(video, progress=False)
            with reach(scratch / way) as project:
                first, clicks = timed_clicks(project, video.name, truth)
            figures = {
                "first answer": first,
                "slowest click": max(clicks),
                "median": statistics.median(clicks),
            }
            print(
                f"  {way}:", ", ".join(f"{what} {s:.3f} s ({csrt / s:.1f}x)" for what, s in figures.items())
            )


def slowest_click(project, video, truth, length):
    """Of three that halve and quarter a track of two key frames."""
    ends = {frame: as_box(truth[frame % len(truth)]) for frame in (0, length - 1)}
    track = project.track(video, ends, frames=(0, length))
    track.next_frame(force=True)

    def click(frame):
        track.set_box(frame, as_box(truth[frame % len(truth)]))
        track.next_frame(force=True)

    slowest = max(seconds(partial(click, length * quarters // 4)) for quarters in (2, 1, 3))
    track.withdraw()
    return slowest


def click_through(folder, video, truth, length):
    warm_up()
    with nextclip.open(folder, model="none") as project:
        short, long = (slowest_click(project, video, truth, frames) for frames in (FRAMES, length))
    row(
        f"a click in {length:,} frames of {video}",
        f"{shown(long)}; in {FRAMES}, {shown(short)}",
        long / short,
        most=3,
    )
    print(f"peak memory of the process: {peak_gib(psutil.Process()):.2f} GiB")


def growth(folder, scratch):
    _, pictures, truth = next(clips(folder))
    pictures, truth = (
        pictures[:LOOP] + pictures[LOOP - 1 :: -1],
        np.vstack([truth[:LOOP], truth[LOOP - 1 :: -1]]),
    )
    for (width, height), length in LONG.items():
        video, project = scratch / f"{width}x{height}.mp4", scratch / f"{width}x{height}"
        if not project.exists():
            write_video(scratch / "loop.mp4", (cv2.resize(picture, (width, height)) for picture in pictures))
            with nextclip.open(project, model="none") as opened:
                opened.add(repeat(scratch / "loop.mp4", video, length), progress=False)
        arguments = (project, video.name, truth * np.tile([width / 640, height / 480], 2), length)
        child = multiprocessing.get_context("spawn").Process(target=click_through, args=arguments)
        child.start()
        child.join()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("set", type=Path)
    parser.add_argument("only", nargs="?", choices=["speed", "growth"])
    options = parser.parse_args()
    for part in (speed, growth):
        if options.only in (None, part.__name__):
            with tempfile.TemporaryDirectory() as scratch:
                part(options.set, Path(scratch))
