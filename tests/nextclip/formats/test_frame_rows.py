"""A row for each frame, with a label or with a column for each behaviour."""

import pytest

import nextclip
from nextclip import Action
from tests.support.exchange import labels_of, spans_of


def test_listed_frames_join_into_actions(unfilmed, load):
    report = load("t.csv", "video,frame,label", *(f"a.mp4,{frame},groom" for frame in (10, 11, 12, 30)))
    assert report.format == "frames"
    assert labels_of(unfilmed) == [("a.mp4", "groom", 0, 120, [(10, 13, None), (30, 31, None)])]


def test_a_list_with_empty_frames_says_nothing_of_the_frames_that_it_lacks(unfilmed, load):
    load("b.csv", "frame,behaviour", "5,background", "6,groom", "6,rear", "6,rear", "7,rear.", "8,")
    assert labels_of(unfilmed) == [
        ("b.mp4", "groom", 5, 9, [(6, 7, None)]),
        ("b.mp4", "rear", 5, 9, [(6, 8, None)]),
    ]


def test_frames_from_one_to_the_last_count_from_one(unfilmed, load):
    report = load("a.csv", "frame,groom", *(f"{frame},{int(frame > 118)}" for frame in range(1, 121)))
    assert spans_of(unfilmed) == [("a.mp4", "groom", 118, 120)] and "counting from 1" in report.notes[0]


def test_deepethogram_has_minus_one_where_nobody_looked(unfilmed, load):
    rows = ",background,groom,rear,dig,eat,lick", "0,1,0,0,0,0,0", "1,0,1,0,0,0,0", "2,0,1,-1,0,0,0"
    assert load("a_labels.csv", *rows).labels == ("dig", "eat", "groom", "lick", "rear")
    assert [each[1:] for each in labels_of(unfilmed)][2::2] == [
        ("groom", 0, 3, [(1, 3, None)]),
        ("rear", 0, 2, []),
    ]
    assert load("b_predictions.csv", *rows).actions == 0
    with pytest.raises(nextclip.InvalidArgument, match="line 4: 'groom' is '7'"):
        load("b_labels.csv", *rows[:3], "2,0,7,0,0,0,0")


def test_simbas_features_are_reported_and_its_results_are_not_labels(unfilmed, load):
    header = ",Nose_x,Nose_p,Low_prob_detections_0.75,Attack,Sniffing"
    rows = [f"{frame},{frame * 1.5},1,0,{int(frame > 5)},0" for frame in range(8)]
    report = load("a.csv", header, *rows)
    assert (report.labels, spans_of(unfilmed)) == (("Attack", "Sniffing"), [("a.mp4", "Attack", 6, 8)])
    assert "'Nose_x', 'Nose_p'" in report.notes[0]
    assert load("b.csv", header.replace("Nose_p", "Probability_Attack"), *rows).actions == 0
    assert load("b.csv", header, *rows, columns={"label": "Sniffing"}).labels == ("Sniffing",)


def test_a_flag_beside_other_numbers_is_no_behaviour_unless_it_is_named(load):
    with pytest.raises(nextclip.InvalidArgument, match='--column label="occluded"'):
        load("a.csv", "frame,left,top,occluded", "0,10,20,1", "1,11,21,0")
    assert load("a.csv", "frame,id,left,top,wide,high,conf", "1,1,10,20,5,5,1").format == "mot"


@pytest.mark.parametrize(("format", "name"), [("frames", "a.csv"), ("frame-columns", "a.zip")])
def test_actions_and_what_was_watched_round_trip(unfilmed, unfilmed_too, tmp_path, format, name):
    unfilmed.annotate_video("a.mp4", "=groom", [Action(0, 3), Action(119, 120)])
    unfilmed.annotate_video("a.mp4", "rear", [Action(2, 20)], watched=(0, 50))
    unfilmed.annotate_video("b.mp4", "rear", [], watched=(10, 30))
    unfilmed.export(tmp_path / name, format)
    assert unfilmed_too.import_labels(tmp_path / name).format == format
    assert labels_of(unfilmed_too) == labels_of(unfilmed)
