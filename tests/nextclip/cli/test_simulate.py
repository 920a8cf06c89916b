import json
import shutil

import pytest
from typer.testing import CliRunner

import nextclip
from nextclip.cli.main import app

HEADER = ["video", "label", "start_frame", "end_frame", "x", "y", "w", "h"]


@pytest.fixture
def labelled(clips, tmp_path):
    """The generated clips as a set, its truth saved as a spreadsheet would."""
    folder = tmp_path / "set"
    shutil.copytree(clips[0], folder / "videos")
    rows = [
        [name, "bounce", a.start_frame, a.end_frame, *map(int, a.box)]
        for name, found in clips[1].items()
        for a in found
    ]
    lines = [["Bounces"], [cell.title() for cell in HEADER], *rows, [""] * 8]
    (folder / "truth.csv").write_text("\r\n".join(";".join(map(str, line)) for line in lines), "utf-8-sig")
    return folder


def simulate(labelled, folder, *options):
    arguments = ["simulate", labelled, "-p", folder, "-o", labelled.parent / "out", "--first", 1, *options]
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_it_writes_a_table_json_and_a_plot_for_every_strategy(labelled, folder):
    table = simulate(
        labelled,
        folder,
        "--strategy",
        "auto",
        "--strategy",
        "thesis",
        "--clips",
        3,
        "--seeds",
        2,
        "--workers",
        1,
    )

    results = json.loads((labelled.parent / "out" / "results.json").read_text())
    ends = {point["method"]: point for point in results["summary"] if point["checkpoint"] == 3}
    assert len(ends) == 7 and len(results["runs"]) == 14 and all(method in table for method in ends)
    assert ends["auto"]["minutes"] == pytest.approx(3 * 4 / 60)
    assert ends["auto"]["metrics"]["temporal_ap_50"]["mean"] > 0.7
    assert (labelled.parent / "out" / "curves.png").read_bytes().startswith(b"\x89PNG")


def test_seeds_in_parallel_give_the_same_results(labelled, folder):
    alone, parallel = (
        simulate(labelled, folder, "--clips", 2, "--seeds", 2, "--json", "--workers", n) for n in (1, 2)
    )

    assert json.loads(alone)["runs"] == json.loads(parallel)["runs"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--label", "bonce"], "Did you mean 'bounce'"),
        (["--strategy", "radnom"], "Did you mean 'random'"),
        (["--minutes", 0], "a number above 0"),
        (["--positives", 8], "share between 0 and 1"),
        (["--first", 5], "'bounce' cannot be simulated"),
    ],
)
def test_a_bad_option_is_named(labelled, folder, options, message):
    with pytest.raises(nextclip.NextclipError, match=message):
        simulate(labelled, folder, *options)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("nope.mp4,bounce,1,9", "line 2: there is no video"),
        ("clip-01.mp4,bounce,9,1", "line 2: an action needs"),
        ("clip-01.mp4,bounce,1,999", "only 120 frames"),
    ],
)
def test_a_bad_row_of_the_truth_is_named(labelled, folder, row, message):
    (labelled / "truth.csv").write_text(f"{','.join(HEADER[:4])}\n{row}\n")

    with pytest.raises(nextclip.NextclipError, match=message):
        simulate(labelled, folder)
