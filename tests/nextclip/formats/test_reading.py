"""Files as people and spreadsheets write them, and files that must be refused."""

import io
import json
import zipfile

import pytest

import nextclip
from tests.support.exchange import labels_of, tracks_of

CLEAN = (
    "video,label,start_frame,end_frame,x,y,w,h\nclip-00.mp4,dunk,30,75,1.5,2,30,40\nclip-01.mp4,dunk,,,,,,\n"
)
MEANT = [("clip-00.mp4", "dunk", 0, 120, [(30, 75, (1.5, 2, 30, 40))]), ("clip-01.mp4", "dunk", 0, 120, [])]
SAME = {
    "windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "german": "sep=;\n" + CLEAN.replace(",", ";").replace("1.5", "1,5"),
    "title and gaps": "Dunks by video, label round 2\n\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
    "headings": CLEAN.replace("video,label,start_frame,end_frame", " File Name ,LABEL,Start Frame,end-frame"),
    "joined": CLEAN.replace("clip-01", CLEAN.partition("\n")[0] + "\nclip-01"),
    "units": CLEAN.replace("\n", "\n,,frames,frames,px,px,px,px\n", 1),
    "short rows": CLEAN.replace("dunk,,,,,,", "dunk"),
    "floats": CLEAN.replace("30,75", "30.0,75.0").replace("dunk,,,", "dunk,NA,n/a,"),
    "other names": CLEAN.replace("clip-00.mp4", r"C:\data\CLIP-00.MP4").replace("clip-01.mp4", "v_clip-01"),
    "seconds": CLEAN.replace("_frame", "_seconds").replace("30,75", "1,2.5"),
    "rounded seconds": CLEAN.replace("_frame", "").replace("30,75", "0.99,2.51"),
    "clock": CLEAN.replace("_frame", "").replace("30,75", "0:01,00:00:02.5"),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_a_table_reads_the_same_however_it_was_saved(local, save, content):
    local.import_labels(save("labels.csv", content))
    assert labels_of(local) == MEANT


REFUSED = [
    (CLEAN.replace("_frame", ""), "could be frames or seconds. Give --unit"),
    (CLEAN.replace("75", "7x"), "line 2: the end_frame '7x' is not a number"),
    (CLEAN.replace("75", "7.5"), "line 2: the end_frame '7.5' is not a whole number"),
    (
        CLEAN.replace("1.5", "1").replace("75", "1.000"),
        "line 2: the end_frame '1.000' could be read in two ways",
    ),
    (CLEAN.replace("75", ""), "line 2: a span needs both a start and an end"),
    (CLEAN.replace("75", "30"), "line 2: the span 30:30 holds no frame"),
    (CLEAN.replace("1.5", "1,5"), "line 2: there are more cells than headings"),
    (CLEAN.replace("1.5", ""), "line 2: a box needs all of x, y, w and h"),
    (CLEAN.replace(",40", ",400"), "line 2: the box (1.5, 2, 30, 400) is outside the 320x240 picture"),
    (CLEAN.replace("clip-01.mp4,dunk", "clip-01.mp4,"), "line 3: there is no label"),
    (CLEAN.replace("clip-01.mp4", ""), "line 3: there is no video"),
    (CLEAN.replace("clip-01", "clip-00"), "line 3: it says that clip-00.mp4 does not show 'dunk'"),
    (CLEAN.replace("clip-00.mp4", '"clip-00.mp4'), "line 2: a quote is left open"),
    (CLEAN.replace("clip-00", "a/clip-00").replace("clip-01", "b/clip-00"), "could be the project's"),
    (CLEAN.replace("clip-0", "film-"), "none of the videos that the file names"),
    (CLEAN.replace("end_frame", "ende"), "there is no column end_frame"),
    (CLEAN.replace("dunk,,", "dünk,,").encode("cp1252"), "line 3: the text is not UTF-8"),
    ("", "the file is empty"),
    ('{"database":\n{"clip-00": }}', "line 2: this is not JSON"),
    ('{"clip-00": {"annotations": [{"segment": [1], "label": "a"}]}}', "clip-00.annotations[0].segment[1]"),
    (
        '{"clip-00": {"annotations": [{"segment": [1, 9], "label": "a"}]}}',
        "1 s to 9 s is outside clip-00.mp4",
    ),
    ("[" * 100_000, "nested too deeply"),
    ("<annotations>\n<track></annotations>", "line 2: this is not XML"),
    ('<!DOCTYPE a [<!ENTITY e "x"><!ENTITY f "&e;&e;">]><annotations>&f;</annotations>', "declares entities"),
]


def test_what_is_wrong_or_ambiguous_is_refused_with_its_line_and_cause(local, save):
    for content, message in REFUSED:
        name = "labels.json" if content[:1] in ("{", "[") else "labels.csv"
        with pytest.raises(nextclip.NextclipError) as raised:
            local.import_labels(save(name, content))
        assert message in str(raised.value)
    assert local.annotations() == []


def test_an_archive_that_unpacks_too_large_is_refused_unread(local, save, monkeypatch):
    monkeypatch.setattr("nextclip.formats.documents.LARGEST_LABEL_FILE", 10**6)
    monkeypatch.setattr(zipfile.ZipExtFile, "read", None)
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("annotations.xml", b" " * 2 * 10**6)
    with pytest.raises(nextclip.LimitExceeded, match="2,000,000 unpacked bytes"):
        local.import_labels(save("a.zip", buffer.getvalue()))


def test_rows_with_overlapping_watched_ranges_all_count(local, save):
    rows = "clip-00,Dunk,5,9,0,50\nclip-00,dunk,45,70,40,60\nclip-00,dunk,,,100,\n"
    report = local.import_labels(
        save("a.csv", "video,label,start_frame,end_frame,watched_start,watched_end\n" + rows)
    )
    assert [stretch[1:] for stretch in labels_of(local)] == [
        ("dunk", 0, 70, [(5, 9, None), (45, 70, None)]),
        ("dunk", 100, 120, []),
    ]
    assert report.notes == ("'Dunk' was read as the label 'dunk'.",)


def test_label_studios_frames_are_ticks_at_its_own_rate(local, save):
    def task(name, *regions, **more):
        return {
            "data": {"video": f"/data/upload/3/0123abcd-{name}"},
            "annotations": [{"result": regions, **more}],
        }

    span = {
        "type": "timelinelabels",
        "value": {"ranges": [{"start": 25, "end": 48}], "timelinelabels": ["dunk"]},
    }
    file = save(
        "a.json",
        json.dumps([task("clip-00.mp4", span), task("clip-01.mp4", was_cancelled=True), task("clip-02.mp4")]),
    )
    with pytest.raises(nextclip.InvalidArgument, match="--fps"):
        local.import_labels(file)
    local.import_labels(file, fps=24, negatives="mentioned")
    assert labels_of(local) == [
        ("clip-00.mp4", "dunk", 0, 120, [(30, 60, None)]),
        ("clip-02.mp4", "dunk", 0, 120, []),
    ]


def test_a_cvat_project_shifts_the_frames_of_each_later_task(local, save):
    def task(number, video, start, step, size, subset="a"):
        frames = f"<start_frame>{start}</start_frame><stop_frame>{start + step * (size - 1)}</stop_frame>"
        frames += f"<size>{size}</size><frame_filter>step={step}</frame_filter>"
        return f"<task><id>{number}</id><subset>{subset}</subset>{frames}<source>{video}</source></task>"

    def track(number, frame):
        box = '<box frame="{}" keyframe="1" outside="{}" xtl="1" ytl="2" xbr="11" ybr="22"/>'
        return (
            f'<track label="car" task_id="{number}">{box.format(frame, 0)}{box.format(frame + 6, 1)}</track>'
        )

    tasks = (
        task(10, "clip-01.mp4", 0, 1, 120)
        + task(9, "clip-00.mp4", 10, 3, 20)
        + task(11, "clip-02.mp4", 0, 1, 120, "b")
    )
    tracks = track(9, 13) + track(10, 75) + track(11, 7)
    xml = f"<annotations><meta><project><tasks>{tasks}</tasks></project></meta>{tracks}</annotations>"
    local.import_labels(save("annotations.xml", xml))
    assert sorted(tracks_of(local)) == [
        (f"clip-0{at}.mp4", "car", frame, frame + 6, {frame: (1, 2, 10, 20)})
        for at, frame in enumerate([13, 5, 7])
    ]


def test_ava_instants_join_into_actions_and_only_its_seconds_are_watched(local, save):
    rows = "clip-00,0901,0.1,0.1,0.5,0.5,12,0\nclip-00,0902,0.2,0.1,0.6,0.5,12,0\nclip-01,0903\n"
    names = save("actions.pbtxt", 'item {\n  name: "stand"\n  id: 12\n}\n')
    with pytest.raises(nextclip.OutsideVideo, match="--offset"):
        local.import_labels(save("ava.csv", rows))
    local.import_labels(save("ava.csv", rows), offset=900, label_map=names)
    assert labels_of(local) == [
        ("clip-00.mp4", "stand", 15, 75, [(15, 75, (32, 24, 160, 96))]),
        ("clip-01.mp4", "stand", 75, 105, []),
    ]


def test_a_label_typed_with_a_full_stop_is_the_same_label(local, save):
    rows = (
        "video,label,start_frame,end_frame\n"
        "clip-00.mp4,dunk.,5,9\nclip-00.mp4,dunk,30,75\nclip-01.mp4,dunk,,\n"
    )
    local.import_labels(save("labels.csv", rows))
    assert labels_of(local)[0] == ("clip-00.mp4", "dunk", 0, 120, [(5, 9, None), (30, 75, None)])
