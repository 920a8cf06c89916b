"""Real processes, killed outright."""

import contextlib
import subprocess

import psutil

import nextclip
from nextclip import Action
from tests.support.processes import is_alive
from tests.support.serving import COMMAND, serve_process, wait_until


def test_acknowledged_annotations_survive_a_killed_server_and_its_ray_ends_with_it(folder, clips, tmp_path):
    with serve_process(tmp_path / "log", "serve", "--project", folder) as (server, address):
        with nextclip.connect(address) as client:
            client.annotate_video("clip-00.mp4", "bounce", clips[1]["clip-00.mp4"])
            task, held = client.select("bounce", 2, "lookahead")
            with nextclip.open(folder) as beside:  # the server holds the lock, and ranks for both
                assert beside.select("bounce", 1, "random")[0].video not in (task.video, held.video)
            receipt = client.annotate(task, [Action(1, 50)], request_id="last")
        children = psutil.Process(server.pid).children(recursive=True)
        (raylet,) = (child for child in children if child.name() == "raylet")
        server.kill()
    wait_until(lambda: not is_alive(raylet))
    for straggler in filter(is_alive, children):  # Ray's agents take a minute to notice
        with contextlib.suppress(psutil.NoSuchProcess):
            straggler.kill()

    with nextclip.open(folder) as project:
        assert project.annotations()[1:] == list(receipt.annotations)
        assert project.annotate(task, [Action(1, 50)], request_id="last") == receipt
        rest = project.select("bounce", 50, "lookahead")
        assert len(rest) == 8 and rest[0].version == receipt.version


def test_indexing_goes_on_from_where_it_was_killed(clips, tmp_path):
    with nextclip.open(tmp_path / "project") as project:
        adding = subprocess.Popen([*COMMAND, "add", clips[0], "--project", tmp_path / "project"])
        wait_until(lambda: project.status().unfinished_videos >= 2)
        adding.kill()
        adding.wait()
        decoded = project.status().unfinished_videos + project.status().videos

        report = project.add(clips[0])

        assert (len(report.known), len(report.added)) == (decoded, 12 - decoded)
        assert len(project.select("bounce", 50)) == 12
