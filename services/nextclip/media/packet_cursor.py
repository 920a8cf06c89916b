"""Reads a file's packets by their place in it, seeking where that is quicker than reading on."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.video.stream import VideoStream

from nextclip.media.containers import can_be_joined, is_raw, open_video, packets
from nextclip.media.frame_table import NO_STAMP, Packets
from nextclip.values.errors import UnreadableVideo

_READ_ON = 64  # packets; reading this many costs less than a seek may

_Stream = Iterator["av.Packet[VideoStream]"]


class PacketCursor:
    def __init__(self, path: Path, container: InputContainer, stream: VideoStream, known: Packets) -> None:
        self._path, self._container, self._stream, self._known = path, container, stream, known
        self._by_bytes = is_raw(container) or can_be_joined(container)
        self._packets: _Stream = packets(container, stream)
        self._place = 0

    def between(self, first: int, last: int) -> Iterator[tuple[int, "av.Packet[VideoStream]"]]:
        """The packets from `first` to `last`, after any that bring their palette. Calls go forward."""
        palettes = self._known.palettes
        for place in palettes[(self._place <= palettes) & (palettes < first)].tolist():
            yield place, self._read(place)
        if first > self._place + _READ_ON:
            self._seek(first)
        for place in range(first, last + 1):
            yield place, self._read(place)

    def _read(self, place: int) -> "av.Packet[VideoStream]":
        for packet in self._packets:
            self._place += 1
            if self._place > place:
                return packet
        raise UnreadableVideo("it is shorter than it was")

    def _seek(self, place: int) -> None:
        """Seeks land where they like, so the packet that comes must prove to be one that is known."""
        earlier = self._known.keys[self._known.keys <= place][::-1]
        for key in earlier[[back for back in (0, 1, 4) if back < len(earlier)]].tolist():
            with contextlib.suppress(av.FFmpegError):
                if self._landed_before(key, place):
                    return
        self._packets, self._place = self._from_start(), 0

    def _landed_before(self, key: int, place: int) -> bool:
        known = self._known
        if self._by_bytes and known.positions[key] >= 0:
            self._container.seek(int(known.positions[key]), unsupported_byte_offset=True)
        elif (stamp := max(known.pts[key], known.dts[key])) != NO_STAMP:
            self._container.seek(int(stamp), stream=self._stream)
        else:
            return False
        following = packets(self._container, self._stream)
        for _, packet in zip(range(_READ_ON), following, strict=False):
            same = np.flatnonzero((known.positions == packet.pos) & (known.sizes == packet.size))
            if len(same) == 1:
                self._packets, self._place = _prefixed(packet, following), int(same[0])
                return self._place <= place
        return False

    def _from_start(self) -> _Stream:
        with open_video(self._path) as (container, stream):
            yield from packets(container, stream)


def _prefixed(packet: "av.Packet[VideoStream]", following: _Stream) -> _Stream:
    yield packet
    yield from following
