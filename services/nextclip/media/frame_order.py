"""Finds which packets are frames, and in which order a player shows them."""

import itertools
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np

from al_core.arrays import Ints
from nextclip.media.containers import decoded, open_video, packets
from nextclip.media.scaling import Orientation
from nextclip.values.errors import UnreadableVideo

_MOST_DAMAGE = 0.1  # the share of packets that may fail; a player passes over them too


@dataclass(frozen=True)
class Trial:
    """What came of decoding a file from its start."""

    shown: Orientation
    interlaced: bool
    order: list[int]
    """The packets that gave a frame, as their frames came."""
    damaged: list[int]


def trial(path: Path, frames: int | None) -> Trial:
    """Decode until that many frames have come, or all of it."""
    order: list[int] = []
    damaged: list[int] = []
    first: av.VideoFrame | None = None
    with open_video(path) as (container, stream):
        stream.cctx.options = {"skip_loop_filter": "all"}  # nobody looks at these pictures
        for place, packet in enumerate(itertools.chain(packets(container, stream), [None])):
            came = decoded(stream, packet, place)
            if came is None and packet is not None:
                damaged.append(place)
            for frame in came or ():
                first = first or frame
                order.append(place - (packet is None) if frame.pts is None else frame.pts)
            if frames is not None and len(order) >= frames:
                break
        if first is None:
            raise UnreadableVideo("none of its frames can be decoded")
        return Trial(Orientation.of(first, stream), first.interlaced_frame, order, damaged)


def by_stamps(ranked: Ints, keys: Ints, start: Trial) -> Ints | None:
    """Of the packets `ranked` by their timestamps, those that are frames; None if the trial belies them."""
    # A broadcast recording starts with packets that need pictures from before it. They are not frames.
    first = np.flatnonzero(np.isin(ranked, [start.order[0], *keys[:1]]))
    if not len(first):
        return None
    order = ranked[first[0] :]
    expected = order[~np.isin(order, start.damaged)][: len(start.order)]
    return order if expected.tolist() == start.order else None


def by_decoding(whole: Trial, keys: Ints, pictures: Ints, count: int | None) -> Ints:
    """The packets that gave a frame, with each damaged one in its place unless `count` leaves no room.

    Those that must hold `pictures` are damaged if they gave none, though the decoder did not say so.
    """
    order = np.array(list(dict.fromkeys(whole.order)))
    first = min([whole.order[0], *keys[:1]])
    refused = np.array(whole.damaged, np.int64)
    silent = pictures[pictures > order[:2].max()]  # before that, they lack pictures from before the file
    damaged = np.setdiff1d(np.union1d(refused[refused >= first], silent), order)
    if count is not None and count != len(order) + len(damaged):
        return order[:count]
    if len(damaged) > _MOST_DAMAGE * (len(order) + len(damaged)) and count is None:
        raise UnreadableVideo(
            f"it is damaged: {len(damaged)} of {len(order) + len(damaged)} frames cannot be decoded"
        )
    before_later_packets = np.searchsorted(np.maximum.accumulate(order), damaged)
    return np.insert(order, before_later_packets, damaged)
