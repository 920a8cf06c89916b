"""Numbers and times a video's frames from its packets, decoding only as much as that takes."""

import contextlib
import dataclasses
import threading
from array import array
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from av.container import InputContainer
from av.video.stream import VideoStream

from al_core.arrays import Floats, Ints
from nextclip.media import containers, frame_order, frame_times, picture_folders
from nextclip.media.colours import brightest
from nextclip.media.folder_frames import first_picture
from nextclip.media.frame_table import NO_STAMP, FrameTable, Packets
from nextclip.media.pictures import stored_pictures
from nextclip.media.scaling import Orientation
from nextclip.values.errors import InvalidArgument, UnreadableVideo
from nextclip.values.recording_times import time_in_tags
from nextclip.values.timeline import Timeline

RATES = (0.0001, 10_000)
"""The least and the most frames a second that may be given."""
_TRIAL_FRAMES = 48
_WITHOUT_PTS = {"avi", "asf"}  # they store when a packet is decoded, but not when it is shown
_EMPTY_MPEG4 = 16  # bytes; such a packet says "as before", or stands in for a frame packed with another


class _Stream(NamedTuple):
    packets: Packets
    hidden: Ints
    """The packets that an edit list leaves out."""
    unit: float
    last_lasts: float
    """Seconds, of the time base and of the last frame; 0 if the file does not say."""
    raw: bool
    joinable: bool
    has_pts: bool
    reorders: bool
    codec: str
    stated_rate: float | None
    start: float
    """The earliest timestamp of its picture and sound."""
    cut_short: bool
    recorded_at: datetime | None


def survey(path: Path, fps: float | None = None, count: int | None = None) -> FrameTable:
    """Of a video file, or a folder or zip of numbered pictures. `fps` times one without timestamps.

    A damaged frame keeps its number. But where the video is known to have `count` frames, and has that
    many only without its damaged ones, they are left out, so that its labels stay on their pictures.
    """
    if fps is not None and not RATES[0] <= fps <= RATES[1]:
        raise InvalidArgument(f"fps must be from {RATES[0]:g} to {RATES[1]:,}, not {fps:g}.")
    try:
        details = path.stat()
    except OSError as error:
        raise UnreadableVideo(f"it cannot be read ({error.strerror})") from error
    state = details.st_ino, details.st_size, details.st_mtime_ns
    with _turn(path):  # a page asks for many previews of one file at once
        if count is None:
            return _survey(path, state, fps, None)
        with contextlib.suppress(UnreadableVideo):
            if (table := _survey(path, state, fps, None)).timeline.frames == count:
                return table
        return _survey(path, state, fps, count)


@lru_cache(maxsize=64)
def _turn(_path: Path) -> threading.Lock:
    return threading.Lock()


@lru_cache(maxsize=16)
def _survey(path: Path, _state: object, fps: float | None, count: int | None) -> FrameTable:
    table = _of_pictures(path, fps) if picture_folders.holds_pictures(path) else _of_file(path, fps, count)
    if not table.shown.colours.deep_grey:
        return table
    samples = np.unique(table.key_frames[np.linspace(0, len(table.key_frames) - 1, 9).astype(int)])
    peak = max(brightest(frame) for _, frame, _ in stored_pictures(path, table, samples, 1))
    bits = next(depth for depth in (8, 10, 12, 14, 16) if peak < 2**depth)
    colours = dataclasses.replace(table.shown.colours, bits=bits)
    return dataclasses.replace(table, shown=dataclasses.replace(table.shown, colours=colours))


def _of_pictures(path: Path, fps: float | None) -> FrameTable:
    with picture_folders.opened(path) as folder:
        count, missing = len(folder.names), picture_folders.missing_numbers(folder.names)
        shown = first_picture(folder)
    seconds, notes = _even_times(count, fps, None)
    if missing:
        notes += (f"its pictures' numbers have {missing:,} gaps; frames count the pictures that are there",)
    timeline = Timeline.of(shown.width, shown.height, seconds, guessed=fps is None)
    return FrameTable(timeline, shown, True, notes, np.arange(count), None)


def _even_times(count: int, given: float | None, stated: float | None) -> tuple[Floats, tuple[str, ...]]:
    rate = given or stated or frame_times.GUESSED_RATE
    guess = f"it states no frame rate, so {rate:g} a second is a guess; add it with --fps to set the rate"
    return np.arange(count + 1) / rate, () if given or stated else (guess,)


def _of_file(path: Path, fps: float | None, count: int | None) -> FrameTable:
    with containers.open_video(path) as (container, opened):
        stream = _read(container, opened, path.stat().st_size)
    pts, dts = (
        np.where(stamps == NO_STAMP, np.nan, stamps * stream.unit)
        for stamps in (stream.packets.pts, stream.packets.dts)
    )
    stamps = pts if stream.has_pts else dts
    stamps[stream.hidden] = np.nan
    usual = frame_times.usual_gap(stamps, stream.last_lasts or 1 / frame_times.GUESSED_RATE)
    key = np.isin(np.arange(len(stamps)), stream.packets.keys)
    recording = frame_times.recordings(stamps, dts, key, usual, stream.joinable)
    order, shown = _order(path, stream, stamps, recording, count)

    untimed = stream.raw or not np.isfinite(stamps[order]).any()
    if untimed:
        seconds, notes = _even_times(len(order), fps, stream.stated_rate)
        origin = 0.0
    else:
        seconds = frame_times.frame_times(stamps[order], recording[order], usual, stream.last_lasts or usual)
        origin = _origin(stream, float(seconds[0]))
        notes = ("it has timestamps of its own, so --fps does not apply to it",) if fps else ()
    if stream.cut_short:
        notes += (f"the recording is cut short; its first {len(order):,} frames are there",)
    guessed = untimed and not (fps or stream.stated_rate)
    timeline = Timeline.of(
        shown.width, shown.height, seconds - origin, max(origin, 0), guessed, stream.recorded_at
    )
    return FrameTable(timeline, shown, untimed, notes, order, stream.packets)


def _origin(stream: _Stream, first: float) -> float:
    """The timestamp that a player shows as 0: the first frame's, unless sound comes before it."""
    lead = first - max(stream.start, 0)
    belongs = lead > 0.001 and not (stream.joinable and lead > frame_times.LONGEST_PAUSE)
    return first - lead if belongs else first


def _order(
    path: Path, stream: _Stream, stamps: Floats, recording: Ints, count: int | None
) -> tuple[Ints, Orientation]:
    """By the timestamps where they can be trusted, and otherwise by decoding all of it."""
    shown = np.setdiff1d(np.arange(len(stamps)), stream.hidden)
    keys = np.intersect1d(stream.packets.keys, shown)
    ranked = shown if stream.raw else shown[np.lexsort((stamps[shown], recording[shown]))]
    reordered = not np.array_equal(ranked, shown)
    if stream.reorders:
        trusted = stream.has_pts and not stream.raw and bool(np.isfinite(stamps[shown]).all())
    else:
        trusted = not reordered
    pictures = shown[stream.packets.sizes[shown] >= _EMPTY_MPEG4] if stream.codec == "mpeg4" else shown
    if trusted and len(pictures) == len(shown):
        start = frame_order.trial(path, 1)
        if _has_other_packets(stream, start) or (stream.reorders and not reordered):  # a copy can lose that
            start = frame_order.trial(path, _TRIAL_FRAMES)
        order = frame_order.by_stamps(ranked, keys, start)
        if order is not None and count in (None, len(order)):
            return order, start.shown
    whole = frame_order.trial(path, None)
    pictures = pictures[:0] if _has_other_packets(stream, whole) else pictures
    return frame_order.by_decoding(whole, keys, pictures, count), whole.shown


def _has_other_packets(stream: _Stream, start: frame_order.Trial) -> bool:
    """A camcorder's H.264 may have a packet for each field, and VP8 has frames that are never shown."""
    return stream.codec == "vp8" or (stream.codec == "h264" and start.interlaced)


def _read(container: InputContainer, stream: VideoStream, file_size: int) -> _Stream:
    rows, keys, palettes, hidden = array("q"), array("q"), array("q"), array("q")
    paletted = stream.cctx.pix_fmt == "pal8"
    last_lasts = 0
    for place, packet in enumerate(containers.packets(container, stream)):
        if place == containers.MOST_FRAMES:
            raise UnreadableVideo(f"it has more than {containers.MOST_FRAMES:,} frames; split it")
        position, pts, dts = packet.pos, packet.pts, packet.dts
        rows.append(-1 if position is None else position)
        rows.extend((packet.size, NO_STAMP if pts is None else pts, NO_STAMP if dts is None else dts))
        if packet.is_keyframe:
            keys.append(place)
        if packet.is_discard:
            hidden.append(place)
        if paletted and packet.has_sidedata("palette"):
            palettes.append(place)
        last_lasts = packet.duration or 0
    positions, sizes, all_pts, all_dts = np.asarray(rows).reshape(-1, 4).T
    unit = float(stream.time_base)
    return _Stream(
        Packets(positions, sizes, all_pts, all_dts, np.asarray(keys), np.asarray(palettes)),
        np.asarray(hidden),
        unit,
        max(last_lasts * unit, 0) * (container.format.name not in _WITHOUT_PTS),
        raw=containers.is_raw(container),
        joinable=containers.can_be_joined(container),
        has_pts=container.format.name not in _WITHOUT_PTS,
        reorders=stream.cctx.has_b_frames,
        codec=stream.cctx.name,
        stated_rate=_stated_rate(stream),
        start=(container.start_time or 0) / 1_000_000,
        cut_short=containers.is_cut_short(stream, file_size),
        recorded_at=time_in_tags({**stream.metadata, **container.metadata}),
    )


def _stated_rate(stream: VideoStream) -> float | None:
    """The rate in the codec's own headers."""
    rate = float(stream.cctx.framerate or 0)
    return rate if RATES[0] <= rate <= RATES[1] else None
