"""Inputs that once crashed a parser, or took time or memory out of all proportion."""

import json

import pytest

import nextclip
from nextclip.formats.documents import pack
from tests.support.exchange import add_imaginary

HEADER = "video,label,start_seconds,end_seconds\n"
GAPS = "".join(f"{frame},{number},1,1,9,9,1,1,1\n" for number in range(1, 500) for frame in (1, 190_000))


@pytest.fixture
def project(reach, tmp_path):
    add_imaginary(tmp_path / "project", ["a.mp4"], 200_000)
    with reach(tmp_path / "project") as opened:
        yield opened


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", f"{HEADER}a.mp4,x,1,{'9' * 130_000}x\n", "line 2: .* is too long for a number"),
        ("a.csv", f"{HEADER}a.mp4,x,1,2{' ' * 130_000}x\n", "line 2: .* is too long for a number"),
        ("a.txt", GAPS, "frames in the tracks .* more than the limit"),
    ],
    ids=["digits", "spaces", "gaps"],
)
def test_it_is_refused(project, tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(nextclip.NextclipError, match=cause):
        project.import_labels(tmp_path / name)


def test_a_files_name_is_not_a_template(project, tmp_path):
    (tmp_path / "a.zip").write_bytes(
        pack({"{}{x}|y.txt": b"notes", "a.csv": f"{HEADER}a.mp4,x,1,2".encode()})
    )
    assert project.import_labels(tmp_path / "a.zip").notes[0].startswith("'{}{x}|y.txt' was left out")


def test_half_a_character_in_a_name_is_reported_like_any_unknown_video(project, tmp_path):
    entry = {"annotations": [{"segment": [1, 2], "label": "x"}]}
    (tmp_path / "a.json").write_text(json.dumps({"database": {"a": entry, "b\ud800": entry}}))
    report = project.import_labels(tmp_path / "a.json")
    assert (report.stored, report.unmatched) == (1, ("b?",))


def test_rows_that_are_all_just_past_the_end_are_reported(project, tmp_path):
    (tmp_path / "a.csv").write_text("video,frame,label\na,200000,x\n")
    report = project.import_labels(tmp_path / "a.csv")
    assert report.stored == 0 and "just past the end" in report.notes[0]
