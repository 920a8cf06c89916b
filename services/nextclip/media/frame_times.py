"""Makes the times that a player shows out of timestamps that may be missing, repeat, jump or start again."""

import numpy as np
from numpy.typing import NDArray

from al_core.arrays import Floats, Ints

GUESSED_RATE = 25.0
LONGEST_PAUSE = 10.0
"""Seconds. In a file that can be joined, a longer gap is a join, as it is to FFmpeg."""


def usual_gap(stamps: Floats, otherwise: float) -> float:
    gaps = np.diff(np.unique(stamps[np.isfinite(stamps)]))
    return float(np.median(gaps)) if len(gaps) else otherwise


def recordings(pts: Floats, dts: Floats, key: NDArray[np.bool_], usual: float, joinable: bool) -> Ints:
    """For each packet, how many times the clock has started anew before it. Missing stamps are NaN."""
    stamped = np.flatnonzero(np.isfinite(pts))
    step, decoding_step = np.diff(pts[stamped]), np.diff(dts[stamped])
    # A reordered frame steps back too, but it is never a key frame, and its decoding time goes on.
    anew = (step < -4 * usual) & (key[stamped[1:]] | (decoding_step < -4 * usual))
    if joinable:
        anew |= step > max(LONGEST_PAUSE, 10 * usual)
    starts = np.zeros(len(pts), np.int64)
    starts[stamped[1:][anew]] = 1
    return starts.cumsum()


def frame_times(stamps: Floats, recording: Ints, usual: float, last_lasts: float) -> Floats:
    """(frames + 1,) rising seconds on the first recording's clock, for frames in the order shown."""
    times: list[Floats] = []
    for part in np.split(stamps, np.flatnonzero(np.diff(recording)) + 1):
        rising = _rising(part, usual)
        times.append(rising - rising[0] + times[-1][-1] + usual if times else rising)
    return np.append(np.concatenate(times), times[-1][-1] + last_lasts)


def _rising(stamps: Floats, usual: float) -> Floats:
    """Frames whose stamp is missing or repeats another share the time between their neighbours."""
    places = np.arange(len(stamps))
    stamped = places[np.isfinite(stamps)]
    if not len(stamped):
        return places * usual
    values, first = np.unique(np.sort(stamps[stamped]), return_index=True)
    known = stamped[first]
    beyond = places - places.clip(known[0], known[-1])
    return np.asarray(np.interp(places, known, values) + beyond * usual)
