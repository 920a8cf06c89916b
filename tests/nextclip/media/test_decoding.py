import av
import numpy as np
import pytest

from nextclip import UnreadableVideo
from nextclip.media.decoding import frames
from nextclip.media.generated import write_video
from nextclip.media.scaling import Scaler
from nextclip.media.survey import survey

AS_A_PLAYER_SHOWS = {
    "cursed-vfr.mp4": (63, 3026, 1386),
    "delayed_start.mp4": (24, 480, 320),
    "edts.mp4": (225, 853, 480),
    "frames.webm": (100, 1080, 1080),
    "hevc.ts": (120, 1920, 1080),
    "opossum_snow_short.mp4": (35, 1280, 720),
    "pigs_in_a_polka.gif": (30, 314, 273),
    "rotate-buck-bunny.mp4": (45, 1080, 1920),
    "sample_640x360.mov": (400, 640, 360),
    "sar_2x1.mp4": (150, 1280, 360),
    "video.avi": (8, 32, 32),
}


@pytest.mark.parametrize("name", AS_A_PLAYER_SHOWS)
def test_awkward_files_have_the_frames_and_size_that_a_player_shows(shared, name):
    timeline = survey(shared / "formats" / "videos" / name).timeline
    assert (timeline.frames, timeline.width, timeline.height) == AS_A_PLAYER_SHOWS[name]
    assert 0 <= timeline.seconds[0] < 0.1 and (np.diff(timeline.seconds) > 0).all()


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("quarters", range(4))
def test_pictures_come_upright(tmp_path, quarters, mirrored):
    stored = np.zeros((32, 64, 3), np.uint8)
    stored[:12, :20] = 255
    with av.open(tmp_path / "turned.mp4", "w") as container:
        stream = container.add_stream("libx264", 25)
        stream.cctx.width, stream.cctx.height = 64, 32
        stream.set_display_rotation(90 * quarters, hflip=mirrored)  # anticlockwise, then flipped
        container.mux([*stream.encode(av.VideoFrame.from_ndarray(stored, "rgb24")), *stream.encode()])
    expected = np.rot90(stored[..., 0], quarters)[:, :: -1 if mirrored else 1]

    (picture,) = (
        Scaler(f.shown, (f.shown.width, f.shown.height), "gray")(f.stored)
        for f in frames(tmp_path / "turned.mp4")
    )

    assert ((picture > 128) == (expected > 128)).all()


def test_a_file_that_is_still_being_copied_is_refused(tmp_path):
    rng = np.random.default_rng(0)
    write_video(tmp_path / "whole.mp4", rng.integers(0, 256, (30, 32, 32, 3), np.uint8))
    with (
        av.open(tmp_path / "whole.mp4") as source,
        av.open(tmp_path / "part.mp4", "w", options={"movflags": "faststart"}) as copy,
    ):
        stream = copy.add_stream_from_template(source.streams.video[0])
        for packet in source.demux():
            if packet.size:
                packet.stream = stream
                copy.mux(packet)
    content = (tmp_path / "part.mp4").read_bytes()
    (tmp_path / "part.mp4").write_bytes(content[: len(content) * 2 // 3])
    with pytest.raises(UnreadableVideo, match="cut short"):
        survey(tmp_path / "part.mp4")


def test_a_playlist_under_a_videos_name_does_not_pull_in_another_file(tmp_path):
    write_video(tmp_path / "private.mp4", np.zeros((3, 32, 32, 3), np.uint8))
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile private.mp4\n")
    with pytest.raises(UnreadableVideo, match="playlist"):
        survey(tmp_path / "list.mp4")
