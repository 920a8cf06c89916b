import av
import numpy as np
import pytest

from nextclip.media.decoding import frames
from nextclip.media.frame_reader import FrameReader, PictureCache
from nextclip.media.scaling import Scaler
from nextclip.values.errors import UnreadableVideo
from tests.support.moving_square import film, wandering

SIZE = (48, 36)
PICTURE_BYTES = 48 * 36 * 3


def write(path, codec="libx264", **options):
    with av.open(path, "w") as container:
        stream = container.add_stream(codec, 25, options={"g": "12", "bf": "2", **options})
        stream.cctx.width, stream.cctx.height = 192, 144
        for picture in film(wandering(100)):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="rgb24")))
        container.mux(stream.encode())
    return path


def assert_any_order_matches_a_plain_decode(path):
    expected = [Scaler(frame.shown, SIZE, "rgb24")(frame.stored) for frame in frames(path)]
    reader = FrameReader(path, len(expected), SIZE, PictureCache(24 * PICTURE_BYTES))
    jumps = np.random.default_rng(0).integers(0, len(expected), 6).tolist()
    for frame in [len(expected) - 1, *jumps, *range(min(len(expected), 40))[::-1]]:
        np.testing.assert_array_equal(reader[frame], expected[frame], err_msg=f"frame {frame}")


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        ("a.mp4", "libx264", {}),
        ("open.mp4", "libx264", {"x264-params": "open-gop=1"}),
        ("a.mkv", "libx264", {}),
        ("a.ts", "libx264", {}),
    ],
)
def test_seeking_finds_the_frames_of_a_plain_decode(tmp_path, name, codec, options):
    assert_any_order_matches_a_plain_decode(write(tmp_path / name, codec, **options))


@pytest.mark.parametrize(("name", "codec"), [("a.h264", "libx264"), ("a.avi", "libx264"), ("b.avi", "mpeg4")])
def test_so_do_files_without_usable_timestamps(tmp_path, name, codec):
    assert_any_order_matches_a_plain_decode(write(tmp_path / name, codec))


def test_so_do_recordings_that_were_joined(tmp_path):
    (tmp_path / "joined.ts").write_bytes(write(tmp_path / "a.ts").read_bytes() * 2)
    assert_any_order_matches_a_plain_decode(tmp_path / "joined.ts")


def test_so_do_awkward_real_files(shared):
    videos = [path for path in (shared / "formats/videos").iterdir() if "aac" not in path.name]
    assert videos
    for path in videos:
        assert_any_order_matches_a_plain_decode(path)


def test_a_file_that_ends_early_is_reported(tmp_path):
    with pytest.raises(UnreadableVideo, match="ends before frame 110"):
        FrameReader(write(tmp_path / "a.mp4"), 120, SIZE, PictureCache())[110]


def test_the_cache_drops_the_pictures_used_longest_ago():
    cache = PictureCache(2 * PICTURE_BYTES)
    for frame in range(3):
        cache.put(("video", frame), np.zeros(PICTURE_BYTES, np.uint8))
        cache.get(("video", 0))
    assert [cache.get(("video", frame)) is not None for frame in range(3)] == [True, False, True]
