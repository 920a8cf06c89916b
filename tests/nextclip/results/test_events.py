"""The one list of events."""

import csv
import json
import subprocess
from datetime import UTC, datetime

import pytest

import nextclip
from nextclip import Action
from nextclip.coordinator.results import event_list
from nextclip.media.decoding import frames
from nextclip.values.detections import Detection
from nextclip.values.labels import Box
from nextclip.values.viewings import Viewing
from tests.support.serving import COMMAND

FIRST, SECOND = "day1/cam_20240501_130000.mp4", "day1/cam_20240501_140000.mp4"
LEFT, RIGHT = Box(0, 0, 50, 50), Box(200, 0, 50, 50)


def listed(stretches, finds, pause=10, solitary=False):
    """In a video of 900 frames, with clips of 300, in which someone watched exactly these stretches."""
    stretches = [Viewing(start, end, tuple(Action(*a) for a in actions)) for start, end, actions in stretches]
    edges = {edge for stretch in stretches for edge in (stretch.start, stretch.end)}
    spacing = event_list.Spacing(pause, solitary)
    people = event_list.marked(stretches, edges, {0, 300, 600}, 900)
    found = event_list.distinct(
        [Detection("x", a, b, *(box or [None]), score) for a, b, score, *box in finds], spacing
    )
    others = event_list.joined(people, stretches, found, spacing)
    return [
        (b.start, b.end, "cut" if b.open_start or b.open_end else "completed" if b.completed else b.by_person)
        for b in sorted(people + others, key=lambda bout: bout.start)
    ]


@pytest.mark.parametrize(
    ("stretches", "finds", "expected"),
    [
        ([], [(10, 40, 0.9), (35, 60, 0.3), (65, 90, 0.2)], [(10, 40, False), (65, 90, False)]),
        ([], [(10, 40, 0.9), (44, 70, 0.8)], [(10, 70, False)]),
        ([], [(10, 40, 0.9, LEFT), (10, 40, 0.8, RIGHT)], [(10, 40, False)] * 2),
        ([(0, 300, [])], [(10, 40, 0.99), (270, 310, 0.9), (290, 330, 0.1, LEFT)], []),
        ([(0, 300, [])], [(290, 330, 0.9)], [(300, 330, False)]),
        ([(100, 130, [(100, 130)])], [(90, 125, 0.9), (133, 160, 0.3)], [(100, 130, True)]),
        ([(0, 300, [(280, 300)])], [], [(280, 300, "cut")]),
        ([(0, 300, [(280, 300)])], [(285, 320, 0.2)], [(280, 300, "cut")]),
        ([(0, 300, [(280, 300)])], [(285, 320, 0.9)], [(280, 320, "completed")]),
        ([(300, 600, [(300, 600)])], [(250, 700, 0.9)], [(250, 700, "completed")]),
        ([(0, 300, [(200, 300)]), (600, 900, [(600, 650)])], [(190, 640, 0.9)], [(200, 650, "completed")]),
        ([(600, 900, [(880, 900)])], [], [(880, 900, True)]),
    ],
)
def test_each_event_is_there_once_and_whole(stretches, finds, expected):
    assert listed(stretches, finds) == expected


def test_actions_that_people_marked_back_to_back_are_not_merged_when_found():
    people = event_list.marked([Viewing(0, 300, (Action(10, 40), Action(40, 70)))], {0, 300}, {0}, 900)
    pause = event_list.shortest_pause({"v": people}, {"v": 1 / 30})
    assert listed([], [(400, 430, 0.9), (428, 460, 0.9), (405, 430, 0.8)], pause) == [
        (400, 430, False),
        (428, 460, False),
    ]
    assert event_list.shortest_pause({"v": people[:1]}, {"v": 1 / 30}) == 0.5


def test_finds_that_touch_are_one_actor_until_people_mark_two_at_once():
    finds = [(10, 40, 0.9, LEFT), (10, 40, 0.8, Box(52, 0, 50, 50)), (10, 40, 0.7, RIGHT)]
    assert [len(listed([], finds, solitary=solitary)) for solitary in (True, False)] == [2, 3]
    apart = [event_list.Bout(50 * n, 50 * n + 30, None) for n in range(5)]
    assert event_list.are_solitary({"v": apart})
    assert not event_list.are_solitary({"v": apart, "w": apart[:1] * 2})


def test_people_where_they_watched_and_the_detector_elsewhere(reach, days_folder, days):
    with reach(days_folder) as project:
        for name in (FIRST, SECOND):
            project.annotate_video(name, "bounce", days[1][name], watched="all")
        events = project.events("bounce")
        assert project.events("bounce", video="day2") == events[5:]
        assert project.events("bounce", threshold=1) == events[:5]
        assert (
            len(project.events("bounce", recall=1))
            >= len(events)
            >= len(project.events("bounce", precision=0.999))
        )
    truth = [(name, action) for name, actions in days[1].items() for action in actions]
    assert [(e.video, e.source) for e in events] == [
        (n, "person" if "day1" in n else "detector") for n, _ in truth
    ]
    for event, (_, action) in zip(events, truth, strict=True):
        assert (event.start_frame, event.end_frame) == pytest.approx(
            (action.start_frame, action.end_frame), abs=14
        )
    first = events[0]
    assert (first.start_seconds, first.end_seconds, first.score, first.box) == (2, 3.2, 1, truth[0][1].box)
    assert first.clock_time == datetime(2024, 5, 1, 13, 0, 2, tzinfo=UTC)


def test_frames_that_were_ruled_out_and_videos_that_were_removed_have_no_events(study):
    assert study.events("bounce", video=SECOND, threshold=0.05)
    study.annotate_video(SECOND, "bounce", [], watched="all")
    assert study.events("bounce", video=SECOND, threshold=0) == []
    study.remove_videos(["day2"])
    assert {event.video for event in study.events("bounce", threshold=0)} == {FIRST}


def test_an_action_that_two_people_dispute_is_one_marked_event(study):
    version = study.status().version
    for annotator, start in (("a", 100), ("b", 112)):
        actions = [Action(start, start + 60)]
        study.annotate_video(
            SECOND, "bounce", actions, watched=(0, 200), annotator=annotator, based_on=version
        )
    assert study.conflicts()
    assert [event.conflict for event in study.events("bounce", video=SECOND, threshold=1)] == [True]


@pytest.mark.parametrize(
    "aim", [{"recall": 90}, {"threshold": float("nan")}, {"recall": 0.9, "precision": 0.9}]
)
def test_an_aim_that_makes_no_sense_is_refused(study, aim):
    with pytest.raises(nextclip.InvalidArgument, match=next(iter(aim))):
        study.events("bounce", **aim)


def test_the_command_writes_a_table_and_cuts_clips(study, days_folder, tmp_path):
    command = [
        *COMMAND,
        "events",
        "-p",
        days_folder,
        "--video",
        FIRST,
        "-o",
        "e.csv",
        "--clips",
        "cut",
        "--json",
    ]
    printed = json.loads(subprocess.run(command, cwd=tmp_path, check=True, capture_output=True).stdout)
    rows = list(csv.DictReader((tmp_path / "e.csv").read_text().splitlines()))
    assert (
        [event["start_frame"] for event in printed]
        == [int(row["start_frame"]) for row in rows]
        == [60, 330, 600]
    )
    assert (rows[1]["clock_time"], rows[1]["source"]) == ("2024-05-01 13:00:11.000", "person")
    assert [len(list(frames(clip))) for clip in sorted((tmp_path / "cut").iterdir())] == [36] * 3
