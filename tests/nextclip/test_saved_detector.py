"""A detector that is saved as one file, and run with no project."""

import csv
import io
import json
import shutil
import subprocess

import numpy as np
import pytest

import nextclip
from nextclip import Detector
from nextclip.media import generated
from nextclip.media.decoding import frames
from nextclip.media.scaling import Scaler
from tests.support.serving import COMMAND


def teach(project, clips):
    for name, actions in list(clips[1].items())[:7]:
        project.annotate_video(name, "bounce", actions)
    project.annotate_video("clip-01.mp4", "never seen", [])


def test_it_finds_what_the_project_finds(project, clips, tmp_path):
    with pytest.raises(nextclip.NotReady, match="no example"):
        project.save_detector(tmp_path / "d.npz")
    teach(project, clips)
    generated.write_clip(tmp_path / "new.mp4", np.random.default_rng(5), [50])
    assert project.save_detector(tmp_path / "d.npz") == ("bounce",)
    expected = project.detect(tmp_path / "new.mp4", "bounce")
    assert Detector(tmp_path / "d.npz").detect(tmp_path / "new.mp4")[: len(expected)] == expected
    with np.load(tmp_path / "d.npz", allow_pickle=False) as arrays:
        assert all(arrays[name].dtype != object for name in arrays)


def test_the_command_searches_a_folder_and_draws_on_it(folder, clips, tmp_path):
    with nextclip.open(folder) as project:
        teach(project, clips)
    subprocess.run([*COMMAND, "save-detector", "d.npz", "--project", folder], cwd=tmp_path, check=True)
    shutil.rmtree(folder)
    (tmp_path / "new" / "day").mkdir(parents=True)
    (truth,) = generated.write_clip(tmp_path / "new/day/a.mp4", np.random.default_rng(5), [50])
    (tmp_path / "new/broken.mp4").write_bytes(b"no video")
    options = ["--draw", "drawn", "--output", "found.csv"]
    done = subprocess.run(
        [*COMMAND, "run-detector", "d.npz", "new", *options], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode, "broken.mp4" in done.stderr) == (2, True)
    best = next(csv.DictReader((tmp_path / "found.csv").read_text().splitlines()))
    assert best["video"] == "day/a.mp4"
    assert (int(best["start_frame"]), int(best["end_frame"])) == pytest.approx(
        (truth.start_frame, truth.end_frame), abs=12
    )

    drawn = [
        Scaler(f.shown, (320, 240), "rgb24")(f.stored)
        for f in frames(tmp_path / "drawn/day/a.detections.mp4")
    ]
    x, y, h = (round(float(best[side])) for side in "xyh")
    on_the_edge = [np.abs(picture[y + h // 2, x].astype(int) - (255, 196, 0)).max() < 70 for picture in drawn]
    assert len(drawn) == 120
    assert np.flatnonzero(on_the_edge).tolist() == list(
        range(int(best["start_frame"]), int(best["end_frame"]))
    )


def test_each_night_it_takes_what_is_new_and_a_dead_camera_is_no_quiet_night(folder, clips, tmp_path):
    with nextclip.open(folder) as project:
        teach(project, clips)
        project.save_detector(tmp_path / "d.npz")
    (night := tmp_path / "nights").mkdir()
    shutil.copy(clips[0] / "clip-09.mp4", night / "a_20240501_230000.mp4")
    shutil.copy(clips[0] / "clip-01.mp4", night / "b.mp4")
    (night / "c.mp4").write_bytes(b"")

    def run():
        command = [*COMMAND, "run-detector", "d.npz", "nights", "-o", "found.csv"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        found, files = (
            list(csv.DictReader((tmp_path / f).read_text().splitlines()))
            for f in ("found.csv", "found.files.csv")
        )
        return done, found, [(row["video"][0], row["status"], row["seconds"]) for row in files]

    done, (first,), files = run()
    assert done.returncode == 2 and "c.mp4" in done.stderr
    assert files == [("a", "found", "4"), ("b", "none found", "4"), ("c", "could not be read", "")]
    assert float(first["start_seconds"]) == pytest.approx(int(first["start_frame"]) / 30, abs=1e-3)
    assert first["clock_time"].startswith("2024-05-01 23:00:0")

    shutil.copy(clips[0] / "clip-06.mp4", night / "c.mp4")
    (night / "a_20240501_230000.mp4").unlink()  # old recordings are deleted, but not what was found in them
    done, found, files = run()
    assert done.returncode == 0 and "(2 searched before)" in done.stderr
    assert found[0] == first and [status for _, status, _ in files] == ["found", "none found", "found"]


def test_other_files_are_refused(folder, clips, tmp_path):
    with nextclip.open(folder) as project:
        teach(project, clips)
        project.save_detector(tmp_path / "d.npz")
    good = dict(np.load(tmp_path / "d.npz"))
    about = json.loads(good["about"].item())
    for change, message in [
        ({"about": np.array({}, object)}, "not a detector"),
        ({"0/weights": good["0/weights"][1:]}, "not a detector"),
        ({"about": np.array(json.dumps({**about, "nextclip": 99}))}, "newer nextclip"),
        ({"about": np.array(json.dumps({**about, "steps": "other"}))}, "other features"),
    ]:
        np.savez(file := io.BytesIO(), **good | change)
        (tmp_path / "bad.npz").write_bytes(file.getvalue())
        with pytest.raises(nextclip.NextclipError, match=message):
            Detector(tmp_path / "bad.npz")
