"""BORIS and ELAN: their own files, and ours in their own code."""

import gzip
import json
import subprocess

import pytest

import nextclip
from nextclip import Action
from tests.support.exchange import add_imaginary, labels_of, spans_of
from tests.support.processes import program

SHORT, LONG = "video_test_25fps_180s.mp4", "video_test_25fps_360s.mp4"
MICE = "e3v813a-20210610T120637-121213"


@pytest.fixture
def real(shared, tmp_path):
    """Imports a real file into a project with videos of these lengths, at 25 frames a second."""

    def imported(file, lengths, **options):
        for name, frames in lengths.items():
            add_imaginary(tmp_path / "project", [name], frames, rate=25)
        with nextclip.open(tmp_path / "project") as project:
            report = project.import_labels(shared / "formats/ethograms" / file, **options)
            return report, spans_of(project)

    return imported


@pytest.mark.parametrize("lengths", [{SHORT: 4499, LONG: 8999}, {LONG: 8999}])
@pytest.mark.parametrize("file", ["aggregated_1.tsv", "aggregated_3.tsv"])
def test_times_run_on_into_the_second_media_file(real, file, lengths):
    report, spans = real(f"boris_aggregated/{file}", lengths)
    assert report.format == "boris-aggregated"
    assert (LONG, "s", 1195, 1838) in spans  # 227.765 s to 253.490 s, after 179.96 s of the first
    assert ((SHORT, "s", 45, 203) in spans) == (SHORT in lengths)
    assert ((LONG, "p", 2993, 2994) in spans) == (file == "aggregated_1.tsv")


def test_a_project_has_playlists_delayed_players_and_live_observations(real):
    report, spans = real("boris_project/test.boris", {SHORT: 4499, LONG: 8999})
    assert {(LONG, "s", 1195, 1838), (LONG, "p", 560, 561), (SHORT, "p", 60, 61)} <= set(spans)
    assert "5 observations left out, being live or of still pictures." in report.notes
    assert report.unmatched == ("/lab/video/video1.mp4", "/lab/video/video2.mp4")


@pytest.mark.parametrize(
    ("file", "video", "first"),
    [
        ("boris_project/ethome_multi_behaviors.boris", f"{MICE}.avi", ("aa", 705, 766)),
        ("boris_tabular/ethome_mice.csv", f"{MICE}_reencode.avi", ("interact", 427, 552)),
        ("boris_tabular/simba_new_layout_first_rows.csv", "Video11.mp4", ("behavior1", 134, 241)),
        ("boris_tabular/test_export_events_tabular.csv", LONG, ("s", 82, 194)),
        ("elan/speach_test.eaf", "test.mp4", ("Person1 (Utterance)", 26, 58)),
    ],
)
def test_real_files(real, file, video, first):
    assert real(file, {video: 8999 if video == LONG else 8400})[1][0] == (video, *first)


def test_elans_labels_are_its_vocabularies_or_its_tiers(real):
    report, _ = real("elan/poio_example.eaf", {"elan-example1.mpg": 1000})
    assert {"preparation", "stroke", "hold", "W-Spch"} <= set(report.labels)
    assert not {"the", "n"} & set(report.labels) and "The tier 'W-POS' was left out" in str(report.notes)


def boris(events, **more):
    observation = {"type": "MEDIA", "file": {"1": ["C:/v/a.mp4", "C:/v/b.mp4"]}, "events": events, **more}
    behaviours = {"0": {"code": "s", "type": "State event"}, "1": {"code": "p", "type": "Point event"}}
    return json.dumps({"behaviors_conf": behaviours, "observations": {"one": observation}})


def test_a_state_over_a_join_is_in_both_videos_and_the_offset_is_taken_off(unfilmed, save):
    events = [
        [103, "", "s", "", ""],
        [104, "", "p", "", ""],
        [100.033, "", "p", "", ""],
        [105, "", "s", "", ""],
    ]
    unfilmed.import_labels(save("a.boris.gz", gzip.compress(boris(events, **{"time offset": 100}).encode())))
    assert spans_of(unfilmed) == [
        ("a.mp4", "p", 1, 2), ("a.mp4", "s", 90, 120), ("b.mp4", "p", 0, 1), ("b.mp4", "s", 0, 30),
    ]  # fmt: skip


def test_only_the_observed_interval_is_watched(unfilmed, load):
    load(
        "a.boris",
        boris([[2, "", "p", "", ""]], **{"observation time interval": [1, 3]}),
        negatives="mentioned",
    )
    assert labels_of(unfilmed) == [("a.mp4", "p", 30, 90, [(60, 61, None)]), ("a.mp4", "s", 30, 90, [])]


@pytest.mark.parametrize(
    ("events", "cause"),
    [([[1, "", "s", "", ""]], "'s' at 1 s lacks its start or its stop"), ([[9, "", "p", "", ""]], "outside")],
)
def test_an_unpaired_state_or_a_time_past_the_videos_is_refused(load, events, cause):
    with pytest.raises(nextclip.NextclipError, match=cause):
        load("a.boris", boris(events))


def test_each_of_elans_videos_has_its_own_origin(unfilmed, tmp_path):
    eaf = pytest.importorskip("pympi").Eaf()
    eaf.add_linked_file("file:///D:/v/a.mp4", mimetype="video/mp4")
    eaf.add_linked_file("file:///D:/v/b.mp4", mimetype="video/mp4", time_origin="1000")
    for tier, value in (("mouse", "groom"), ("rear", "x")):
        eaf.add_tier(tier)
        eaf.add_annotation(tier, 500, 1500, value)
    eaf.to_file(str(tmp_path / "t.eaf"))
    unfilmed.import_labels(tmp_path / "t.eaf")
    spans = ("a.mp4", 15, 45), ("b.mp4", 45, 75)
    assert spans_of(unfilmed) == [
        (video, label, *span) for video, *span in spans for label in ("groom", "rear")
    ]


@pytest.fixture
def labelled(unfilmed):
    unfilmed.annotate_video(
        "a.mp4", "groom", [Action(15, 45, (1, 2, 30, 40)), Action(30, 60), Action(45, 50)]
    )
    unfilmed.annotate_video("a.mp4", "peck", [Action(1, 2), Action(119, 120)])
    unfilmed.annotate_video("b.mp4", "groom", [Action(0, 120)])
    return unfilmed


@pytest.mark.parametrize("format", ["boris-aggregated", "boris-tabular"])
def test_tables_of_events_round_trip(labelled, unfilmed_too, tmp_path, format):
    labelled.export(tmp_path / "a.csv", format)
    assert unfilmed_too.import_labels(tmp_path / "a.csv").format == format
    assert labels_of(unfilmed_too) == labels_of(labelled)


def test_pympi_reads_our_elan_files(labelled, tmp_path):
    labelled.export(tmp_path / "a.eaf", video="a.mp4")
    eaf = pytest.importorskip("pympi").Eaf(str(tmp_path / "a.eaf"))
    assert eaf.media_descriptors[0]["MEDIA_URL"] == "file:///films/a.mp4"
    assert {tier: [each[:3] for each in eaf.get_annotation_data_for_tier(tier)] for tier in eaf.tiers} == {
        "groom": [(500, 1500, "groom"), (1500, 1667, "groom")],
        "groom (2)": [(1000, 2000, "groom")],
        "groom remarks": [(500, 1500, "nextclip box=1,2,30,40")],
        "peck": [(33, 67, "peck"), (3967, 4000, "peck")],
    }


IN_BORIS = """
import sys
from unittest.mock import MagicMock
for player in ("boris.mpv2", "boris.player_dock_widget"):  # they need a system library
    sys.modules[player] = MagicMock()
from boris import config, export_observation, project_functions
_, _, project, _ = project_functions.open_project_json(sys.argv[1])
print(project_functions.check_project_integrity(project, config.S, sys.argv[1], False), end="")
chosen = {
    config.SELECTED_SUBJECTS: [config.NO_FOCAL_SUBJECT, "overlap 1"],
    config.SELECTED_BEHAVIORS: ["groom", "peck"],
    "time": config.TIME_FULL_OBS,
}
for name, observation in project[config.OBSERVATIONS].items():
    target = f"{sys.argv[2]}/{name}.tsv"
    arguments = project, chosen, name, observation, project[config.ETHOGRAM], target, "tsv"
    assert export_observation.export_tabular_events(*arguments)[0]
"""


def test_boris_finds_no_fault_in_our_project_and_its_own_export_comes_back(labelled, unfilmed_too, tmp_path):
    labelled.export(tmp_path / "a.boris")
    (tmp_path / "tables").mkdir()
    command = [program("boris-python"), "-c", IN_BORIS, tmp_path / "a.boris", tmp_path / "tables"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
    assert unfilmed_too.import_labels(tmp_path / "tables").format == "boris-tabular"
    assert labels_of(unfilmed_too) == labels_of(labelled)
