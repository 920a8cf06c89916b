"""Every row and every column of a table is used or reported, and one that may change the meaning stops it."""

import pytest

import nextclip
from tests.support.exchange import spans_of

FRAMES = "video,label,start_frame,end_frame"
JUMP = [("a.mp4", "jump", 15, 45)]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Video file,label,start_seconds,end_seconds", "0.5,1.5"),
        ("clip_name,Behaviour,Start time (s),End time (s)", "0.500,1.500"),
        ("video,label,time_start,time_end", "00:00.5,00:01.5"),
        ("video,label,Onset (s),Offset (s)", "0.5,1.5"),
        ("Media file name,class,start_ms,end_ms", "500,1500"),
        ("video,label,t_start,Duration (s)", "0.5,1"),
        ("video,label,frameStart,frameEnd", "15,45"),
    ],
)
def test_everyday_headings_are_known(unfilmed, load, header, cells):
    assert load("t.csv", header, f"a.mp4,jump,{cells}").notes == ()
    assert spans_of(unfilmed) == JUMP


def test_any_heading_can_be_mapped_and_the_refusal_says_how(unfilmed, load):
    rows = "Datei;Verhalten;Beginn;Ende", "a.mp4;jump;0,5;1,5"
    with pytest.raises(nextclip.InvalidArgument, match='--column video="Datei"'):
        load("t.csv", *rows)
    columns = {"video": "Datei", "label": "verhalten", "start_seconds": "Beginn", "end_seconds": "Ende"}
    with pytest.raises(nextclip.InvalidArgument, match=r"no column 'Datie'. Did you mean 'Datei'"):
        load("t.csv", *rows, columns=columns | {"video": "Datie"})
    load("t.csv", *rows, columns=columns)
    assert spans_of(unfilmed) == JUMP


@pytest.mark.parametrize(
    ("rows", "options", "advice"),
    [
        (["label,start_frame,end_frame,Where", "jump,15,45,C:/v/b.mp4"], {}, '--column video="Where"'),
        (["video,event,start_frame,end_frame", "a,fall,15,45"], {"label": "jump"}, '--column label="event"'),
        ([f"{FRAMES},Rejected", "a,jump,15,45,1"], {}, '--column ignore="Rejected"'),
        ([f"{FRAMES},offset", "a,jump,15,45,100"], {}, '--column ignore="offset"'),
    ],
)
def test_a_column_that_may_change_the_meaning_stops_the_import(unfilmed, load, rows, options, advice):
    with pytest.raises(nextclip.InvalidArgument, match=advice):
        load("a.csv", *rows, **options)
    load("a.csv", *rows, **options, columns={"ignore": advice.split('"')[1]})
    assert spans_of(unfilmed) == JUMP


def test_what_is_not_read_is_reported(load):
    rows = (
        "My study",
        f"{FRAMES},weather,empty",
        "# checked twice",
        'a,jump,1,5,"wet,\nwindy",',
        "b,fall,1,5,,",
    )
    assert load("t.csv", *rows, label="jump").notes == (
        "2 lines passed over, as a title or a comment.",
        "Columns that were not read: 'weather'.",
        "1 row of other labels left out.",
    )


def test_the_column_that_states_its_unit_is_the_one_read(unfilmed, load):
    report = load("t.csv", "video,label,start_time,start_seconds,end_seconds", "a,jump,13:05:00,0.5,1.5")
    assert spans_of(unfilmed) == JUMP and "'start_time'" in report.notes[0]


def test_ditto_marks_swallow_no_row(load):
    with pytest.raises(nextclip.InvalidArgument, match="line 3: a quote is left open"):
        load("t.csv", f"{FRAMES},note", "a,jump,1,20,blurred", 'b,jump,30,40,"', 'long,jump,50,60,"')


def test_joined_tables_each_keep_their_own_columns(unfilmed, load):
    load(
        "t.csv",
        FRAMES,
        "a,jump,15,45",
        "label,video,start_seconds,end_seconds",
        "jump,b,1,2",
        FRAMES,
        "b,x,1,2",
    )
    assert spans_of(unfilmed) == [*JUMP, ("b.mp4", "jump", 30, 60), ("b.mp4", "x", 1, 2)]


@pytest.mark.parametrize(
    ("unit", "video", "cells", "frames"),
    [
        ("seconds", "a", "1.200;2.500", (36, 75)),
        ("seconds", "a", "1,200;2,500", (36, 75)),
        ("seconds", "long", "1.200;2.500", (36, 75)),
        ("seconds", "long", "900;1,200", (27_000, 36_000)),
        ("frame", "long", "1.200;2.500", (1200, 2500)),
        ("frame", "long", "999;1,000", (999, 1000)),
        ("frame", "a", "1.000;2.000", (1, 2)),
        ("seconds", "long", "1,200;2,500", None),
        ("frame", "long", "1.000;2.000", None),
    ],
)
def test_an_ambiguous_number_is_what_fits_the_video(unfilmed, load, unit, video, cells, frames):
    rows = f"video;label;start_{unit};end_{unit}", f"{video};jump;{cells}", "b;jump;NA;NA"
    if frames is None:
        with pytest.raises(nextclip.InvalidArgument, match=r"line 2: .* could be read in two ways"):
            load("t.csv", *rows)
    else:
        load("t.csv", *rows)
        assert spans_of(unfilmed) == [(f"{video}.mp4", "jump", *frames)]


def test_a_box_in_shares_is_refused_until_the_picture_is_said(unfilmed, load):
    rows = f"{FRAMES},x,y,w,h", "a,jump,1,20,0.125,0.25,0.25,0.5"
    with pytest.raises(nextclip.InvalidArgument, match=r"shares .* --picture 1x1"):
        load("t.csv", *rows)
    load("t.csv", *rows, picture="1x1")
    assert unfilmed.watched()[0].actions[0].box == (40, 60, 80, 120)
