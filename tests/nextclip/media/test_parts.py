"""Any part of a video has the same frames as the whole, and damage moves none of them."""

from fractions import Fraction

import av
import cv2
import numpy as np
import pytest

from nextclip.media import picture_folders, pictures
from nextclip.media.decoding import decode
from nextclip.media.files import content_id
from nextclip.media.survey import survey
from tests.support.numbered import picture
from tests.support.recordings import B_FRAMES, H264, blank, numbers_shown, record

OPEN_GOP = {"x264-params": H264["x264-params"] + ":open-gop=1"}
KINDS = {
    "a.mp4": ("libx264", H264),
    "open.mp4": ("libx264", OPEN_GOP),
    "a.mkv": ("libx264", H264),
    "a.ts": ("libx264", OPEN_GOP),
    "a.h264": ("libx264", OPEN_GOP),
    "a.flv": ("libx264", H264),
    "h264.avi": ("libx264", H264),
    "hevc.mp4": ("libx265", {"preset": "ultrafast", "x265-params": "keyint=12:log-level=none:pools=none"}),
    "divx.avi": ("mpeg4", B_FRAMES),
    "a.mpg": ("mpeg2video", B_FRAMES),
    "a.wmv": ("wmv2", {"g": "12"}),
    "a.webm": ("libvpx", {"g": "12", "deadline": "realtime"}),
    "mjpeg.avi": ("mjpeg", {"pixels": "yuvj420p"}),
    "a.mjpeg": ("mjpeg", {"pixels": "yuvj420p"}),
    "palette.avi": ("rawvideo", {"pixels": "pal8"}),
}


@pytest.fixture
def packets_decoded(monkeypatch):
    places, decoded = [], pictures.decoded

    def counted(stream, packet, tag):
        places.extend([tag] if packet else [])
        return decoded(stream, packet, tag)

    monkeypatch.setattr(pictures, "decoded", counted)
    return places


@pytest.mark.parametrize("name", KINDS)
def test_a_part_has_its_own_frames_and_costs_only_them(tmp_path, name, packets_decoded):
    codec, options = KINDS[name]
    path = record(tmp_path / name, codec, range(130), **options)
    table = survey(path)
    assert table.timeline.frames == 130
    rate = 25 if name == "a.mjpeg" else 30
    assert table.timeline.seconds[[0, 1, 129]] == pytest.approx([0, 1 / rate, 129 / rate], abs=0.001)
    for wanted in (range(130), range(0, 130, 7), [11, 12, 107, 129], range(95, 109)):
        packets_decoded.clear()
        assert numbers_shown(path, table, wanted, threads=1 + len(wanted) % 2) == list(wanted)
    assert len(packets_decoded) <= 30


def test_divx_with_two_frames_in_a_packet_has_each_in_its_place(tmp_path):
    with av.open(record(tmp_path / "a.avi", "mpeg4", **B_FRAMES | {"bf": "1"})) as source:
        coded = [(bytes(each), each.is_keyframe) for each in source.demux() if each.size]
        with av.open(path := tmp_path / "packed.avi", "w") as packed:
            stream, start = packed.add_stream_from_template(source.streams.video[0]), b"\0\0\1\xb6"
            is_b = [data.split(start)[1][0] >> 6 == 2 for data, _ in coded] + [False]
            for place, (data, key) in enumerate(coded):
                named = data.replace(start, b"\0\0\1\xb2DivX503b1393p" + start) if key else data
                both = named + coded[place + 1][0] if is_b[place + 1] else named
                packet = av.Packet(start + b"\x50\0\x7f" if is_b[place] else both)
                packet.stream, packet.pts, packet.dts, packet.is_keyframe = stream, place, place, key
                packet.time_base = Fraction(1, 30)
                packed.mux(packet)
    table = survey(path)
    assert table.timeline.seconds == pytest.approx(np.arange(61) / 30)
    for wanted in (range(60), range(13, 26), [11, 12, 35, 36, 59]):
        assert numbers_shown(path, table, wanted, threads=2) == list(wanted)


def test_a_stream_that_refreshes_its_picture_bit_by_bit_has_whole_pictures(tmp_path):
    options = {"x264-params": "intra-refresh=1:keyint=20:bframes=0"}
    path = record(tmp_path / "a.mp4", numbers=range(150), **options)
    table = survey(path)
    whole = [frame.stored.to_ndarray() for frame in decode(path, table, range(150))]
    for frame in (85, 95, 139):
        assert (next(decode(path, table, [frame])).stored.to_ndarray() == whole[frame]).all()


def test_frames_that_nobody_reads_are_not_decoded(tmp_path, packets_decoded):
    path = record(tmp_path / "a.avi", "mjpeg", pixels="yuvj420p")
    assert numbers_shown(path, survey(path), [3, 30, 31]) == packets_decoded == [3, 30, 31]


@pytest.mark.parametrize("threads", [1, 2])
def test_damaged_frames_keep_their_numbers_and_repeat_the_last_good_picture(tmp_path, threads):
    path = blank(record(tmp_path / "a.avi", "mjpeg", pixels="yuvj420p"), [0, 20, 21, 22, 59])
    table = survey(path)
    expected = [1, *range(1, 20), 19, 19, 19, *range(23, 59), 58]
    for start in (0, 20, 22, 59):
        assert numbers_shown(path, table, range(start, 60), threads) == expected[start:]
    assert [frame.index for frame in decode(path, table, range(60)) if frame.damaged] == [0, 20, 21, 22, 59]


@pytest.mark.parametrize("place", [14, 15, 16, 22])
@pytest.mark.parametrize(
    ("name", "codec", "options"), [("a.avi", "mpeg4", B_FRAMES), ("a.mp4", "libx264", H264)]
)
def test_one_damaged_packet_moves_no_later_frame(tmp_path, name, codec, options, place):
    path = blank(record(tmp_path / name, codec, **options), [place])
    table = survey(path)
    whole = numbers_shown(path, table)
    assert whole[:12] + whole[36:] == [*range(12), *range(36, 60)]
    for start in (13, 17, 25):
        assert numbers_shown(path, table, range(start, 60), threads=2) == whole[start:]


def test_a_video_that_was_counted_without_its_damaged_frames_keeps_those_numbers(tmp_path):
    path = blank(record(tmp_path / "a.avi", "mjpeg", pixels="yuvj420p"), [20, 21, 22])
    table = survey(path, count=57)
    assert numbers_shown(path, table, range(18, 57)) == [18, 19, *range(23, 60)]
    assert table.timeline.seconds[20] == pytest.approx(23 / 30)


@pytest.mark.parametrize("lost", [5, 400])
def test_a_cut_recording_is_shown_to_its_end(tmp_path, lost):
    path = record(tmp_path / "a.mp4", muxer={"movflags": "frag_keyframe+empty_moov"}, **H264)
    content = path.read_bytes()
    path.write_bytes(content[: content.rindex(b"moof") - 4 - lost])
    table = survey(path)
    shown = numbers_shown(path, table, range(30, table.timeline.frames), threads=2)
    assert shown[:6] == list(range(30, 36)) and len(shown) == table.timeline.frames - 30 > 6


def test_a_broadcast_that_starts_between_key_frames_starts_at_its_first_picture(tmp_path):
    path = record(tmp_path / "a.ts", **OPEN_GOP)
    with av.open(path) as container:
        fifth = [packet.pos for packet in container.demux(video=0)][5]
    path.write_bytes(path.read_bytes()[fifth:])
    assert numbers_shown(path, survey(path)) == list(range(12, 60))


def test_a_folder_of_numbered_pictures_is_a_video_and_so_is_its_zip(tmp_path):
    folder = tmp_path / "img1"
    folder.mkdir()
    for number in range(12):
        cv2.imwrite(folder / f"cam2_{number + 1}.png", picture(number))
    cv2.imwrite(folder / "background.png", picture(99))
    (folder / "cam2_6.png").write_bytes(b"")
    picture_folders.pack(folder, tmp_path / "upload")
    assert content_id(tmp_path / "upload") == picture_folders.content_id(folder)
    for path in (folder, tmp_path / "upload"):
        table = survey(path, fps=4)
        assert numbers_shown(path, table) == [0, 1, 2, 3, 4, 4, 6, 7, 8, 9, 10, 11]
        assert (table.timeline.seconds[-1], table.notes) == (3, ())
    assert "25 a second is a guess" in survey(folder).notes[0]
