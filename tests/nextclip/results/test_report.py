"""The report's tables and files."""

import csv
import re
import shutil
import subprocess

import pytest

import nextclip
from nextclip import Action
from tests.support.serving import COMMAND


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_the_tables_add_up_by_recording_folder_and_hour(reach, days_folder, days):
    with reach(days_folder) as project:
        for name, actions in days[1].items():
            project.annotate_video(name, "bounce", actions, watched="all")
        report = project.report("bounce", bin_seconds=3600)
        halves = project.report("bounce", bin_seconds=12).bins
        with pytest.raises(nextclip.InvalidArgument, match="bin"):
            project.report("bounce", bin_seconds=0)
    assert [(row.events, row.status) for row in report.recordings] == [
        (3, "found"),
        (2, "found"),
        (3, "found"),
        (0, "none found"),
    ]
    assert [(row.name, row.events, row.seconds, row.count.high) for row in report.folders] == [
        ("day1", 5, 48, 5),
        ("day2", 3, 48, 3),
    ]
    assert [(row.name[8:13], row.events, row.seconds_watched) for row in report.bins] == [
        ("01 13", 3, 24),
        ("01 14", 2, 24),
        ("02 13", 3, 24),
        ("02 14", 0, 24),
    ]
    assert (report.total.event_seconds, report.total.median_seconds) == (9.6, 1.2)
    assert [(row.events, row.event_seconds) for row in halves[:2]] == [(2, 2.2), (1, 1.4)]


def test_none_found_not_watched_and_could_not_be_read_differ(clips, tmp_path):
    (tmp_path / "night/cam1").mkdir(parents=True)
    for name in ("clip-00.mp4", "clip-01.mp4", "clip-02.mp4"):
        shutil.copy(clips[0] / name, tmp_path / "night/cam1")
    (tmp_path / "night/cam2").mkdir()
    (tmp_path / "night/cam2/dead.mp4").write_bytes(b"")
    with nextclip.open(tmp_path / "project") as project:
        project.add(tmp_path / "night")
        project.annotate_video("clip-00.mp4", "bounce", clips[1]["clip-00.mp4"])
        project.annotate_video("clip-01.mp4", "bounce", [])
        report = project.report("bounce", threshold=1)
        assert [row.status for row in report.recordings] == [
            "found",
            "none found",
            "not watched",
            "could not be read",
        ]
        assert [(row.name, row.status) for row in report.folders] == [
            ("cam1", "found"),
            ("cam2", "could not be read"),
        ]
        shutil.copy(clips[0] / "clip-03.mp4", tmp_path / "night/cam2/dead.mp4")
        project.add(tmp_path / "night")
        assert project.report("bounce", threshold=1).recordings[-1].status == "not watched"


def test_the_command_writes_one_page_that_needs_nothing_else_and_keeps_text_as_text(
    study, days_folder, days, tmp_path
):
    label = "=<script>x</script>"
    study.annotate_video(next(iter(days[1])), label, [Action(0, 30)], watched="all")
    done = subprocess.run(
        [*COMMAND, "report", "-p", days_folder, "--bin", "1d"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0 and "true count" in done.stdout, done.stderr
    page = (tmp_path / "report.html").read_text()
    assert "<script" not in page and "=&lt;script&gt;" in page and "Not audited" in page
    assert set(re.findall(r'(?:src|href)="([^;"]*)', page)) == {"data:image/jpeg"}
    count = study.report("bounce").count
    summary = {(row["label"], row["figure"]): row for row in rows(tmp_path / "report.summary.csv")}
    assert float(summary["bounce", "count"]["value"]) == pytest.approx(count.value, abs=1e-3)
    assert (f"'{label}", "recall") in summary
    assert [row["start"] for row in rows(tmp_path / "report.bins.csv") if row["label"] == "bounce"] == [
        "2024-05-01 00:00:00",
        "2024-05-02 00:00:00",
    ]
    assert sum(row["label"] == "bounce" for row in rows(tmp_path / "report.events.csv")) == len(
        study.events("bounce")
    )
