"""A number for each frame that stays the same in any container, from its coded picture, undecoded."""

import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from nextclip.media import picture_folders
from nextclip.media.containers import open_video, packets
from nextclip.media.survey import survey
from nextclip.values.errors import UnreadableVideo
from nextclip.values.frame_runs import Fingerprints

_START_CODE = b"\0\0\1"
# Containers put headers in or beside the packets as they please, so only the picture's own bytes count.
_PICTURE_START = {"mpeg4": b"\0\0\1\xb6", "mpeg2video": b"\0\0\1\0", "mpeg1video": b"\0\0\1\0"}
_LENGTH_SIZE_AT = {"h264": 4, "hevc": 21}  # in the avcC and hvcC records of ISO/IEC 14496-15


def frame_fingerprints(path: Path, frames: int) -> Fingerprints:
    """`frames` is how many the video is known to have. A picture that is turned or stretched is another."""
    table = survey(path, count=frames)
    shown = table.shown
    turn = zlib.crc32(
        f"{shown.width} {shown.height} {shown.transposed:d}{shown.flip_x:d}{shown.flip_y:d}".encode()
    )
    coded = _of_pictures(path) if table.packets is None else _of_packets(path)
    in_file_order = np.fromiter((checksum << 32 | size % 2**32 for checksum, size in coded), np.uint64)
    if len(in_file_order) <= table.order.max():
        raise UnreadableVideo("it changed while it was read")
    return in_file_order[table.order] ^ np.uint64(turn)


def _of_pictures(path: Path) -> Iterator[tuple[int, int]]:
    with picture_folders.opened(path) as pictures:
        for content in map(pictures.read, pictures.names):
            yield zlib.crc32(content), len(content)


def _of_packets(path: Path) -> Iterator[tuple[int, int]]:
    """The checksum and size of each with all since the last key frame, as its picture depends on those."""
    checksum = size = 0
    with open_video(path) as (container, stream):
        codec, setup = stream.cctx.codec.canonical_name, stream.cctx.extradata or b""
        for packet in packets(container, stream):
            if packet.is_keyframe:
                checksum = size = 0
            for piece in _picture(codec, setup, bytes(packet)):
                checksum, size = zlib.crc32(piece, checksum), size + len(piece)
            yield checksum, size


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
