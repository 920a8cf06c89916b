import av
import cv2
import numpy as np
import pytest

from nextclip.media.scaling import Orientation, Scaler


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1284, 724), (1282, 722)])
@pytest.mark.parametrize(("colorspace", "color_range"), [(1, 1), (6, 2)])
def test_a_large_picture_shrinks_as_ffmpeg_would_shrink_it(width, height, colorspace, color_range):
    patches = np.random.default_rng(0).integers(0, 256, (9, 16, 3), np.uint8)
    frame = av.VideoFrame.from_ndarray(cv2.resize(patches, (width, height)), "rgb24").reformat(
        format="yuv420p"
    )
    frame.colorspace, frame.color_range = colorspace, color_range
    expected = frame.to_ndarray(width=320, height=180, format="rgb24", interpolation="AREA")

    scaled = Scaler(Orientation(width, height, False, False, False), (320, 180), "rgb24")(frame)

    assert np.abs(scaled.astype(int) - expected).mean() < 1.5
