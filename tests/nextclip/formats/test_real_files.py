"""Other tools' own files. Their videos are not to be had, so the project has imaginary ones of that size."""

import pytest

import nextclip
from tests.support.exchange import add_imaginary, labels_of, tracks_of

HD = (1920, 1080)
FILM = "Viral Video UK_ Supercyclist is here to save the day.mp4"
GIVEN = {"video": "given.mp4"}
TRACKS = [  # the file, its video, the tracks and key frames in it, and the first track's label, frame and box
    ("cvat/task_step3.xml", ("t.mp4", 20, (25, 20)), (1, 1), ("II", 10, (3, 4, 7, 1))),
    (
        "cvat/job_traffic.xml",
        (None, 221, (1280, 720)),
        (20, 1730),
        ("person", 0, (731.44, 259.31, 167.25, 424.45)),
    ),
    (
        "cvat/project_skeleton.xml",
        (FILM, 2434, (2560, 1440)),
        (2, 87),
        ("biker_1", 0, (352.74, 632, 519.72, 502.4)),
    ),
    ("cvat/jaad_video_0162.xml", ("video_0162.mp4", 120, HD), (3, 165), ("ped", 0, (232, 689, 23, 60))),
    ("cvat/kabr_no_meta.xml", (None, 100, (3840, 2160)), (2, 42), ("Grevy", 0, (2011, 1883, 122, 95))),
    (
        "label_studio/editor_video_bboxes.json",
        (None, 1262, (300, 100)),
        (3, 52),
        ("Car", 0, (114.8, 38.898757, 124, 22.202487)),
    ),
    (
        "mot/TUD-Stadtmitte",
        ("TUD-Stadtmitte.mp4", 179, (640, 480)),
        (10, 1156),
        ("", 0, (87, 98, 61.08, 218.56)),
    ),
    ("mot/MOT16-11_gt.txt", ("MOT16-11.mp4", 900, HD), (44, 8052), ("pedestrian", 0, (866, 144, 236, 635))),
    ("vatic/car_skateboard.txt", (None, 400, (720, 405)), (5, 35), ("car", 0, (207, 77, 92, 49))),
    ("vatic/sdd_quad_video3.txt", (None, 600, (1983, 1088)), (8, 67), ("Pedestrian", 193, (5, 827, 47, 47))),
]
ACTIONS = [  # the file, its video at 30 frames a second, the actions in it, and the first one
    ("label_studio/webhook_timeline_labels.json", ("opossum_snow_short.mp4", 35), 2, ("Car", 0, 12)),
    ("activitynet/thumos14_gt.json", ("video_test_0000896.mp4", 3000), 7, ("HighJump", 558, 744)),
    ("activitynet/no_database_key.json", ("bYUmtLBL7W4.mp4", 6735), 3, ("Wakeboarding", 347, 1712)),
    ("activitynet/bsn_anno_action.json", ("QOlSCBRmfWY.mp4", 2482), 1, ("Ballet", 186, 2332)),
    ("ava/ava_sample.csv", ("0f39OWEqJ24.mkv", 54000), 3, ("12", 27045, 27105)),
]
PREDICTIONS = {
    "label_studio/predictions_opossum.json": 16,
    "mot/TUD-Campus_result.txt": 222,
    "mot/TUD-Campus_det.txt": 321,
    "ava/predictions.csv": 30,
    "activitynet/detection_results.json": 308,
}


@pytest.mark.parametrize(("file", "video", "counts", "first"), TRACKS, ids=[case[0] for case in TRACKS])
def test_tracks(shared, tmp_path, file, video, counts, first):
    add_imaginary(tmp_path, [video[0] or "given.mp4"], *video[1:])
    with nextclip.open(tmp_path) as project:
        report = project.import_labels(shared / "formats" / file, **({} if video[0] else GIVEN))
        _, label, _, _, keys = tracks_of(project)[0]
    assert (report.tracks, report.key_frames) == counts
    assert (label, keys[first[1]]) == (first[0], pytest.approx(first[2]))


@pytest.mark.parametrize(("file", "video", "count", "first"), ACTIONS, ids=[case[0] for case in ACTIONS])
def test_actions(shared, tmp_path, file, video, count, first):
    add_imaginary(tmp_path, [video[0]], video[1])
    with nextclip.open(tmp_path) as project:
        assert project.import_labels(shared / "formats" / file).actions == count
        _, label, _, _, actions = labels_of(project)[0]
    assert (label, *actions[0][:2]) == first


def test_predictions_are_not_labels_and_json_min_is_named(shared, tmp_path):
    add_imaginary(tmp_path, ["given.mp4"], 100)
    with nextclip.open(tmp_path) as project:
        for file, count in PREDICTIONS.items():
            report = project.import_labels(shared / "formats" / file, **GIVEN)
            assert (report.stored, report.notes[0].split()[:2]) == (0, [str(count), "detections"])
        with pytest.raises(nextclip.InvalidArgument, match="not JSON-MIN"):
            project.import_labels(shared / "formats/label_studio/export_json_min_choices.json")


def test_seconds_and_ticks_round_trip_on_a_video_whose_rate_varies(shared, tmp_path):
    actions = [nextclip.Action(frame, frame + 1) for frame in range(63)]
    with nextclip.open(tmp_path) as project:
        project.add(shared / "formats/videos/cursed-vfr.mp4")
        project.annotate_video("cursed-vfr.mp4", "each", actions)
        for format in ("activitynet", "label-studio"):
            project.export(tmp_path / "out.json", format)
            report = project.import_labels(tmp_path / "out.json")
            assert (report.actions, report.stored, report.notes) == (63, 0, ())
