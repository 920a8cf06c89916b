"""Decodes the pictures of a folder. One that is damaged shows its nearest good neighbour."""

import contextlib
import io
import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path

import av

from al_core.arrays import Ints
from nextclip.media import picture_folders
from nextclip.media.containers import MOST_PIXELS
from nextclip.media.scaling import Orientation
from nextclip.values.errors import UnreadableVideo

_STILL_FORMATS = "bmp_pipe,jpeg_pipe,pgm_pipe,png_pipe,ppm_pipe,tiff_pipe,webp_pipe,mjpeg"


def folder_frames(path: Path, wanted: Ints) -> Iterator[tuple[int, av.VideoFrame, bool]]:
    with picture_folders.opened(path) as folder:
        count = len(folder.names)
        if len(wanted) and wanted[-1] >= count:
            raise UnreadableVideo(f"it ends before frame {wanted[-1]}")
        for frame in map(int, wanted):
            nearest = itertools.chain(range(frame, -1, -1), range(frame + 1, count))
            number, picture, _ = _first_good(folder, nearest)
            yield frame, picture, number != frame


def first_picture(folder: picture_folders.Pictures) -> Orientation:
    return _first_good(folder, range(len(folder.names)))[2]


def _first_good(
    folder: picture_folders.Pictures, numbers: Iterable[int]
) -> tuple[int, av.VideoFrame, Orientation]:
    for number in numbers:
        content = io.BytesIO(folder.read(folder.names[number]))
        options = {"format_whitelist": _STILL_FORMATS, "max_pixels": str(MOST_PIXELS)}
        with contextlib.suppress(av.FFmpegError), av.open(content, "r", options=options) as container:
            for picture in container.decode(video=0):
                return number, picture, Orientation.of(picture, container.streams.video[0])
    raise UnreadableVideo("none of its pictures can be decoded")
