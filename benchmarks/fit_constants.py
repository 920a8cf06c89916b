"""Fits the constants of al_core/detector/constants.py, and prints them.

    ./run python -m benchmarks.fit_constants SETS WORK [--only NAME...]

Only every second label, in alphabetical order, is used, with seeds that docs/accuracy.md does not use. The
priors of calibration minimise the log loss on test clips. Each other constant is tried at a few values about
its own, on the studies that it bears on; differences under about 0.02 are noise.
"""

from dataclasses import replace
from functools import cache
from itertools import islice

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit

from al_core.detector import constants
from al_core.detector.calibration import Calibration
from al_core.detector.window_voter import WindowVoter, window_scores
from al_core.evaluation.simulation import Scenario, Trial
from benchmarks import accuracy

SEEDS = range(100, 102)
CLIPS = {"jhmdb": "clip_ap", "biisc": "clip_ap", "ucf24": "temporal_ap_50"}
REGIONS = {"ucsd_ped1": "frame_auc", "jhmdb_wall": "temporal_ap_50"}
SEARCHED = {
    "NOISE": (CLIPS, (0.1, 0.2, 0.4)),
    "NEAR_MISS": (CLIPS, (0, 0.25, 0.4)),
    "LENGTH_STRENGTH": (CLIPS, (0.06, 0.12, 0.24)),
    "MOST_LENGTH_COST": (CLIPS, (0.03, 0.06, 0.15)),
    "RUNNER_UP": ({"ucf24": "count_ratio"}, (0, 2, 4)),
    "BOUNDARY": (CLIPS, (0.38, 0.48, 0.58)),
    "SOFTNESS": (CLIPS, (0.03, 0.05, 0.1)),
    "ENDS_WORTH": (CLIPS, (0, 1, 3)),
    "GROUP_PENALTY": (REGIONS, (0.3, 1, 3)),
    "MOVER_PENALTY": (REGIONS, (0.05, 0.2, 1)),
    "TUBE_THRESHOLD": (REGIONS, (-1.5, -0.5, 0.5)),
}


def trials(arguments, source, scenario):
    videos, labels, _ = accuracy.load(arguments, source)
    viewings = [labels[::2]] if scenario.together else [[label] for label in labels[::2]]
    return [Trial(list(videos.values()), some, seed, scenario) for some in viewings for seed in SEEDS]


def calibration_cases(arguments):
    """For each detector: its held-out scores and their truth, then those of the test videos, and a weight."""
    for source in ("jhmdb", "biisc", "ut_interaction", "ucf24"):
        for trial in (played := trials(arguments, source, Scenario())):
            space = trial.pool.space
            shows = np.array([trial.labels[0] in video.actions for video in trial.test])
            for method in (accuracy.AUTO, accuracy.RANDOM):
                picked = list(islice(trial.picks(method), 26))
                for count in (2, 10, 26):
                    examples = trial.states([*trial.first, *picked[:count]])[0].examples
                    voter, held_out = WindowVoter.train(space, examples)
                    clips = (space.scan_once(video.features) for video in trial.test)
                    scores = [
                        window_scores(c, space.blocks, voter.ridge.weights, voter.lengths).max()
                        for c in clips
                    ]
                    yield held_out.scores, held_out.positive, np.array(scores), shows, 1 / len(played)


def fit_curve(cases, start):
    def prior_of(logs):
        return type(start)(*np.exp(logs).round(3).tolist())

    def loss(logs):
        total = 0
        for held_out, positive, scores, shows, weight in cases:
            odds = Calibration.fit(held_out, positive, type(start)(*np.exp(logs))).log_odds(scores)
            total -= weight * log_expit(np.where(shows, odds, -odds)).sum() / shows.sum()
        return total

    first = np.log(start)
    simplex = np.vstack([first, first + np.diag([-0.4, 0.4, 0.08, 0.5, -0.5])])
    found = minimize(loss, first, method="Nelder-Mead", options={"initial_simplex": simplex, "maxfev": 90})
    return prior_of(found.x), loss(first), found.fun


def search(arguments, name, trials_of):
    studies, values = SEARCHED[name]
    kept = getattr(constants, name)
    for value in values:
        setattr(constants, name, value)
        means = {}
        for source, metric in studies.items():
            curves = [
                c for trial in trials_of(source) for c in trial.play("auto", accuracy.AUTO, whole_pool=False)
            ]
            scores = [curve.measurements[-1].metrics[metric] for curve in curves]
            means[source] = round(float(np.mean([score for score in scores if score is not None])), 3)
        print(f"{name} = {value}: {means}")
    setattr(constants, name, kept)


def main():
    parser = accuracy.parser_of(__doc__)
    parser.add_argument("--only", nargs="*", default=["WINDOW_CURVE", *SEARCHED])
    arguments = parser.parse_args()

    @cache
    def trials_of(source):
        scenario = accuracy.STUDIES[source][2]
        return trials(
            arguments, source, scenario if scenario.in_minutes else replace(scenario, checkpoints=(10,))
        )

    for name in arguments.only:
        if name == "WINDOW_CURVE":
            prior, before, after = fit_curve(list(calibration_cases(arguments)), constants.WINDOW_CURVE)
            print(f"{name} = {prior}: log loss {after:.3f}, from {before:.3f}")
        else:
            search(arguments, name, trials_of)


if __name__ == "__main__":
    main()
