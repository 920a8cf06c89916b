"""What holds for an export in any format."""

import csv
import io
import json
import zipfile
from xml.etree import ElementTree

import pytest

import nextclip
from nextclip import Action
from nextclip.formats.label_studio_results import Config
from nextclip.values.formats import EXPORT_FORMATS, FORMATS
from nextclip.values.requests.exports import ExportRequest
from tests.support.exchange import add_imaginary, spans_of
from tests.support.recordings import record

OF_ACTIONS = [name for name, each in FORMATS.items() if "labels" in each.holds and each.imported]


def test_an_ending_that_no_format_has_is_refused(unfilmed, tmp_path):
    with pytest.raises(nextclip.InvalidArgument, match=r"No format ends in \.xlsx"):
        unfilmed.export(tmp_path / "a.xlsx")
    unfilmed.export(tmp_path / "a.tsv", include="labels,tracks")
    assert (tmp_path / "a.tsv").read_text().startswith("video\tlabel\t")


def test_the_project_lists_its_formats(project):
    assert project.formats() == tuple(FORMATS.values())


def test_only_an_admin_takes_a_batch_or_the_footage():
    requests = ExportRequest(), ExportRequest("cvat", next=3), ExportRequest("clips")
    assert [request.least_role() for request in requests] == ["annotator", "admin", "admin"]


@pytest.mark.parametrize("format", OF_ACTIONS)
def test_actions_in_conflict_are_written_and_marked(unfilmed, format):
    seen = unfilmed.status().version
    unfilmed.annotate_video("a.mp4", "fall", [Action(10, 20)], annotator="one", based_on=seen)
    unfilmed.annotate_video("a.mp4", "fall", [], watched="all", annotator="two", based_on=seen)
    file = unfilmed.export(format=format)
    assert file.actions == 1 and b"conflict" in file.content
    assert file.notes[0].startswith("1 action in conflict")


def test_every_format_writes_the_events_and_none_comes_back_as_a_label_unasked(local, other, clips, tmp_path):
    for name in ("clip-00.mp4", "clip-01.mp4"):
        local.annotate_video(name, "bounce", clips[1][name], watched=(0, 110))
    events = list(local.events("bounce", threshold=0.1))
    assert {event.source for event in events} == {"person", "detector"}
    for format in EXPORT_FORMATS:
        file = local.export(tmp_path / "events.zip", format, include="events", min_score=0.1)
        assert (file.events, file.partly_watched) == (len(events), 0), format
        if FORMATS[format].imported:
            assert other.import_labels(tmp_path / "events.zip").stored == 0, format
            report = other.import_labels(
                tmp_path / "events.zip", detections=True, boxes="actions", dry_run=True
            )
            assert report.videos >= len({event.video for event in events}) and report.actions, format
    rows = list(csv.DictReader(io.StringIO(local.export(include="events", min_score=0.1).content.decode())))
    assert sorted((row["video"], float(row["start_seconds"]), row["source"]) for row in rows) == sorted(
        (event.video, round(event.start_seconds, 6), event.source) for event in events
    )


@pytest.mark.parametrize("format", ["cvat", "elan", "mot", "vatic", "frame-columns"])
def test_awkward_names_stay_apart_and_come_back(tmp_path, format):
    names = ["a.avi", "a.mp4", "bell\x07 & 50% #1.mp4"]
    for folder in ("first", "second"):
        add_imaginary(tmp_path / folder, names, 20)
    with nextclip.open(tmp_path / "first") as first, nextclip.open(tmp_path / "second") as second:
        for at, name in enumerate(names):
            first.annotate_video(name, "jump", [Action(at, 10)])
            if "tracks" in FORMATS[format].holds:
                first.track(name, {at: (1, 2, 30, 40)}, label=f"thing {at}", frames=(at, at + 1))
        file = first.export(tmp_path / "out.zip", format)
        assert second.import_labels(tmp_path / "out.zip").unmatched == ()
        assert spans_of(second) == (spans_of(first) if file.actions else [])
        assert sorted((t.video, t.label) for t in second.tracks()) == [
            (t.video, t.label) for t in first.tracks()
        ]
    archive = zipfile.ZipFile(io.BytesIO(file.content))
    if format == "mot":
        classes = [
            archive.read(name).split(b",")[7] for name in archive.namelist() if name.endswith("gt.txt")
        ]
        assert classes == [b"1", b"2", b"3"] and "TrackEval scores only class 1" in file.notes[-1]
    if format in ("cvat", "elan"):
        assert all(len(ElementTree.fromstring(archive.read(name))) for name in archive.namelist())


def studio(rate, *regions):
    return json.dumps([{"data": {"video": "a.mp4", "fps": rate}, "annotations": [{"result": regions}]}])


def timeline(first, last):
    value = {"ranges": [{"start": first, "end": last}], "timelinelabels": ["jump"]}
    return {"type": "timelinelabels", "value": value}


def test_a_label_studio_rate_below_one_is_the_length_of_a_frame(unfilmed, load):
    load("a.json", studio(0.1, timeline(11, 20)))
    assert spans_of(unfilmed) == [("a.mp4", "jump", 30, 60)]
    assert Config.parse('<View><Video frameRate=".04"/><TimelineLabels/></View>').rate_for({}) == 25


def test_label_studios_copy_of_a_box_on_the_timeline_is_no_action(unfilmed, load):
    value = {"sequence": [{"frame": 31, "x": 10, "y": 10, "width": 20, "height": 20}]}
    box = {"type": "videorectangle", "value": {**value, "labels": ["player"]}}
    phantom = {"type": "timelinelabels", "value": {**value, "timelinelabels": ["player"]}}
    report = load("a.json", studio(30, timeline(1, 10), box, phantom))
    assert (report.actions, report.tracks) == (1, 1)


def test_seconds_and_ticks_are_a_players_where_the_picture_starts_late(tmp_path, save):
    with nextclip.open(tmp_path / "project") as project:
        project.add(record(tmp_path / "a.mp4", start=15))
        project.import_labels(save("a.json", studio(30, timeline(46, 75))))
        assert spans_of(project) == [("a.mp4", "jump", 30, 60)]
        (entry,) = json.loads(project.export(format="activitynet").content)["database"].values()
        assert entry["annotations"][0]["segment"] == pytest.approx([1.5, 2.5])


def test_seconds_at_a_guessed_rate_are_said_to_be_so_until_it_is_given(tmp_path, save):
    video = record(tmp_path / "a.mjpeg", "mjpeg", pixels="yuvj420p")
    table = save("a.csv", "video,label,start_seconds,end_seconds\na,jump,1,2\n")
    with nextclip.open(tmp_path / "project") as project:
        assert "25 a second is a guess" in project.add(video).notes[0]
        assert "is a guess" in project.import_labels(table, dry_run=True).notes[0]
        project.add(video, fps=30)
        assert project.import_labels(table).notes == ()
        assert spans_of(project) == [("a.mjpeg", "jump", 30, 60)]
