"""`nextclip track` and `nextclip tracks`."""

import json

from typer.testing import CliRunner

from nextclip.cli.main import app
from tests.nextclip.test_tracks import TRUTH, folder, squares  # noqa: F401


def test_a_track_is_started_from_a_point_edited_finished_and_restored(folder):  # noqa: F811
    def run(*words):
        result = CliRunner().invoke(app, [*words, "--project", str(folder), "--json"], catch_exceptions=False)
        return json.loads(result.stdout)

    x, y = TRUTH[20, :2] + 14
    run("track", "square.mp4", f"20@{x},{y}", "50@gone")
    assert (
        run("track", "track-1", "--label", "square", "--frames", "5:55", "--split", "30")["rest"] == "track-2"
    )
    run("track", "track-1", "--join", "track-2", "--finish")
    run("track", "track-1", "--withdraw")
    assert [each["id"] for each in run("tracks", "--withdrawn")] == [1, 2]
    run("track", "track-1", "--restore")

    (track,) = run("tracks")
    assert (track["label"], track["start_frame"], track["end_frame"]) == ("square", 5, 55)
    assert track["finished"]
    assert [(key["frame"], key["gone"]) for key in track["key_frames"]] == [
        (20, False),
        (30, False),
        (50, True),
    ]
