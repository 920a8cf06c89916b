"""What a format can hold comes back exactly, and an import obeys the rules that keep labels right."""

import csv
import io
import json
import re
import subprocess
import zipfile

import pytest

import nextclip
from nextclip import Action
from nextclip.values import exchange
from tests.support.exchange import labels_of, tracks_of
from tests.support.processes import program

ODD = '=1+1 <b>&"é'
HEADER = "video,label,start_frame,end_frame\n"


def label(project):
    both = [Action(0, 30, (12.125, 30.1, 90.7, 160)), Action(10, 50), Action(119, 120, (0, 0, 320, 240))]
    project.annotate_video("clip-00.mp4", "bounce", both)
    project.annotate_video("clip-00.mp4", ODD, [])
    project.annotate_video("clip-01.mp4", "bounce", [])
    project.annotate_video("clip-02.mp4", ODD, [Action(40, 41, (-3, 5, 20, 20)), Action(41, 60)])
    project.annotate_video("clip-03.mp4", "bounce", [Action(20, 31)], watched=(10, 40))
    project.annotate_video("clip-03.mp4", "bounce", [], watched=(70, 100))


def track(project):
    keys = {12: (100, 120, 30, 30), 20: None, 25: (110, 121, 31, 29)}
    project.track("clip-04.mp4", keys, label="ball", frames=(10, 30))
    project.track("clip-05.mp4", {116: (5, 6, 40, 50)}, label="block", frames=(112, 120))


@pytest.mark.parametrize(
    ("format", "name"),
    [
        ("csv", "a.csv"),
        ("parquet", "a.parquet"),
        ("activitynet", "a.json"),
        ("label-studio", "a.json"),
        ("cvat", "a.xml"),
        ("cvat", "a.zip"),
        ("boris", "a.boris"),
        ("elan", "a.zip"),
    ],
)
def test_actions_and_negatives_round_trip(project, other, tmp_path, format, name):
    label(project)
    written = project.export(tmp_path / name, format, partial=True)
    report = other.import_labels(tmp_path / name)
    assert (written.actions, written.negatives, written.videos) == (6, 3, 4)
    assert (report.format, report.actions, report.negatives, report.videos) == (format, 6, 3, 4)
    assert labels_of(other) == labels_of(project)
    assert project.import_labels(tmp_path / name).stored == 0


def test_tracks_round_trip_with_their_key_frames(local, other, tmp_path):
    track(local)
    for format, name in [
        ("csv", "t.csv"),
        ("parquet", "t.parquet"),
        ("label-studio", "t.json"),
        ("cvat", "t.xml"),
        ("cvat", "t.zip"),
        ("vatic", "v.zip"),
    ]:
        local.export(tmp_path / name, format)
        assert other.import_labels(tmp_path / name, again=True).stored == 2
        assert tracks_of(other) == tracks_of(local), format
        assert other.import_labels(tmp_path / name).stored == 0
        for imported in other.tracks():
            imported.withdraw()


def test_mot_holds_a_box_for_each_frame_and_counts_from_one(local, other, tmp_path):
    track(local)
    local.export(tmp_path / "mot.zip", "mot")
    with zipfile.ZipFile(tmp_path / "mot.zip") as archive:
        assert "13,1,101,121,30,30,1,1,1\n" in archive.read("clip-04/gt/gt.txt").decode()
        archive.extractall(tmp_path / "unpacked")
    other.import_labels(tmp_path / "unpacked")
    assert [t.label for t in other.tracks()] == ["ball", "block"]
    assert other.export(format="mot").content == local.export(format="mot").content
    with pytest.raises(nextclip.InvalidArgument, match=r"Write a \.zip, or give --video"):
        local.export(tmp_path / "one.txt", "mot")


def test_a_format_that_cannot_say_what_was_watched_leaves_out_partly_watched_videos(local):
    label(local)
    with pytest.warns(UserWarning, match="with 1 of the actions.* partial=True"):
        file = local.export(format="activitynet")
    assert file.partly_watched == 2
    assert sorted(json.loads(file.content)["database"]) == ["clip-00", "clip-01", "clip-02"]
    assert file.notes[0].startswith("2 annotations of partly watched videos left out")


def test_exported_cells_stay_text(local):
    label(local)
    assert {row[1] for row in csv.reader(io.StringIO(local.export().content.decode()))} == {
        "label",
        "bounce",
        f"'{ODD}",
    }


@pytest.mark.parametrize(
    "format",
    [
        "csv",
        "parquet",
        "activitynet",
        "label-studio",
        "cvat",
        "boris",
        "boris-aggregated",
        "boris-tabular",
        "elan",
    ],
)
def test_detections_are_marked_and_never_come_back_as_labels_unasked(local, other, clips, tmp_path, format):
    for name in ("clip-00.mp4", "clip-01.mp4"):
        local.annotate_video(name, "bounce", clips[1][name])
    file = local.export(tmp_path / "found", format, video="clip-03.mp4", include="detections", min_score=0)
    report = other.import_labels(tmp_path / "found")
    assert file.detections > 0
    assert report.stored == 0
    assert "as a model made them" in report.notes[0]
    other.import_labels(tmp_path / "found", detections=True, boxes="actions")
    spans = sorted((d.start_frame, d.end_frame) for d in local.detect("clip-03.mp4", "bounce"))
    assert [action[:2] for stretch in labels_of(other) for action in stretch[4]] == spans


def test_a_repeat_changes_nothing_and_never_undoes_a_correction(project, save):
    file = save("a.csv", HEADER + "clip-00.mp4,dunk,1,5\nclip-01.mp4,dunk,,\n")
    assert project.import_labels(file, dry_run=True).stored == 2
    assert project.status().labels == ()
    version = project.status().version
    assert project.import_labels(file).version == version + 1
    project.annotate_video("clip-00.mp4", "dunk", [Action(2, 6)])
    project.withdraw(project.annotations(video="clip-01.mp4")[0])
    before = project.annotations(), project.status().version
    again = project.import_labels(file)
    assert (again.stored, again.unchanged) == (0, 2)
    assert again.notes[0].startswith("2 annotations imported before and changed since")
    assert (project.annotations(), project.status().version) == before
    project.import_labels(file, again=True)
    assert [stretch[4] for stretch in labels_of(project)] == [[(1, 5, None)], []]


def test_a_changed_track_replaces_its_older_self(local, save):
    local.import_labels(save("clip-00.txt", "1,1,11,11,5,5\n2,1,12,11,5,5\n1,2,90,90,5,5\n"))
    report = local.import_labels(save("clip-00.txt", "1,1,11,11,5,5\n2,1,19,11,5,5\n1,2,90,90,5,5\n"))
    assert (report.stored, report.unchanged) == (1, 1)
    assert [keys for *_, keys in tracks_of(local)] == [
        {0: (89, 89, 5, 5)},
        {0: (10, 10, 5, 5), 1: (18, 10, 5, 5)},
    ]


def test_one_bad_row_stores_nothing(project, save):
    with pytest.raises(
        nextclip.OutsideVideo, match=r"a\.csv, line 3: the span 100:121 is outside clip-01\.mp4"
    ):
        project.import_labels(save("a.csv", HEADER + "clip-00.mp4,dunk,1,5\nclip-01.mp4,dunk,100,121\n"))
    assert project.annotations() == []


def test_silence_is_a_negative_only_when_asked_and_overrules_nothing(local, save):
    local.annotate_video("clip-05.mp4", "dunk", [Action(1, 2)])
    file = save("a.csv", HEADER + "clip-00.mp4,dunk,1,5\nclip-01.mp4,pass,1,5\nelsewhere.mp4,dunk,1,5\n")
    counts = [local.import_labels(file, negatives=rule).negatives for rule in ("stated", "mentioned", "all")]
    assert counts == [0, 2, 21]
    assert local.import_labels(file).unmatched == ("elsewhere.mp4",)
    assert ("clip-05.mp4", "dunk", 0, 120, [(1, 2, None)]) in labels_of(local)


def test_a_file_too_large_for_a_message_travels_in_parts(project, save, monkeypatch):
    monkeypatch.setattr(exchange, "LARGEST_PART", 40)
    monkeypatch.setattr("nextclip.operations.exchange.exports.LARGEST_PART", 40)
    project.import_labels(save("a.csv", HEADER + "clip-00.mp4,dunk,1,5\n"))
    assert project.export().content.decode().splitlines()[1] == "clip-00.mp4,dunk,1,5,,,,,,"


def test_a_batch_for_cvat_is_held_until_its_answers_come_back(local, clips, tmp_path, save):
    for name in ("clip-00.mp4", "clip-01.mp4"):
        local.annotate_video(name, "bounce", clips[1][name])
    file = local.export(tmp_path / "batch.zip", "cvat", next=3, min_score=0)
    assert (file.videos, local.status().leased_clips) == (3, 3)
    assert local.import_labels(tmp_path / "batch.zip").stored == 0  # nobody has confirmed a suggestion
    with zipfile.ZipFile(tmp_path / "batch.zip") as archive:
        answered = archive.read(archive.namelist()[0]).replace(b'source="auto"', b'source="file"')
    untouched = local.import_labels(save("annotations.xml", answered), negatives="mentioned")
    assert (untouched.actions, untouched.negatives, local.status().leased_clips) == (0, 0, 3)
    moved = re.sub(rb'xtl="(\d+)"', lambda found: b'xtl="%d"' % (int(found[1]) + 2), answered)
    cleared = re.sub(rb'"score">[\d.]+<', b'"score"><', answered)
    for accepted in (moved, cleared, answered.replace(b'source="file"', b'source="manual"')):
        report = local.import_labels(save("annotations.xml", accepted))
        assert report.actions == answered.count(b"<track ") > 0
    assert (report.tracks, local.status().leased_clips) == (0, 2)


def test_datumaro_reads_our_cvat_files(local, tmp_path):
    track(local)
    local.annotate_video("clip-04.mp4", "bounce", [Action(40, 43, (1.5, 2, 30, 40))])
    local.export(tmp_path / "annotations.xml", "cvat", video="clip-04.mp4")
    script = """
import json, sys, datumaro
dataset = datumaro.Dataset.import_from(sys.argv[1], "cvat")
names = dataset.categories()[datumaro.AnnotationType.label]
print(json.dumps([
    [names[a.label].name, item.attributes["frame"], a.get_bbox()]
    + [a.attributes["keyframe"], a.attributes["outside"]]
    for item in dataset for a in item.annotations
], default=float))
"""
    output = subprocess.run(
        [program("cvat-python"), "-c", script, tmp_path / "annotations.xml"], capture_output=True, check=True
    )
    rows = json.loads(output.stdout)
    keys = {(name, frame): None if outside else box for name, frame, box, key, outside in rows if key}
    assert keys == {
        ("ball", 12): [100, 120, 30, 30], ("ball", 20): None, ("ball", 25): [110, 121, 31, 29],
        ("ball", 30): None,
        ("bounce", 40): [1.5, 2, 30, 40], ("bounce", 42): [1.5, 2, 30, 40], ("bounce", 43): None,
    }  # fmt: skip
    assert sorted(frame for name, frame, *_ in rows if name == "ball") == list(range(10, 31))
