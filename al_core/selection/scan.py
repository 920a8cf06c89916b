"""Runs detectors over the pool: one pass over each shard serves every label."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from al_core.arrays import Bools, Floats, Ints, kernel, read_only
from al_core.detector.learned import LearnedDetector
from al_core.detector.peaks import SHARPNESS
from al_core.detector.region_rows import QUANTUM
from al_core.detector.region_voter import RegionVoter, between
from al_core.detector.ridge import BASE
from al_core.detector.tubes import NOTHING
from al_core.detector.window_voter import WindowVoter
from al_core.detector.windows import Lengths, Scanned, describe, length_costs, vote
from al_core.selection.layouts import GroupShard, RegionLayout, StepLayout, StepShard
from al_core.selection.pool import Layout, Pool

_PLACE_WORTH = 0.5


class Scan(NamedTuple):
    """What one label's detector says of each clip."""

    scores: Floats
    """Of its best candidate."""
    doubts: Floats
    """From 0 to 1. For the whole picture: about that candidate's ends. For regions: about its steps."""
    spans: Floats
    """(clips, 2), in steps: the candidate. For regions, the whole clip."""
    steps: Ints


@dataclass(frozen=True)
class WindowReader:
    """What a worker needs of a voter. It scores a shard's clips, and gives their best candidates' rows."""

    weights: Floats
    lengths: Lengths

    @staticmethod
    def scan(readers: Sequence["WindowReader"], shard: StepShard) -> list[Scan]:
        weights = read_only(np.stack([reader.weights for reader in readers]))
        found = _best_windows(shard, weights, np.array([reader.lengths for reader in readers]))
        return [Scan(part[:, 0], part[:, 1], part[:, 2:], np.diff(shard.row_starts) - 1) for part in found]

    def rows(self, shard: StepShard, clips: Ints, spans: Floats) -> Floats:
        return _describe_each(shard, np.array(clips), np.array(spans))


@dataclass(frozen=True)
class RegionReader:
    voter: RegionVoter

    @staticmethod
    def scan(readers: Sequence["RegionReader"], shard: GroupShard) -> list[Scan]:
        starts, steps = shard.step_starts, np.diff(shard.step_starts)
        spans, scans = np.column_stack([0 * steps, steps]).astype(np.float32), []
        for reader in readers:
            along = reader.voter.scores(shard.rows, starts)
            best, doubts, _ = _step_doubts(shard.rows.firsts, along)
            mean = np.add.reduceat(doubts, starts[:-1]) / steps
            scans.append(Scan(np.maximum.reduceat(best, starts[:-1]), mean, spans, steps))
        return scans

    def rows(self, shard: GroupShard, clips: Ints, spans: Floats) -> Floats:
        """The mean of each step's best region, weighted by the doubt about it."""
        rows = np.zeros((len(clips), shard.rows.values.shape[1]), np.float32)
        for row, clip in zip(rows, clips.tolist(), strict=True):
            own = between(shard.rows, range(*shard.step_starts[clip : clip + 2]))
            _, doubts, best = _step_doubts(own.firsts, self.voter.scores(own))
            say = doubts[best >= 0] ** 2
            row[:] = say @ own.values[best[best >= 0]] * QUANTUM / (say.sum() + 1e-30)
        return rows


Reader = WindowReader | RegionReader


def reader_of(voter: WindowVoter | RegionVoter) -> Reader:
    return (
        RegionReader(voter)
        if isinstance(voter, RegionVoter)
        else WindowReader(voter.ridge.weights, voter.lengths)
    )


@kernel
def _best_windows(shard: StepShard, weights: Floats, lengths: Floats) -> Floats:
    """(labels, clips, 4): score, doubt about the ends, start and end."""
    found = np.empty((len(weights), len(shard.row_starts) - 1, 4), np.float32)
    costs = np.empty((len(weights), 0), np.float32)
    costed = -1
    for clip in range(found.shape[1]):
        first, last = shard.window_starts[clip], shard.window_starts[clip + 1]
        totals, spans = (
            shard.clips.totals[shard.row_starts[clip] : shard.row_starts[clip + 1]],
            shard.clips.spans[first:last],
        )
        votes = vote(Scanned(totals, spans, shard.clips.scales[first:last]), shard.blocks, weights)
        if len(totals) != costed:  # clips of one length have the same windows
            costs, costed = np.empty((len(weights), len(spans)), np.float32), len(totals)
            for label in range(len(weights)):
                centre, spread, strength, most = lengths[label]
                costs[label] = length_costs(spans, len(totals) - 1, Lengths(centre, spread, strength, most))
        for label in range(len(weights)):
            scores = votes[:, label] - costs[label]
            best = scores.argmax()
            start, end = spans[best]
            total = agreeing = 0.0
            for window in range(len(spans)):
                if scores[window] > scores[best] - 3 * SHARPNESS:
                    say = np.exp((scores[window] - scores[best]) / SHARPNESS)
                    shared = max(min(end, spans[window, 1]) - max(start, spans[window, 0]), 0)
                    total += say
                    agreeing += say * shared / (end - start + spans[window, 1] - spans[window, 0] - shared)
            found[label, clip, 0], found[label, clip, 1] = BASE + scores[best], 1 - agreeing / total
            found[label, clip, 2], found[label, clip, 3] = start, end
    return found


@kernel
def _describe_each(shard: StepShard, clips: Ints, spans: Floats) -> Floats:
    rows = np.empty((len(clips), shard.blocks.starts[-1] + 1), np.float32)
    for index, clip in enumerate(clips):
        totals = shard.clips.totals[shard.row_starts[clip] : shard.row_starts[clip + 1]]
        rows[index] = describe(totals, spans[index : index + 1], shard.blocks)[0]
    return rows


def _step_doubts(firsts: Ints, scores: Floats) -> tuple[Floats, Floats, Ints]:
    """For each step: its best score; the doubt whether that region does it, or another too; and its row."""
    best, second, rows = _best_two(firsts, scores)
    chance, other = expit(best), expit(second)
    return best, 4 * chance * (1 - chance + _PLACE_WORTH * other * (1 - other)), rows


@kernel
def _best_two(firsts: Ints, scores: Floats) -> tuple[Floats, Floats, Ints]:
    best, second = np.full(len(firsts) - 1, NOTHING), np.full(len(firsts) - 1, NOTHING)
    rows = np.full(len(firsts) - 1, -1)
    for step in range(len(best)):
        for row in range(firsts[step], firsts[step + 1]):
            second[step] = max(second[step], min(scores[row], best[step]))
            if scores[row] > best[step]:
                best[step], rows[step] = scores[row], row
    return best, second, rows


def _by_layout(pool: Pool, readers: Sequence[Reader]) -> dict[Layout, list[int]]:
    places: dict[Layout, list[int]] = {}
    for place, reader in enumerate(readers):
        layout: Layout = StepLayout(pool.space)
        if isinstance(reader, RegionReader):
            layout = RegionLayout(pool.space, reader.voter.level)
        places.setdefault(layout, []).append(place)
    return places


def scan(pool: Pool, readers: Sequence[Reader]) -> list[Scan]:
    scans: dict[int, Scan] = {}
    for layout, places in _by_layout(pool, readers).items():
        shared = pool.workers.share([readers[place] for place in places])
        calls = [(shared, shard.data) for shard in pool.shards(layout)]
        by_shard = pool.workers.map(type(readers[places[0]]).scan, calls)
        for place, parts in zip(places, zip(*by_shard, strict=True), strict=True):
            scans[place] = Scan(*map(np.concatenate, zip(*parts, strict=True)))
    return [scans[place] for place in range(len(readers))]


def scan_once(pool: Pool, detectors: Sequence[LearnedDetector]) -> list[Scan]:
    """Each detector remembers its scan of the last pool that it saw."""
    lacking = [one for one in detectors if one.memo.get("clips") is not pool.clips]
    for detector, found in zip(lacking, scan(pool, [reader_of(one.voter) for one in lacking]), strict=True):
        detector.memo.update(scan=found, clips=pool.clips)
    return [detector.memo["scan"] for detector in detectors]


def clip_chances(pool: Pool, detector: LearnedDetector, clips: Bools) -> Floats:
    """For each of these clips, in the pool's order, the chance that it shows the action."""
    return detector.voter.calibration(scan_once(pool, [detector])[0].scores[clips])


class Chosen(NamedTuple):
    """Some clips of the pool, for one label."""

    reader: Reader
    clips: Ints
    """In the pool's order."""
    spans: Floats
    extra: Any = None
    """Shared with the workers, for the function that is given the rows."""


def _plain(rows: Floats, extra: Any, first: int) -> Floats:
    return rows


def over_rows(
    pool: Pool, chosen: Sequence[Chosen], function: Callable[[Floats, Any, int], Any] = _plain
) -> list[list[Any]]:
    """For each label and each shard that holds any of its clips: `function` of their rows, the label's
    `extra` and the first one's place among its clips. It runs on the workers.
    """
    results: list[list[Any]] = [[] for _ in chosen]
    for layout, places in _by_layout(pool, [some.reader for some in chosen]).items():
        ours, shards = [chosen[place] for place in places], pool.shards(layout)
        starts = [shard.clips.start for shard in shards]
        bounds = np.array([np.searchsorted(some.clips, [*starts, len(pool.clips)]) for some in ours])
        shared = pool.workers.share(ours)
        calls = [
            (function, shared, shard.data, shard.clips.start, bounds[:, at : at + 2].tolist())
            for at, shard in enumerate(shards)
            if (bounds[:, at] < bounds[:, at + 1]).any()
        ]
        for of_shard in pool.workers.map(_over_rows, calls):
            for at, result in of_shard:
                results[places[at]].append(result)
    return results


def _over_rows(
    function: Callable[..., Any], chosen: Sequence[Chosen], shard: Any, origin: int, bounds: list[list[int]]
) -> list[tuple[int, Any]]:
    return [
        (at, function(some.reader.rows(shard, some.clips[a:b] - origin, some.spans[a:b]), some.extra, a))
        for at, (some, (a, b)) in enumerate(zip(chosen, bounds, strict=True))
        if a < b
    ]


def rows_of(pool: Pool, chosen: Sequence[Chosen]) -> list[Floats]:
    """Each label must have a clip."""
    return [np.concatenate(parts) for parts in over_rows(pool, chosen)]
