"""Generated pictures of small actors in lanes, described as the indexer would describe their regions."""

import numpy as np

from al_core.examples import Example, Features, Volume
from al_core.features.regions import describe_regions
from al_core.features.step_values import GRID, MOTION, MOTION_CHANNELS, PLACES, Steps

WIDTH, HEIGHT, SIDE = 160, 120, 10
LANES = (12, 40, 68, 96)
WALK, RUN = 0.6, 2.4  # pixels for each picture


def pictures(rng, steps, runs=(), walk=WALK):
    """Every actor walks to and fro, and runs during its (lane, first tick, last tick). Also their lefts."""
    speeds = np.full((4 * steps, len(LANES)), walk)
    for lane, start, end in runs:
        speeds[start // 2 : end // 2, lane] = RUN
    room = WIDTH - SIDE
    travelled = rng.uniform(0, 2 * room, len(LANES)) + speeds.cumsum(axis=0)
    lefts = np.abs(travelled % (2 * room) - room).astype(int)
    looks = np.kron(rng.integers(120, 256, (len(LANES), 5, 5)), np.ones((2, 2)))
    frames = np.full((len(lefts), HEIGHT, WIDTH, 3), 40, np.uint8)
    for frame, places in zip(frames, lefts, strict=True):
        for top, left, look in zip(LANES, places, looks, strict=True):
            frame[top : top + SIDE, left : left + SIDE] = look[..., None]
    return frames, lefts


def described(rng, frames):
    """The whole picture's streams are noise, so only regions can tell anything."""
    steps = len(frames) // 4
    streams = {MOTION: rng.normal(size=(steps, sum(MOTION_CHANNELS))), PLACES: np.ones((steps, 5 * GRID**2))}
    extents = np.tile(np.float32([0, 0, 1, 1]), (steps, 1))
    points, words = np.empty((0, 3), np.int32), np.empty((0, 2), np.int16)
    return Features(
        WIDTH, HEIGHT, 8 * steps, points, words, Steps(extents, streams | describe_regions(frames))
    )


def scene(rng, runs=(), steps=24):
    """An example with spans alone, and each actor's left on each picture."""
    frames, lefts = pictures(rng, steps, runs)
    video = described(rng, frames)
    return Example(video, ((0, video.length),), tuple(Volume(start, end) for _, start, end in runs)), lefts
