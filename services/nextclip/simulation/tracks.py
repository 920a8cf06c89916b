"""Measures ways of tracking on a set of videos with true boxes."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from al_core.evaluation.track_csrt import Csrt, csrt_available
from al_core.evaluation.track_simulation import Run, Summary, noisy, play_actively, play_evenly, summarise
from al_core.tracking.boxes import straight_lines
from al_core.tracking.working_scale import ScaledTracker
from nextclip.simulation.track_sets import TrueTrack, TrueVideo, truth_files
from nextclip.values.errors import InvalidArgument, NextclipError, NotReady, did_you_mean
from nextclip.values.progress import OnProgress, Progress
from nextclip.values.videos import SkippedFile

METHODS = ("lines", "csrt", "even", "ecl", "auto")
NO_CSRT = (
    "CSRT is only in OpenCV's contrib build. To measure it, start the command like this: "
    "uv run --with opencv-contrib-python-headless nextclip simulate-tracks ..."
)


@dataclass(frozen=True)
class Conditions:
    noise: float = 0.0
    seed: int = 0
    most_clicks: int = 33
    threads: int = 2


@dataclass(frozen=True)
class TrackResult:
    video: str
    track: str
    frames: int
    runs: dict[str, Run]


@dataclass(frozen=True)
class TrackReport:
    conditions: Conditions
    methods: dict[str, Summary]
    tracks: list[TrackResult]
    skipped: list[SkippedFile]


def choose_methods(asked: Sequence[str]) -> list[str]:
    """With none asked for, all that can run here."""
    names = [name.strip().lower() for each in asked for name in each.split(",")]
    for name in names:
        if name not in METHODS:
            raise InvalidArgument(
                f"There is no method {name!r}.{did_you_mean(name, METHODS)} "
                f"The choices are {', '.join(METHODS)}."
            )
    if "csrt" in names and not csrt_available():
        raise NotReady(NO_CSRT)
    return [name for name in METHODS if (name in names if names else name != "csrt" or csrt_available())]


def simulate_tracks(
    folder: Path,
    videos: Sequence[str],
    methods: Sequence[str],
    conditions: Conditions,
    on_progress: OnProgress,
) -> TrackReport:
    files, results, skipped = truth_files(folder, videos), [], []
    for done, file in enumerate(files):
        try:
            video = TrueVideo(file)
        except NextclipError as error:
            skipped.append(SkippedFile(file.stem, str(error).rstrip(".")))
            continue
        for index, track in enumerate(video.tracks):
            on_progress(Progress("Simulating", done + index / len(video.tracks), len(files)))
            runs = {method: _play(method, video, track, conditions) for method in methods}
            results.append(TrackResult(video.name, track.name, len(track.truth), runs))
    on_progress(Progress("Simulating", len(files), len(files)))
    if not results:
        reasons = "".join(f" {file.path}: {file.reason}." for file in skipped[:3])
        raise InvalidArgument(f"The set holds no track that can be used.{reasons}")
    summaries = {method: summarise([result.runs[method] for result in results]) for method in methods}
    return TrackReport(conditions, summaries, results, skipped)


def _play(method: str, video: TrueVideo, track: TrueTrack, conditions: Conditions) -> Run:
    # Every method gets the same click on the same frame, whichever other videos are measured.
    rng = np.random.default_rng([conditions.seed, zlib.crc32(f"{video.name}/{track.name}".encode())])
    truth, drawn = track.truth, noisy(track.truth, conditions.noise, rng)
    if method == "lines":  # costs nothing, so it has no limit
        return play_evenly(partial(straight_lines, count=len(truth)), truth, drawn, 2 * len(truth) + 9)
    if method == "csrt":
        return play_evenly(Csrt(video.frames(track, video.size)).path, truth, drawn, conditions.most_clicks)
    tracker = ScaledTracker(method, partial(video.frames, track), video.size, conditions.threads)
    if method == "even":
        return play_evenly(lambda keys: tracker.estimate(keys).path, truth, drawn, conditions.most_clicks)
    return play_actively(tracker, truth, drawn, conditions.most_clicks)
