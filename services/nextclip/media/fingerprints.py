"""A number for each frame that stays the same in any container, from its coded picture, undecoded."""

import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nextclip.media.containers import open_video

Fingerprints = NDArray[np.uint64]

_START_CODE = b"\0\0\1"
# Containers put headers in or beside the packets as they please, so only the picture's own bytes count.
_PICTURE_START = {"mpeg4": b"\0\0\1\xb6", "mpeg2video": b"\0\0\1\0", "mpeg1video": b"\0\0\1\0"}
_LENGTH_SIZE_AT = {"h264": 4, "hevc": 21}  # in the avcC and hvcC records of ISO/IEC 14496-15


def frame_fingerprints(path: Path) -> Fingerprints:
    """In the order shown. Each covers all packets since the last key frame, which its picture depends on."""
    shown: list[tuple[int, int]] = []
    checksum = size = 0
    first_key: int | None = None
    with open_video(path) as (container, stream):
        codec, setup = stream.cctx.codec.canonical_name, stream.cctx.extradata or b""
        for position, packet in enumerate(container.demux(stream)):
            time = position if packet.pts is None else packet.pts
            if packet.is_keyframe:
                checksum, size, first_key = 0, 0, time if first_key is None else first_key
            for piece in _picture(codec, setup, bytes(packet)):
                checksum, size = zlib.crc32(piece, checksum), size + len(piece)
            if packet.size and not packet.is_discard and first_key is not None and time >= first_key:
                shown.append((time, checksum << 32 | size % 2**32))
    return np.array([fingerprint for _, fingerprint in sorted(shown)], np.uint64)


def _picture(codec: str, setup: bytes, packet: bytes) -> list[bytes]:
    if codec not in _LENGTH_SIZE_AT:
        return [packet[max(packet.find(_PICTURE_START.get(codec, b"")), 0) :]]
    if setup.startswith(b"\1") and len(setup) > _LENGTH_SIZE_AT[codec]:
        units = list(_length_prefixed(packet, setup[_LENGTH_SIZE_AT[codec]] % 4 + 1))
    else:
        units = packet.split(_START_CODE)[1:]
    return [unit.rstrip(b"\0") for unit in units if unit and _is_slice(codec, unit[0])]


def _length_prefixed(packet: bytes, width: int) -> Iterator[bytes]:
    end = 0
    while end + width < len(packet):
        start = end + width
        end = start + int.from_bytes(packet[end:start])
        yield packet[start:end]


def _is_slice(codec: str, header: int) -> bool:
    return 1 <= header % 32 <= 5 if codec == "h264" else header >> 1 < 32
