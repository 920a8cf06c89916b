"""The whole suite of the labelling loop again, on PostgreSQL, S3 and NATS; and the ways to get there."""

import subprocess

import pytest

import nextclip
from nextclip import Action
from nextclip.store.files.storage import Storage
from tests.nextclip.test_adding import *  # noqa: F403
from tests.nextclip.test_loop import *  # noqa: F403
from tests.support.serving import COMMAND, serving


def test_a_laptops_project_moves_to_a_cluster_and_its_back_up_opens_as_the_same(
    folder, cluster_settings, clips, tmp_path, monkeypatch
):
    with nextclip.open(folder) as laptop:
        laptop.annotate_video("clip-00.mp4", "bounce", clips[1]["clip-00.mp4"])
        (task,) = laptop.select("bounce")
        found = laptop.detect("clip-03.mp4", "bounce")
    for name, value in cluster_settings.items():
        monkeypatch.setenv(f"NEXTCLIP_{name.upper()}", value)

    subprocess.run([*COMMAND, "restore", folder], check=True)
    with serving(None) as cluster:
        assert cluster.detect("clip-03.mp4", "bounce") == found
        cluster.annotate(task, [Action(4, 40)])
        history = cluster.annotations()
        subprocess.run([*COMMAND, "backup", tmp_path / "backup"], check=True)
    again = subprocess.run([*COMMAND, "restore", folder], capture_output=True, text=True)

    assert "already has videos" in again.stderr
    with nextclip.open(tmp_path / "backup") as restored:
        assert restored.annotations() == history and len(history) == 2
        assert len(restored.select("bounce", 50)) == 10
    assert len(list((tmp_path / "backup" / "videos").iterdir())) == 12


def test_the_server_reads_only_the_buckets_and_folders_that_are_allowed(
    servers, cluster_settings, clips, tmp_path
):
    bucket = Storage(servers.new_bucket())
    bucket.create()
    bucket.put(clips[0] / "clip-00.mp4", "open/day 1/a.mp4")
    bucket.put(clips[0] / "clip-01.mp4", "opened/b.mp4")
    (tmp_path / "open").mkdir()
    (tmp_path / "open" / "c.mp4").write_bytes((clips[0] / "clip-02.mp4").read_bytes())
    (tmp_path / "open" / "link.mp4").symlink_to(clips[0] / "clip-03.mp4")
    allowed = (f"{bucket.location}/open", str(tmp_path / "open"))

    with serving(None, **cluster_settings, allowed_sources=allowed) as client:
        for other in (
            f"{bucket.location}/opened",
            f"{bucket.location}/open/../opened",
            f"file://{tmp_path}/open/..",
        ):
            with pytest.raises(nextclip.PermissionDenied, match="NEXTCLIP_ALLOWED_SOURCES"):
                client.add(other)
        report = client.add([allowed[0], f"file://{allowed[1]}"])
        assert report.added == ("day 1/a.mp4", "c.mp4")
        assert [(file.path, "may not read" in file.reason) for file in report.skipped] == [
            (f"{allowed[1]}/link.mp4", True)
        ]
        assert client.add(allowed[0]).known == ("day 1/a.mp4",)
        assert client.operations()[0].report == report
