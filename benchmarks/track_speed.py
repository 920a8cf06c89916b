"""Times tracking against one pass of OpenCV's CSRT, and measures its memory on a long video.

    uv run --with opencv-contrib-python-headless python -m benchmarks.track_speed SET [speed|growth]

It uses the first 300 frames of each 640x480 video of the set (all of one that is a little shorter), with its
longest track. The long video is the first of them, played forward and backward for 20,000 frames.
"""

import argparse
import multiprocessing
import statistics
import tempfile
import time
from pathlib import Path

import psutil

import nextclip
from al_core.evaluation.track_csrt import csrt_available, csrt_pass
from al_core.tracking.boxes import as_box
from al_core.tracking.strategies import warm_up
from benchmarks.timing import peak_gib
from nextclip.media.decoding import frames
from nextclip.media.generated import write_video
from nextclip.simulation.track_sets import TrueVideo, truth_files
from nextclip.simulation.tracks import NO_CSRT
from tests.support.long_videos import repeat
from tests.support.serving import serving

FRAMES, LONG, CLICKS = 300, 20_000, 8


def clips(folder):
    for file in truth_files(folder):
        shown = next(frames(next((folder / "videos").glob(f"{file.stem}.*")))).shown
        if (shown.width, shown.height) == (640, 480):
            video = TrueVideo(file)
            track = max(video.tracks, key=lambda track: len(track.truth))
            truth, pictures = track.truth[:FRAMES], video.frames(track, video.size)
            yield video.name, [pictures[frame] for frame in range(len(truth))], truth


def timed_clicks(project, video, truth):
    """Seconds to the first answer, and from each click to the next frame."""
    started = time.perf_counter()
    track = project.track(video, {0: truth[0]})
    seconds = []
    for _ in range(CLICKS + 1):
        frame = track.next_frame(force=True)
        seconds.append(time.perf_counter() - started)
        started = time.perf_counter()
        track.set_box(frame, as_box(truth[frame]))
    return seconds[0], seconds[1:]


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


def click_through_long_video(folder, truth):
    warm_up()
    with nextclip.open(folder, model="none") as project:
        track = project.track("long.mp4", {0: truth[0]}, frames=(0, LONG))
        for frame in (None, 10_000, 1_000, 500, 100, 50):
            keys = [key.frame for key in track.info.key_frames]
            stretch = min((key for key in keys if key > (frame or 0)), default=LONG)
            started = time.perf_counter()
            if frame:
                track.set_box(frame, as_box(truth[frame % len(truth)]))
            track.next_frame()
            seconds = time.perf_counter() - started
            what = "click" if frame else "first answer"
            print(f"{what}, {stretch:,} frames: {seconds:.2f} s, {1000 * seconds / stretch:.2f} ms a frame")
    print(f"peak memory of the process: {peak_gib(psutil.Process()):.2f} GiB")


def growth(folder, scratch):
    _, pictures, truth = next(clips(folder))
    write_video(scratch / "loop.mp4", pictures + pictures[::-1])
    repeat(scratch / "loop.mp4", scratch / "long.mp4", LONG)
    with nextclip.open(scratch / "long", model="none") as project:
        project.add(scratch / "long.mp4", progress=False)
    arguments = (scratch / "long", [*truth, *truth[::-1]])
    child = multiprocessing.get_context("spawn").Process(target=click_through_long_video, args=arguments)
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
