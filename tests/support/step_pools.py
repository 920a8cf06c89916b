"""Generated step vectors for the learned detector's tests: scenes, with an action planted in some."""

import numpy as np

from al_core.examples import Example, Features, Volume
from al_core.features.step_values import APPEARANCE, GRID, MOTION, MOTION_CHANNELS, PLACES, STEP_TICKS, Steps
from al_core.selection.pool import InlineWorkers, Pool
from al_core.selection.round import LabelState, Round

WIDTH = 24
SIGNS = np.random.default_rng(1).normal(size=(3, WIDTH + sum(MOTION_CHANNELS)))


def video(rng, steps=16, at=None, kind=0, strength=1.0, cell=(3, 8)):
    """The action of this `kind` fills the steps `at`, in one cell (row, column) of the picture."""
    values = 0.6 * rng.normal(size=SIGNS.shape[1]) + 0.5 * rng.normal(size=(steps, SIGNS.shape[1]))
    places = np.zeros((steps, GRID, GRID, 5))
    places[:, 9, 1, :2] = 50  # something else always moves rightwards
    if at:
        values[slice(*at)] += strength * SIGNS[kind]
        places[slice(*at), *cell, ::2] = 50
    streams = {APPEARANCE: values[:, :WIDTH], MOTION: values[:, WIDTH:], PLACES: places.reshape(steps, -1)}
    extents = np.tile(np.float32([0.1, 0.1, 0.9, 0.9]), (steps, 1))
    points, words = np.empty((0, 3), np.int32), np.empty((0, 2), np.int16)
    return Features(120, 120, steps * STEP_TICKS, points, words, Steps(extents, streams))


def volume(at, box=None):
    return Volume(at[0] * STEP_TICKS, at[1] * STEP_TICKS, box)


def example(features, at=None, box=None):
    return Example(features, ((0, features.length),), (volume(at, box),) if at else ())


def planted(rng, count=60, every=6, **options):
    """Clips, and where each one's action is, or None."""
    starts = [int(rng.integers(1, 11)) if index % every == 0 else None for index in range(count)]
    spans = [start and (start, start + 4) for start in starts]
    return [video(rng, at=span, **options) for span in spans], spans


def state(clips, spans, labelled, name="jump", meaning=None):
    examples = [example(clips[index], spans[index]) for index in labelled]
    return LabelState(name, examples, ~np.isin(np.arange(len(clips)), labelled), lambda: meaning)


def round_of(clips, *labels, depth=8, leased=(), workers=None, shard_size=64):
    pool = Pool(clips, workers or InlineWorkers(), shard_size)
    return Round(pool, labels, np.isin(np.arange(len(clips)), leased), depth, np.random.default_rng(0))
