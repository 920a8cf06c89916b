"""Decodes a stretch of a video. It seeks only where the result is provably that of decoding it all."""

import functools
import itertools
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np

from al_core.arrays import Ints
from nextclip.media.decoding import Orientation, frames, open_video
from nextclip.model.errors import UnreadableVideo
from nextclip.model.timeline import Timeline

Picture = tuple[av.VideoFrame, Orientation]

_WORTH_SEEKING = 60  # frames
_RUN_UP = 16  # frames; some containers seek by decoding order, which runs this far ahead at most


def pictures(path: Path, timeline: Timeline, start: int, end: int) -> Iterator[Picture]:
    """The frames from `start` up to `end`."""
    if start >= _WORTH_SEEKING and (stamps := _stamps(path, timeline)) is not None:
        for picture in _sought(path, stamps, start, end):
            yield picture
            start += 1
    if start < end:
        for frame in itertools.islice(frames(path), start, end):
            yield frame.stored, frame.shown
            start += 1
    if start < end:
        raise UnreadableVideo(f"{path.name} ends before its frame {start}")


def _stamps(path: Path, timeline: Timeline) -> Ints | None:
    """Each frame's timestamp, if the packets' stamps are exactly those that indexing saw."""
    stamps, unit = _packet_stamps(path, path.stat().st_mtime_ns)
    if len(stamps) != timeline.frames:
        return None
    agree = np.allclose((stamps - stamps[0]) * unit, timeline.seconds[:-1], rtol=0, atol=1e-6)
    return stamps if agree else None


@functools.lru_cache(32)
def _packet_stamps(path: Path, _modified: int) -> tuple[Ints, float]:
    with open_video(path) as (container, stream):
        shown = (p.pts for p in container.demux(stream) if p.pts is not None and not p.is_discard)
        return np.sort(np.fromiter(shown, np.int64)), float(stream.time_base)


def _sought(path: Path, stamps: Ints, start: int, end: int) -> Iterator[Picture]:
    """Stops early at the first frame that is not the one expected."""
    with open_video(path) as (container, stream):
        try:
            shown = Orientation.of(next(container.decode(stream)), stream)
            container.seek(int(stamps[start - _RUN_UP]), stream=stream)
            whole = False  # a decoder may patch up frames until it has met a key frame
            for stored in container.decode(stream):
                whole |= stored.key_frame
                if stored.pts is not None and stored.pts < stamps[start]:
                    continue
                if not whole or stored.pts != stamps[start]:
                    return
                yield stored, shown
                if (start := start + 1) == end:
                    return
        except av.FFmpegError:
            return
