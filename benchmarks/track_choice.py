"""What the choice of frame gains: `./run python -m benchmarks.track_choice SET [plays|together|leaving]`.

plays     every track four times (whole and cut to three quarters, forward and backward), as one play is noisy
together  each video with several tracks: one budget and each other's paths, against one by one
leaving   each track that ends before its video does: the answers "not visible" that it takes
"""

import argparse
from pathlib import Path

import numpy as np

from al_core.evaluation.track_simulation import REPORTED, even_clicks, play_actively, summarise
from al_core.tracking.boxes import as_box, overlap, visible, wrong_frames
from al_core.tracking.estimate import best_click
from al_core.tracking.neighbours import neighbours
from al_core.tracking.two_way import TwoWayTracker
from benchmarks.track_weights import plays as each_play
from nextclip.simulation.track_sets import TrueTrack, TrueVideo, truth_files

MOST_CLICKS = 33


def plays(files):
    for name, part in (("tuning", files[::2]), ("held out", files[1::2])):
        runs, even = [], []
        for pictures, truth, _ in each_play(part):
            runs.append(play_actively(TwoWayTracker(pictures), truth, truth, MOST_CLICKS))
            tracker = TwoWayTracker(pictures)
            paths = [tracker.estimate(even_clicks(truth, clicks)).path for clicks in REPORTED]
            even.append([wrong_frames(path, truth).mean() for path in paths])
        summary = summarise(runs)
        for clicks, evenly in zip(REPORTED, np.mean(even, axis=0), strict=True):
            print(
                f"{name}, {len(runs)} plays, {clicks} clicks: {summary.wrong[clicks]:.2%}, even {evenly:.2%}"
            )
        print(f"{name}: {summary.stopping}")


def swapped(path, track, tracks):
    """The frames on which the box has left its object for another."""
    elsewhere = np.zeros(len(path), bool)
    for other in tracks:
        for index in range(len(path)):
            if other is not track and 0 <= (frame := track.start + index - other.start) < len(other.truth):
                elsewhere[index] |= overlap(path[index], other.truth[frame]) > 0.5
    return elsewhere & (overlap(path, track.truth) < 0.25)


def together(files):
    for video in (video for file in files if len((video := TrueVideo(file)).tracks) > 1):
        tracks = video.tracks
        trackers = [TwoWayTracker(video.frames(track, video.size)) for track in tracks]
        for way in ("one by one", "together"):
            keys = [even_clicks(track.truth, 1) for track in tracks]
            while True:
                alone = [
                    (t.start, each.estimate(k)) for t, each, k in zip(tracks, trackers, keys, strict=True)
                ]
                estimates = []
                for index, track in enumerate(tracks):
                    others = alone[:index] + alone[index + 1 :] if way == "together" else []
                    around = neighbours(
                        keys[index], range(track.start, track.start + len(track.truth)), others
                    )
                    estimates.append(trackers[index].estimate(keys[index], around))
                if (click := best_click(estimates)) is None:
                    break
                index, frame = click
                keys[index] = {**keys[index], frame: as_box(tracks[index].truth[frame])}
            ends = list(zip((estimate.path for estimate in estimates), tracks, strict=True))
            wrong = np.mean([wrong_frames(path, track.truth).mean() for path, track in ends])
            swaps = sum(swapped(path, track, tracks).sum() for path, track in ends)
            print(f"{video.name}, {way}: {sum(map(len, keys))} clicks, {wrong:.1%} wrong, {swaps} swapped")


def leaving(files):
    for video in map(TrueVideo, files):
        count = max(track.start + len(track.truth) for track in video.tracks)
        for track in (track for track in video.tracks if len(track.truth) + 20 < count):
            truth = np.full((count, 4), np.nan)
            truth[track.start : track.start + len(track.truth)] = track.truth
            frames = video.frames(TrueTrack(track.name, 0, truth), video.size)
            for order in (np.arange(count), np.arange(count)[::-1]):
                order = order[visible(truth[order]).argmax() :]
                if visible(truth[order[-20:]]).any():
                    continue
                tracker, keys = (
                    TwoWayTracker([frames[frame] for frame in order]),
                    even_clicks(truth[order], 1),
                )
                while (frame := (estimate := tracker.estimate(keys)).next_frame()) is not None:
                    keys[frame] = as_box(truth[order[frame]])
                wrong = wrong_frames(estimate.path, truth[order]).mean()
                print(
                    f"{video.name}/{track.name}: {list(keys.values()).count(None)} answers, {wrong:.1%} wrong"
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("set", type=Path)
    parser.add_argument("only", nargs="?", choices=["plays", "together", "leaving"])
    options = parser.parse_args()
    for part in (plays, together, leaving):
        if options.only in (None, part.__name__):
            part(truth_files(options.set))
