"""The default detector as users reach it, in a motion-only project."""

import shutil
import sqlite3
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import nextclip
from nextclip import Action
from nextclip.media import generated


def label(project, truth, count):
    for name in list(truth)[:count]:
        project.annotate_video(name, "bounce", truth[name])


def table(path, rows):
    pq.write_table(pa.Table.from_pylist(rows), path)
    return path


def test_training_labels_alone_give_no_estimate_of_quality(project, clips):
    label(project, clips[1], 9)

    estimate = project.status(refresh=True).labels[0].estimate

    assert estimate.current and not estimate.enough and estimate.average_precision is None


def test_more_like_this_leases_the_other_clips_with_the_action(project, clips):
    (action,) = clips[1]["clip-00.mp4"]

    tasks = project.select_similar("bounce", "clip-00.mp4", 2, frames=(action.start_frame, action.end_frame))

    assert [bool(clips[1][task.video]) for task in tasks] == [True, True]
    assert "clip-00.mp4" not in {task.video for task in tasks} and "clip-00.mp4" in tasks[0].reason
    assert not {task.video for task in tasks} & {task.video for task in project.select("bounce", 10)}
    with pytest.raises(nextclip.OutsideVideo):
        project.select_similar("bounce", "clip-00.mp4", frames=(100, 200))


def test_a_label_with_no_motion_is_ranked_and_searched(tmp_path):
    (tmp_path / "stills").mkdir()
    for index, frames in enumerate([1, 30, 31, 32]):
        picture = np.random.default_rng(index).integers(0, 255, (48, 64, 3), np.uint8)
        generated.write_video(tmp_path / "stills" / f"{index}.mp4", [picture] * frames)
    with nextclip.open(tmp_path / "project") as project:
        project.add(tmp_path / "stills")
        project.annotate_video("1.mp4", "parked", [Action(0, 30, (4, 4, 20, 20))])

        assert len(project.select("parked", 9)) == 3
        assert 0 < project.detect("0.mp4", "parked")[0].score < 1


def test_own_embeddings_teach_what_the_pictures_do_not_show(project, clips, tmp_path):
    rng, tagged = np.random.default_rng(0), {"clip-01.mp4", "clip-05.mp4", "clip-06.mp4", "clip-10.mp4"}
    rows = [
        {
            "Video": name,
            "frame": frame,
            "embedding": rng.normal(0, 0.1, 8) + np.eye(8)[int(name in tagged and 40 <= frame < 80)],
        }
        for name in clips[1]
        for frame in range(0, 120, 5)
    ]

    assert project.add_embeddings(table(tmp_path / "e.parquet", rows)) == 12
    for name in list(clips[1])[:7]:
        project.annotate_video(name, "siren", [Action(40, 80)] if name in tagged else [])

    best = project.detect("clip-10.mp4", "siren")[0]
    assert (best.start_frame, best.end_frame) == pytest.approx((40, 80), abs=10)
    assert best.score > 0.5 > project.detect("clip-11.mp4", "siren")[0].score
    generated.write_clip(tmp_path / "new.mp4", rng, [], frames=40)
    with pytest.raises(nextclip.NotReady, match="your own embeddings"):
        project.detect(tmp_path / "new.mp4", "siren")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"embedding": [1.0, float("nan"), 0]}, "'clip-02.mp4' at frame 0 holds NaN"),
        ({"embedding": [1.0, 2.0]}, "Row 3 .* has an embedding of 2 numbers, where the others have 3"),
        ({"embedding": None}, "embedding of 0 numbers"),
        ({"video": "clip-2.mp4"}, "no video 'clip-2.mp4'"),
        ({"frame": 120}, "has 120 frames"),
    ],
)
def test_a_bad_embedding_is_named_and_nothing_is_stored(folder, tmp_path, row, message):
    rows = [{"video": f"clip-0{index}.mp4", "frame": 0, "embedding": [1.0, 2.0, 3.0]} for index in range(3)]
    rows[2] |= row
    with nextclip.open(folder) as project:
        with pytest.raises(nextclip.NextclipError, match=message):
            project.add_embeddings(table(tmp_path / "e.parquet", rows))

        assert project.status().videos_with_embeddings == 0


def test_embeddings_of_another_length_must_replace_the_earlier_ones(folder, tmp_path):
    first = table(
        tmp_path / "a.parquet", [{"video": f"clip-0{i}.mp4", "embedding": [1.0, i]} for i in range(3)]
    )
    second = table(tmp_path / "b.parquet", [{"video": "clip-00.mp4", "embedding": [1.0, 2.0, 3.0]}])
    with nextclip.open(folder) as project:
        project.add_embeddings(first)
        with pytest.raises(nextclip.InvalidArgument, match="3 numbers each, but the project's have 2"):
            project.add_embeddings(second)
        project.add_embeddings(second, replace=True)

        assert project.status().videos_with_embeddings == 1
        assert len(project.select("bounce", 12)) == 12


def test_a_project_from_before_the_streams_keeps_its_labels_and_gains_them(clips, tmp_path):
    videos, folder = shutil.copytree(clips[0], tmp_path / "videos"), tmp_path / "old"
    with nextclip.open(folder) as project:
        project.add(videos)
        label(project, clips[1], 7)
        labels, found = project.watched(), project.detect("clip-09.mp4", "bounce")
    # What the migration leaves: the labels and words, and nothing of the new streams.
    with sqlite3.connect(folder / "nextclip.db") as db:
        db.executescript("UPDATE parts SET steps = ''; UPDATE stream_choice SET model = '', steps = ''")
        db.executescript("DELETE FROM ranked_clips; DELETE FROM rankings")
    db.close()
    (videos / "clip-01.mp4").rename(tmp_path / "moved.mp4")

    with nextclip.open(folder) as project:
        assert project.status().videos_without_streams == 12
        assert project.select("bounce")[0].suggestions
        assert project.watched() == labels and project.status().videos_without_streams == 1
        project.add(tmp_path / "moved.mp4")

        assert project.status().videos_without_streams == 0
        best = project.detect("clip-09.mp4", "bounce")[0]
        assert replace(best, score=0) == replace(found[0], score=0)
        assert best.score == pytest.approx(found[0].score, abs=0.01)  # one more video does not refit the PCA


def test_the_thesis_detector_can_still_be_asked(project, clips):
    label(project, clips[1], 7)

    assert project.detect("clip-09.mp4", "bounce", detector="hough") != project.detect(
        "clip-09.mp4", "bounce"
    )
    with pytest.raises(nextclip.InvalidArgument, match="no detector 'huff'"):
        project.detect("clip-09.mp4", "bounce", detector="huff")
