"""Asks why the thesis's criterion prefers negatives, for docs/selection.md.

    ./run python -m benchmarks.negative_preference SETS WORK

For the best hypothesis of each kind it counts the votes cast on the pool. As a control, it takes whichever
of the two detectors casts more votes and drops votes at random until both cast as many in every clip.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.stats import entropy

from al_core.detector.hough_tables import numbered_together
from al_core.detector.voting import cast_votes
from al_core.evaluation.simulation import Scenario, Trial
from al_core.examples import Example, Volume
from al_core.selection.fan_out import look_ahead
from al_core.selection.lookahead import HoughLookahead, best_hypotheses
from benchmarks.accuracy import load
from benchmarks.accuracy_report import table

METHOD = HoughLookahead()
POOLS = {
    "ut_interaction": (Scenario(first=4, stitch=2), 5),
    "ucf24": (Scenario(positive_share=0.08), 10),
    "jhmdb": (Scenario(), 2),
}


def votes_on(clips, examples):
    detector = METHOD.train(examples)
    for clip in clips:
        words = numbered_together(clip.words, METHOD.settings.vocabulary_size)
        size = np.array([clip.width, clip.height, clip.length])
        yield cast_votes(clip.points, words, size, detector.tables, detector.top)[0][:3].T


def certainty(votes, clip):
    """1 - H, as in equation 3.4."""
    bins = np.ceil(np.divide([clip.width, clip.height, clip.length], METHOD.settings.bin_size)).prod()
    counts = np.bincount(votes // METHOD.settings.bin_size @ [1, 32, 1024])
    return 1 - entropy(counts) / np.log(bins) if len(votes) and bins > 1 else 0


def measure(trial, rng):
    label = trial.states(trial.first)[0]
    outlook = look_ahead(METHOD, trial.pool, label.examples, label.unlabelled)
    found, clips = outlook.hypotheses, [trial.pool.clips[at] for at in np.flatnonzero(label.unlabelled)]
    if not found.positive.any():
        return {}
    votes = []
    for kind in (~found.positive, found.positive):
        best = np.where(kind, outlook.values, -1).argmax()
        left, top, start, right, bottom, end = found.bounds[best].tolist()
        actions = (Volume(start, end, (left, top, right, bottom)),) if found.positive[best] else ()
        clip = trial.pool.clips[found.clips[best]]
        votes.append(list(votes_on(clips, [*label.examples, Example(clip, ((0, clip.length),), actions)])))
    now = sum(map(len, votes_on(clips, label.examples)))
    counts = [min(map(len, pair)) for pair in zip(*votes, strict=True)]
    levelled = [
        np.mean(
            [certainty(rng.permutation(v)[:n], clip) for v, n, clip in zip(some, counts, clips, strict=True)]
        )
        for some in votes
    ]
    shows = [
        bool(trial.true_actions(clip)) for clip in found.clips[best_hypotheses(found.clips, outlook.values)]
    ]
    return {
        "positives in the pool": np.mean(shows),
        "in the top 5": np.mean(shows[:5]),
        "a negative wins": float(not found.positive[outlook.values.argmax()]),
        "votes, best negative": sum(map(len, votes[0])) / now,
        "votes, best positive": sum(map(len, votes[1])) / now,
        "its lead": outlook.values[~found.positive].max() - outlook.values[found.positive].max(),
        "lead with equal votes": levelled[0] - levelled[1],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--workers", type=int, default=2)
    arguments, rows = parser.parse_args(), []
    for name, (scenario, seeds) in POOLS.items():
        named, labels, _ = load(arguments, name, words=True)
        videos = list(named.values())
        results = defaultdict(list)
        for label in labels:
            for seed in range(seeds):
                for key, value in measure(
                    Trial(videos, [label], seed, scenario), np.random.default_rng(0)
                ).items():
                    results[key].append(value)
        rows.append([name, *(float(np.mean(values)) for values in results.values())])
    table("The first round of `lookahead`", ["pool", *results], rows)


if __name__ == "__main__":
    main()
