"""Unusual ways to store colour look as they do on an ordinary screen."""

import av
import numpy as np
import pytest

from nextclip.media.decoding import frames
from nextclip.media.scaling import Scaler


def shown(path, frame, layout="rgb24", **tags):
    with av.open(path, "w") as container:
        stream = container.add_stream("ffv1", 30)
        stream.cctx.width, stream.cctx.height, stream.cctx.pix_fmt = 32, 32, frame.format.name
        for name, value in tags.items():
            setattr(stream.cctx, name, value)
            setattr(frame, name, value)
        container.mux([*stream.encode(frame), *stream.encode()])
    (decoded,) = frames(path)
    return Scaler(decoded.shown, (16, 16), layout)(decoded.stored)


def flat(*values, pixels="yuv444p"):
    frame = av.VideoFrame(32, 32, pixels)
    for plane, value in zip(frame.planes, values, strict=True):
        kind = np.uint8 if pixels == "yuv444p" else np.uint16
        plane.update(np.full(plane.buffer_size // kind().itemsize, value, kind))
    return frame


@pytest.mark.parametrize("bits", [10, 12, 16])
def test_grey_that_uses_part_of_16_bits_spans_black_to_white(tmp_path, bits):
    pixels = np.full((32, 32), 2**bits // 4, np.uint16)
    pixels[16:] = 2**bits - 1
    picture = shown(tmp_path / "a.mkv", av.VideoFrame.from_ndarray(pixels, "gray16le"), "gray")
    assert picture[[0, -1], 0] == pytest.approx([64, 255], abs=1)


def test_ycgco_has_its_true_colours(tmp_path):
    picture = shown(tmp_path / "a.mkv", flat(110, 118, 208), colorspace=8, color_range=2)
    assert picture[8, 8] == pytest.approx([200, 100, 40], abs=2)


@pytest.mark.parametrize("matrix", [3, 10, 11, 12, 13, 14])
def test_no_matrix_stops_a_picture(tmp_path, matrix):
    assert shown(tmp_path / "a.mkv", flat(126, 128, 128), colorspace=matrix)[8, 8] == pytest.approx(
        128, abs=2
    )


@pytest.mark.parametrize(
    ("matrix", "transfer", "grey", "white"), [(9, 16, 0.38, 0.58), (14, 16, 0.38, 0.58), (9, 18, 0.38, 0.75)]
)
def test_hdr_has_the_grey_and_white_of_bt_2408(tmp_path, matrix, transfer, grey, white):
    tags = {"colorspace": matrix, "color_trc": transfer, "color_primaries": 9, "color_range": 1}
    levels = [
        shown(tmp_path / f"{signal}.mkv", flat(64 + 876 * signal, 512, 512, pixels="yuv444p10le"), **tags)[
            8, 8
        ]
        for signal in (0, grey, white, 1)
    ]
    assert np.array(levels) == pytest.approx(np.repeat([[0], [108], [238], [253]], 3, axis=1), abs=4)
