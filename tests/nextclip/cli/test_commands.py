"""The command line, as a user types it."""

import json
import signal
import subprocess
import sys

import psutil
import pytest

import nextclip
from nextclip.cli.main import main
from tests.support.serving import COMMAND, grpc_server, serve_process


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs a command in this process. Returns its output, or its message if it is meant to fail."""

    def run(*arguments, code=0):
        monkeypatch.setattr(sys, "argv", ["nextclip", *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            main()
        out, err = capsys.readouterr()
        assert (end.value.code or 0) == code, err
        return err if code else out

    return run


@pytest.fixture(params=["--project", "--server"])
def where(request, folder):
    if request.param == "--project":
        yield "--project", folder
    else:
        with grpc_server(folder) as server:
            yield "--server", server.address


def test_a_round_of_labelling(run, where, clips):
    (action,) = clips[1]["clip-00.mp4"]
    span = "{}:{}@{:g},{:g},{:g},{:g}".format(action.start_frame, action.end_frame, *action.box)
    assert "1 action of bounce in clip-00.mp4" in run(
        "annotate", "clip-00.mp4", span, "--label", "bounce", *where
    )
    (task,) = json.loads(run("select", "bounce", "--json", *where))
    run("annotate", task["id"], "none", "--watched", "0:100", *where)

    assert run("export", "--format", "csv", *where).splitlines() == [
        "video,label,start_frame,end_frame,x,y,w,h,watched_start,watched_end",
        f"clip-00.mp4,bounce,{span.replace(':', ',').replace('@', ',')},,",
        f"{task['video']},bounce,,,,,,,0,100",
    ]
    assert "Withdrew annotation 2" in run("withdraw", 2, *where)
    assert "withdrawn" in run("annotations", *where)
    (label,) = json.loads(run("status", "--json", *where))["labels"]
    assert (label["actions"], label["labelled_clips"], label["unlabelled_clips"]) == (1, 1, 11)
    best = json.loads(run("detect", clips[0] / "clip-00.mp4", "absent.mp4", "bounce", "--json", *where))[0]
    assert abs(best["start_frame"] - action.start_frame) < 10


def test_mistakes_end_with_a_message_and_their_own_exit_code(run, where):
    assert "not a span" in run("annotate", "clip-00.mp4", "5-9", "-l", "x", *where, code=2)
    assert "--label" in run("annotate", "clip-00.mp4", "5:9", *where, code=2)
    assert "outside the video" in run("annotate", "clip-00.mp4", "5:900", "-l", "x", *where, code=3)
    assert "no task" in run("annotate", "task-123", "none", *where, code=4)
    run("select", "x", "--count", 12, *where)
    assert "leased" in run("select", "x", *where, code=6)


def test_names_stay_text_on_the_screen_and_in_a_spreadsheet(run, where):
    run("annotate", "clip-01.mp4", "none", "--label", "=[red]1+1", *where)
    assert "=[red]1+1" in run("status", *where)
    assert "clip-01.mp4,'=[red]1+1," in run("export", "--format", "csv", *where)


def test_a_mistyped_project_is_not_created(run, tmp_path):
    assert "There is no project" in run("status", "--project", tmp_path / "typo", code=4)
    assert not (tmp_path / "typo").exists()


@pytest.mark.parametrize("command", ["--help", "status"])
def test_light_commands_import_nothing_heavy(folder, command):
    arguments = [command, "--project", folder] if command == "status" else [command]
    timed = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments]
    lines = subprocess.run(timed, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "typer" in imported
    assert not imported & {"ray", "numba", "cv2", "av", "sklearn", "pyarrow"}


def test_the_demo_serves_a_working_loop_and_ctrl_c_leaves_no_process(run, tmp_path):
    def interruptible():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with serve_process(tmp_path / "log", "demo", cwd=tmp_path, preexec_fn=interruptible) as (server, address):
        assert "Suggested bounce" in run("select", "bounce", "--count", 18, "--server", address)
        unseen = tmp_path / "nextclip-demo" / "unseen.mp4"
        best = json.loads(run("detect", unseen, "bounce", "--json", "--server", address))[0]
        starts, ends = sorted([50, best["start_frame"]]), sorted([86, best["end_frame"]])
        assert (ends[0] - starts[1]) / (ends[1] - starts[0]) > 0.5
        children = psutil.Process(server.pid).children(recursive=True)
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == 0
    assert psutil.wait_procs(children, timeout=30)[1] == []
    assert "Traceback" not in (tmp_path / "log").read_text()


def test_a_track_is_started_continued_and_gives_an_action_its_boxes(run, where, folder):
    started = run("track", "clip-01.mp4", "10@100,100,60,60", "--frames", "10:40", "--label", "ball", *where)
    assert "track-1 in clip-01.mp4 has 1 key frame" in started
    answer = json.loads(run("track", "track-1", "30@104,100,60,60", "39@none", "--json", *where))
    with nextclip.open(folder) as project:
        track = project.get_track(1)
        assert track.key_frames() == {10: (100, 100, 60, 60), 30: (104, 100, 60, 60), 39: None}
        assert (answer["next_frame"], answer["wrong_share"]) == (track.next_frame(), track.wrong_share())
    assert run("tracks", *where).split()[-6:] == ["track-1", "clip-01.mp4", "ball", "10:40", "3", "open"]
    stored = json.loads(run("annotate", "clip-01.mp4", "10:31@track-1", "-l", "roll", "--json", *where))
    (action,) = stored["annotations"][0]["actions"]
    assert action["track"] == 1 and action["box"][0] <= 100 and sum(action["box"][::2]) >= 164
    assert "not a box on a frame" in run("track", "track-1", "5:9", *where, code=2)


def test_a_label_that_looks_like_a_slip_is_pointed_out(folder):
    def annotate(label):
        command = [*COMMAND, "annotate", "clip-01.mp4", "none", "--label", label, "--project", folder]
        return subprocess.run(command, capture_output=True, text=True, check=True).stderr

    assert "new label" not in annotate("SlamDunk") + annotate("slamdunk")
    assert "'SlamDunc' is a new label. Did you mean 'SlamDunk'?" in annotate("SlamDunc")


def test_conflicts_withdrawals_labels_and_leases(run, where):
    def annotate(span, *options, code=0):
        return run("annotate", "clip-00.mp4", span, "--label", "fal", *options, *where, code=code)

    annotate("10:40", "--annotator", "ann")
    assert "--watched all" in annotate("none", code=2)
    assert "in conflict with answer 1 by ann (fal at 10:40)" in annotate("12:40", "--annotator", "bob")
    assert "nextclip settle 1 1" in run("conflicts", *where)
    assert "answer 2 by bob (fal at 12:40)" in run("settle", 1, 1, *where)
    assert "Undo with: nextclip withdraw 4" in annotate("none", "--watched", "all", "--annotator", "cy")

    assert "Would withdraw" in run("withdraw", "--annotator", "cy", "--dry-run", *where)
    withdrawn = run("withdraw", "--annotator", "cy", *where)
    assert "brought back answer 3 (fal at 10:40)" in withdrawn
    assert "Restored annotation 4" in run(*withdrawn.partition("Undo with: nextclip")[2].split(), *where)
    run("withdraw", 4, *where)

    assert "Renamed fal to fall" in run("labels", *where, "rename", "fal", "fall")
    run("labels", "move", "clip-00.mp4", "10:40", "fall", "trip", *where)
    assert "Merged fall into trip" in run("labels", "merge", "fall", "trip", *where)
    assert [(label["name"], label["actions"]) for label in json.loads(run("labels", "--json", *where))] == [
        ("trip", 1)
    ]

    run("select", "trip", "-n", 2, "--strategy", "random", "--annotator", "ann", *where)
    assert run("leases", *where).count(" ann ") == 2
    assert run("release", "--annotator", "ann", *where) == "Released 2 clips.\n"
    run("labels", "delete", "trip", *where)
    assert "no labels" in run("labels", *where)
