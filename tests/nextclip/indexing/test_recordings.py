"""Long recordings: parts, still footage, shots, and labelling while the rest is indexed."""

import contextlib
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nextclip
from al_core.features.steps import StepExtractor
from nextclip import Action
from nextclip.indexing.part_jobs import PartIndexer
from nextclip.media import generated
from nextclip.media.analysis import Footage, describe_and_cut, step_features
from nextclip.media.survey import survey
from nextclip.runtime.workspace import Workspace
from nextclip.values.parts import cut_into_parts, longest_clip
from nextclip.values.settings import load_settings
from nextclip.values.timeline import Timeline
from tests.support.long_videos import fixed_camera
from tests.support.serving import wait_until

FRAMES = 4800
MOVES = [
    (100, 160),
    (1170, 1230),
    (2900, 2960),
    (4000, 4060),
]  # the second crosses from one part into the next


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    return fixed_camera(tmp_path_factory.mktemp("recording") / "night.mp4", FRAMES, MOVES)


def stored_steps(folder):
    with contextlib.closing(Workspace(load_settings(project=folder))) as opened, opened.database.read() as db:
        catalogue = opened.catalogues.current(db)
        steps = catalogue.features(catalogue.clips[0].video_id).steps
        return {"extents": steps.extents, **steps.streams}


def described(path):
    table = survey(path)
    (span,) = cut_into_parts(table.timeline)
    return describe_and_cut(Footage(path, table, table.timeline), span, None, rough=True)


@given(st.integers(1, 20_000), st.sampled_from([0.01, 1, 10, 25, 29.97, 60, 240, 9000]))
def test_parts_cover_every_frame_and_every_step_once(frames, rate):
    timeline = Timeline.of(64, 48, np.arange(frames + 1) / rate)
    parts = cut_into_parts(timeline)

    assert (parts[0].start_frame, parts[0].first_step) == (0, 0)
    assert (parts[-1].end_frame, parts[-1].end_step) == (frames, -(-timeline.ticks[-1] // 8))
    assert all(
        (a.end_frame, a.end_step) == (b.start_frame, b.first_step) for a, b in itertools.pairwise(parts)
    )
    assert all(0 < part.steps <= 160 and part.start_frame < part.end_frame for part in parts)


@pytest.mark.parametrize(
    ("rate", "frames"), [(0.01, 30), (1, 30), (10, 300), (25, 300), (30, 300), (240, 2400)]
)
def test_a_clip_lasts_a_sensible_time_at_any_rate(rate, frames):
    assert longest_clip(Timeline.of(64, 48, np.arange(5001) / rate)) == frames


def test_clips_are_cut_at_the_very_frame_where_a_shot_changes(tmp_path):
    scenes = np.random.default_rng(0).integers(0, 255, (4, 6, 8, 3), np.uint8).repeat(8, 1).repeat(8, 2)
    generated.write_video(tmp_path / "shots.mp4", scenes.repeat([101, 20, 380, 60], axis=0))

    assert described(tmp_path / "shots.mp4")[1] == [(0, 101), (101, 301), (301, 501), (501, 561)]


def test_features_are_the_same_however_the_work_is_divided(recording, tmp_path):
    for workers in (1, 3):
        with nextclip.open(tmp_path / str(workers), workers=workers) as project:
            project.add(recording)
    alone, divided = stored_steps(tmp_path / "1"), stored_steps(tmp_path / "3")
    outside = step_features(recording, None, lambda _: None, 2)[0].steps

    assert len(alone["motion"]) == FRAMES // 8
    np.testing.assert_equal(alone, divided)
    np.testing.assert_equal(alone, {"extents": outside.extents, **outside.streams})


@pytest.mark.parametrize(
    ("mover", "fewest", "most"),
    [
        ({"moves": []}, 1, 1),
        ({"moves": [(200, 240)]}, 8, 11),
        ({"moves": [(200, 240)], "side": 4, "contrast": 40, "speed": 1}, 7, 11),
        ({"moves": [(0, 480)], "speed": 0.04}, 50, 60),  # a pixel in most of a second
    ],
    ids=["still", "brief", "small and faint", "slow"],
)
def test_only_what_changes_is_described(tmp_path, monkeypatch, mover, fewest, most):
    pictures, add = [], StepExtractor.add
    monkeypatch.setattr(StepExtractor, "add", lambda *call: pictures.append(add(*call)))

    steps, _ = described(fixed_camera(tmp_path / "a.mp4", 480, size=(320, 240), **mover))

    assert len(steps) == 60 and fewest <= len(pictures) / 4 <= most


def test_a_blink_between_two_steps_is_described(tmp_path):
    pictures = np.full((240, 48, 64, 3), 90, np.uint8)
    pictures[121:124, 20:30, 20:30] = 200
    generated.write_video(tmp_path / "blink.mp4", pictures)

    motion = described(tmp_path / "blink.mp4")[0].streams["motion"]

    assert np.abs(motion - motion[0]).sum(axis=1).argmax() == 15


def test_a_recording_is_labelled_while_the_rest_of_it_is_indexed(recording, tmp_path, monkeypatch):
    go_on, index = threading.Event(), PartIndexer.__call__

    def held_back(indexer, job, check):
        assert job.part.span.start_frame in (0, FRAMES // 2) or go_on.wait(120)
        return index(indexer, job, check)

    monkeypatch.setattr(PartIndexer, "__call__", held_back)
    with nextclip.open(tmp_path, workers=1) as project, ThreadPoolExecutor(1) as beside:
        adding = beside.submit(project.add, recording, progress=False)
        try:
            wait_until(lambda: project.status().clips == 8)
            state = project.indexing()
            project.annotate_video("night.mp4", "move", [Action(*MOVES[0])], watched=(0, 600))
            (task,) = project.select("move")
        finally:
            go_on.set()

        assert (state.stage, state.selectable, state.done / state.total) == ("Indexing", False, 0.5)
        assert state.seconds_left > 0 and task.start_frame // 1200 in (0, 2)
        assert adding.result().added == ("night.mp4",) and project.status().clips == 16
        project.annotate_video("night.mp4", "move", [Action(*MOVES[1])], watched=(900, 1500))
        found = [(find.start_frame, find.end_frame) for find in project.detect("night.mp4", "move", limit=8)]
        assert all(pytest.approx(move, abs=16) in found for move in MOVES)


def test_a_fault_in_one_file_or_one_part_stops_no_other(recording, clips, tmp_path, monkeypatch):
    index = PartIndexer.__call__

    def faulty(indexer, job, check):
        if job.path.name == "clip-01.mp4" or job.part.span.start_frame == 1200:
            raise KeyError("colours")
        return index(indexer, job, check)

    files = [recording, clips[0] / "clip-00.mp4", clips[0] / "clip-01.mp4"]
    with nextclip.open(tmp_path) as project:
        with monkeypatch.context() as patched:
            patched.setattr(PartIndexer, "__call__", faulty)
            report = project.add(files)

        assert report.added == ("night.mp4", "clip-00.mp4") and len(project.videos()) == 2
        assert [(file.path, "KeyError" in file.reason) for file in report.skipped] == [(str(files[2]), True)]
        assert "night.mp4: from frame 1,200" in report.notes[0] and project.status().clips == 13
        assert [file.path for file in project.indexing().skipped] == ["night.mp4"]
        assert project.add(files).added == ("clip-01.mp4",) and project.status().clips == 18


def test_a_rate_that_is_given_later_retimes_a_video_and_keeps_its_labels(reach, tmp_path):
    import cv2

    (tmp_path / "pictures").mkdir()
    for number in range(60):
        picture = np.roll(np.eye(48, 64, dtype=np.uint8) * 255, number, 1)
        cv2.imwrite(str(tmp_path / "pictures" / f"{number:03}.png"), picture)
    with reach(tmp_path / "project") as project:
        assert "--fps" in project.add(tmp_path / "pictures").notes[0]
        project.annotate_video("pictures", "slide", [Action(10, 30)], watched=(0, 40))

        assert project.add(tmp_path / "pictures", fps=10).notes == ()

        assert project.videos()[0].seconds == pytest.approx(6)
        assert project.watched()[0].actions == (Action(10, 30),)
        assert project.select("slide")[0].end_frame == 60
    assert len(stored_steps(tmp_path / "project")["motion"]) == 23
