"""Fits al_core/tracking/weights.py again: `./run python benchmarks/track_weights.py SET`.

It uses every other video of the set, in order of name, so that the rest stay held out. The simulated clicks
go where the present weights ask, because the chances must hold for those clicks, which are hard ones.
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from al_core.evaluation.track_simulation import even_clicks
from al_core.tracking import trust, two_way, weights
from al_core.tracking.boxes import as_box, overlap, visible, wrong_frames
from nextclip.simulation.track_sets import TrueVideo, truth_files

CLICKS = 7


def plays(files):
    """Each track whole and cut to three quarters, forward and backward, with a weight for its video."""
    for file in files:
        video = TrueVideo(file)
        for track in video.tracks:
            frames = video.frames(track, video.size)
            pictures, cut = [frames[frame] for frame in range(len(frames))], len(frames) // 4
            for part in (np.s_[:], np.s_[::-1], np.s_[cut:], np.s_[-cut::-1]):
                yield pictures[part], track.truth[part], len(video.tracks) ** -0.4


def play(pictures, truth):
    """The tracker, and after each click its key frames and their passes."""
    tracker, keys, states = two_way.TwoWayTracker(pictures), even_clicks(truth, 1), []
    for _ in range(CLICKS):
        frame = tracker.estimate(keys).next_frame(force=True)
        states.append((keys, dict(tracker._passes)))
        keys = {**keys, frame: as_box(truth[frame])}
    tracker._scene.frames = None  # fusing needs no pictures
    tracker._scene._background.cache_clear()
    return tracker, states


def fit(samples):
    signs, outcomes, shares = map(np.concatenate, zip(*samples, strict=True))
    model = LogisticRegression(max_iter=1000).fit(signs[:, 1:], outcomes, shares)
    return np.r_[model.intercept_, model.coef_[0]].round(2).tolist()


def main(folder):
    files = truth_files(folder)[::2]
    played = [
        (*play(frames, truth), truth, share) for frames, truth, share in plays(files) if visible(truth).any()
    ]

    stay, get = [], []
    for _, states, truth, share in played:
        for (key, _, forward), each in {
            start: p for _, passes in states for start, p in passes.items()
        }.items():
            rows = each.rows
            on = overlap(rows[:, :4], truth[key :: 1 if forward else -1][: len(rows)]) > trust.ON_OBJECT
            signs = trust.signs(rows)[1:]
            for samples, before in ((stay, on[:-1]), (get, ~on[:-1])):
                samples.append((signs[before], on[1:][before], np.full(before.sum(), share / 2)))
    weights.STAY_ON, weights.GET_ON = fit(stay), fit(get)

    wrong = []
    for tracker, states, truth, share in played:
        for keys, passes in states:
            tracker._passes, tracker._fused = dict(passes), {}
            missed = wrong_frames(tracker.estimate(keys).path, truth)
            for frames, stretch in tracker.stretches(keys):
                free = ~np.isin(frames, list(keys)) & np.isnan(stretch.told_doubt)
                wrong.append(
                    (stretch.signs[free], missed[frames][free], np.full(free.sum(), 10 * share / len(truth)))
                )
    weights.WRONG = fit(wrong)

    file = Path(weights.__file__)
    lines = "".join(f"{name} = {getattr(weights, name)}\n" for name in ("STAY_ON", "GET_ON", "WRONG"))
    file.write_text(file.read_text().partition("STAY_ON")[0] + lines)
    print(f"Fitted on {', '.join(path.stem for path in files)}:\n{lines}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
