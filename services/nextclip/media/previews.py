"""What a browser is shown of a video: an upright proxy whose frames it can count, and a strip of stills."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import VideoReformatter

from al_core.arrays import Bytes
from nextclip.media.decoding import decode
from nextclip.media.scaling import Scaler
from nextclip.media.survey import survey
from nextclip.values.timeline import Timeline

STILLS = 16
"""In a strip, side by side."""
_STILL_PIXELS = 192 * 144
_PROXY_PIXELS = 1280 * 720
_CLIP_PIXELS = 640 * 360
_MILLISECOND = Fraction(1, 1000)
_BRIEFEST_FRAME = 4  # milliseconds; a browser must be able to seek into the middle of each
# No B-frames, so no edit list; and a key frame is never far back, so a step is quick.
_ENCODER = {"preset": "ultrafast", "crf": "21", "g": "15", "bf": "0", "threads": "1"}
_CLIP_ENCODER = _ENCODER | {"preset": "veryfast", "g": "60"}
# Unless all of these are stated, a browser guesses the colours from the picture's size.
_COLOURS = {"colorspace": "smpte170m", "color_primaries": "bt709", "color_trc": "bt709", "color_range": "tv"}


def proxy_times(timeline: Timeline, start: int, end: int) -> list[int]:
    """The millisecond at which each frame of the proxy appears, and that at which the last ends."""
    true = np.rint((timeline.seconds[start : end + 1] - timeline.seconds[start]) * 1000).astype(np.int64)
    least = _BRIEFEST_FRAME * np.arange(len(true))
    return [int(time) for time in np.maximum.accumulate(true - least) + least]


def write_proxy(source: Path, timeline: Timeline, start: int, end: int, target: Path) -> None:
    """H.264 in MP4, with one frame for each of the video's, at `proxy_times`."""
    _write(source, timeline, range(start, end), _fitted(timeline, _PROXY_PIXELS), _ENCODER, target)


def write_clips(source: Path, timeline: Timeline, spans: Iterable[tuple[int, int, Path]]) -> None:
    """As proxies, but smaller, to train on."""
    for start, end, target in spans:
        _write(source, timeline, range(start, end), _fitted(timeline, _CLIP_PIXELS), _CLIP_ENCODER, target)


def _write(
    source: Path,
    timeline: Timeline,
    frames: range,
    size: tuple[int, int],
    options: dict[str, str],
    target: Path,
) -> None:
    times = proxy_times(timeline, frames.start, frames.stop)
    lengths, to_yuv = dict(zip(times, np.diff(times).tolist(), strict=False)), VideoReformatter()
    rate = Fraction(1000 * len(frames), times[-1]).limit_denominator(1001) or 1
    with av.open(target, "w", format="mp4", options={"movflags": "faststart"}) as container:
        stream = container.add_stream("libx264", rate, options=options | _COLOURS)
        stream.cctx.width, stream.cctx.height = size
        stream.cctx.time_base = stream.time_base = _MILLISECOND

        def write(frame: av.VideoFrame | None) -> None:
            for packet in stream.encode(frame):
                packet.duration = lengths[packet.pts or 0]
                container.mux(packet)

        for picture, time in zip(_pictures(source, timeline, frames, size), lengths, strict=True):
            frame = to_yuv.reformat(av.VideoFrame.from_ndarray(picture, "rgb24"), format="yuv420p", threads=1)
            frame.pts, frame.time_base = time, _MILLISECOND
            write(frame)
        write(None)


def write_strip(source: Path, timeline: Timeline, start: int, end: int, target: Path) -> None:
    """A JPEG of the middle frame of each of `STILLS` equal parts."""
    import cv2  # slow to import

    wanted = [start + (2 * part + 1) * (end - start) // (2 * STILLS) for part in range(STILLS)]
    frames = sorted(set(wanted))
    stills = dict(
        zip(frames, _pictures(source, timeline, frames, _fitted(timeline, _STILL_PIXELS)), strict=True)
    )
    strip = np.hstack([stills[frame][..., ::-1] for frame in wanted])
    target.write_bytes(cv2.imencode(".jpg", strip, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes())


def _pictures(
    source: Path, timeline: Timeline, wanted: Sequence[int], size: tuple[int, int]
) -> Iterator[Bytes]:
    table = survey(source, count=timeline.frames)
    scale = Scaler(table.shown, size, "rgb24")
    return (scale(frame.stored) for frame in decode(source, table, wanted, threads=2))


def _fitted(timeline: Timeline, most_pixels: int) -> tuple[int, int]:
    """Even sides, as H.264 needs."""
    shrink = min(math.sqrt(most_pixels / (timeline.width * timeline.height)), 1)
    return max(round(timeline.width * shrink / 2), 1) * 2, max(round(timeline.height * shrink / 2), 1) * 2
