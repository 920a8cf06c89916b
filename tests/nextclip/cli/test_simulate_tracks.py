import json
import sys

import pytest

from nextclip.cli.main import main
from nextclip.simulation import tracks
from tests.support.moving_square import write_track_set


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr(tracks, "csrt_available", lambda: False)

    def run(*arguments, code=0):
        monkeypatch.setattr(sys, "argv", ["nextclip", "simulate-tracks", *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            main()
        printed = capsys.readouterr()
        assert (end.value.code or 0) == code, printed.err
        return printed

    return run


@pytest.fixture
def track_set(tmp_path):
    return write_track_set(tmp_path)


def test_reports_every_method_and_says_how_to_get_csrt(run, track_set):
    printed = run(track_set, "--json", "--max-clicks", 9, "--plot", track_set / "curves.svg")

    methods = json.loads(printed.out)["methods"]
    assert list(methods) == ["lines", "even", "ecl", "auto"]
    assert methods["lines"]["needed"] >= 7
    assert methods["auto"]["needed"] == 1
    assert methods["auto"]["stopping"]["right"] == 1
    assert "opencv-contrib-python-headless" in printed.err
    assert "<svg" in (track_set / "curves.svg").read_text()


def test_noise_is_seeded_and_a_spreadsheets_csv_reads_the_same(run, track_set):
    arguments = (track_set, "--method", "lines", "--json")
    noisy = run(*arguments, "--noise", 0.2).out
    assert json.loads(noisy)["methods"] != json.loads(run(*arguments).out)["methods"]

    file = track_set / "truth/square.csv"
    file.write_text("\ufeffMy boxes\n\n" + file.read_text().replace(",", ";").replace("frame", "Frame"))
    assert run(*arguments, "--noise", 0.2).out == noisy


def test_a_bad_file_is_named_and_the_rest_are_measured(run, track_set):
    (track_set / "truth/lost.csv").write_text("track,frame,x,y,w,h\n")
    printed = run(track_set, "--method", "lines")
    assert "Skipped lost: there is no video" in printed.err
    assert "over 1 track:" in printed.out


def test_bad_input_names_its_cause(run, track_set):
    assert "no set of tracks" in run(track_set / "videos", code=4).err
    assert "Did you mean 'square'" in run(track_set, "--video", "sqare", code=4).err
    assert "Did you mean 'auto'" in run(track_set, "--method", "atuo", code=2).err
    assert "uv run --with" in run(track_set, "--method", "csrt", code=5).err
    (track_set / "truth/square.csv").write_text("track,frame,x,y,w,h\n1,0,5,5,0,9\n")
    assert "square: line 2: the box (5, 5, 0, 9) has no area.\n" in run(track_set, code=2).err
