"""A frame's time is what a player shows."""

from datetime import UTC, datetime

import av
import numpy as np
import pytest

from nextclip import InvalidArgument, UnreadableVideo
from nextclip.media.frame_times import frame_times
from nextclip.media.survey import survey
from nextclip.values.recording_times import time_in_name
from nextclip.values.timeline import Timeline
from tests.support.recordings import H264, numbers_shown, record, without_rate


def test_a_stream_without_a_rate_has_a_guessed_one_until_it_is_given(tmp_path):
    path = without_rate(record(tmp_path / "pi.h264", profile="baseline"))
    guessed, given = survey(path), survey(path, fps=10)
    assert guessed.timeline.seconds == pytest.approx(np.arange(61) / 25)
    assert guessed.timeline.guessed and "25 a second is a guess" in guessed.notes[0]
    assert (given.timeline.seconds[-1], given.timeline.guessed, given.notes) == (6, False, ())
    with pytest.raises(InvalidArgument, match="fps"):
        survey(path, fps=float("nan"))


def test_timestamps_outrank_a_given_rate(tmp_path):
    table = survey(record(tmp_path / "a.mp4"), fps=10)
    assert table.timeline.seconds[-1] == pytest.approx(2) and "does not apply" in table.notes[0]


@pytest.mark.parametrize("name", ["late.mp4", "late.mkv"])
def test_a_picture_that_starts_after_its_sound_has_the_players_times(tmp_path, name):
    timeline = survey(record(tmp_path / name, start=15, **H264)).timeline
    assert timeline.seconds[[0, 30, 60]] == pytest.approx([0.5, 1.5, 2.5], abs=0.002)
    assert timeline.ticks[[0, 30]].tolist() == [0, 30]


@pytest.mark.parametrize("starts", [(0, 108_000), (108_000, 0), (0, 0), (300, 290)])
def test_joined_recordings_follow_one_another(tmp_path, starts):
    parts = [
        record(tmp_path / "part.ts", numbers=range(60 * at, 60 * at + 60), start=start, **H264).read_bytes()
        for at, start in enumerate(starts)
    ]
    (path := tmp_path / "joined.ts").write_bytes(b"".join(parts))
    table = survey(path)
    assert table.timeline.seconds == pytest.approx(np.arange(121) / 30, abs=0.001)
    assert numbers_shown(path, table, range(100, 120)) == list(range(100, 120))


def test_a_copy_that_lost_the_order_of_its_b_frames_is_shown_in_order(tmp_path):
    with av.open(record(tmp_path / "a.mp4", **H264)) as source, av.open(tmp_path / "b.mp4", "w") as copy:
        stream = copy.add_stream_from_template(source.streams.video[0])
        for place, packet in enumerate(each for each in source.demux() if each.size):
            packet.stream, packet.pts, packet.dts = stream, place * packet.duration, place * packet.duration
            copy.mux(packet)
    table = survey(tmp_path / "b.mp4")
    assert numbers_shown(tmp_path / "b.mp4", table, range(20, 60)) == list(range(20, 60))
    assert table.timeline.seconds == pytest.approx(np.arange(61) / 30)


def test_stamps_that_are_missing_repeated_or_swapped_become_rising_times():
    stamps = np.array([np.nan, 1, 3, 2, 4, 4, 6, np.nan])
    assert frame_times(stamps, np.zeros(8, int), 1, 1).tolist() == list(range(9))


def test_a_recording_without_its_index_is_refused_with_the_cause(tmp_path):
    content = record(tmp_path / "a.mp4").read_bytes()
    (tmp_path / "a.mp4").write_bytes(content[: content.rindex(b"moov") - 100])
    with pytest.raises(UnreadableVideo, match="no index"):
        survey(tmp_path / "a.mp4")


def test_the_clock_time_is_stored_with_the_timeline(tmp_path):
    with av.open(record(tmp_path / "a.mp4")) as source, av.open(tmp_path / "b.mp4", "w") as copy:
        copy.metadata["creation_time"] = "2024-05-01T13:00:07Z"
        stream = copy.add_stream_from_template(source.streams.video[0])
        for packet in (each for each in source.demux() if each.size):
            packet.stream = stream
            copy.mux(packet)
    timeline = Timeline.from_columns(240, 160, survey(tmp_path / "b.mp4").timeline.columns())
    assert timeline.clock_time("b.mp4") == datetime(2024, 5, 1, 13, 0, 7, tzinfo=UTC)
    assert survey(tmp_path / "a.mp4").timeline.clock_time("a.mp4") is None


@pytest.mark.parametrize(
    "name",
    ["cam2_20240501_130007.mp4", "2024-05-01 13-00-07.mkv", "ch1_20240501130007_20240501140000.dav"],
)
def test_a_recorders_name_gives_the_clock_time(name):
    assert time_in_name(name) == datetime(2024, 5, 1, 13, 0, 7)
    assert time_in_name(name.replace("05", "55")) is None
