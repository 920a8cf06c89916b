"""What release 0.1.0 wrote (see tests/first_release/make.py), and the checks that none of it is lost."""

import dataclasses
import json
import tarfile
from pathlib import Path

import nextclip
from nextclip import Action

ARCHIVE = Path(__file__).parents[1] / "first_release" / "written.tar.xz"


def unpack(folder):
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(folder, filter="data")
    return folder


def said_in(folder):
    return json.loads((folder / "said.json").read_text())


def _like(value, old):
    """The value as JSON, with only the fields that the old one had."""
    if dataclasses.is_dataclass(value):
        return {name: _like(getattr(value, name), item) for name, item in old.items()}
    if isinstance(value, list | tuple):
        return [_like(*pair) for pair in zip(value, old, strict=True)]
    return value.isoformat() if hasattr(value, "isoformat") else value


def check_whole(project, folder):
    """Everything reads back as it did, and the work goes on."""
    said = said_in(folder)
    assert [[video.name, video.id, video.frames] for video in project.videos()] == said["videos"]
    assert _like(project.annotations(), said["annotations"]) == said["annotations"]
    assert _like(project.watched(), said["watched"]) == said["watched"]
    key_frames = {track.id: list(track.key_frames().items()) for track in project.tracks()}
    assert json.loads(json.dumps(key_frames)) == said["key_frames"]
    assert project.status().videos_with_embeddings == 5
    project.export(folder / "now.csv")
    old_rows = [row.split(",")[:4] for row in (folder / "labels.csv").read_text().splitlines()]
    assert [row.split(",")[:4] for row in (folder / "now.csv").read_text().splitlines()] == old_rows

    assert len(project.add(folder / "recordings").known) == 5
    assert [[video.name, video.id, video.frames] for video in project.videos()] == said["videos"]
    assert project.detect("a.mp4", "bounce")[0].start_frame < 46
    assert len(project.select("shake", 2)) == 2
    assert project.get_track(1).boxes()[30] is not None
    try:
        offered = [task.video for task in project.select("bounce", 5)]
    except nextclip.PoolExhausted:
        offered = []
    assert said["skipped"] not in offered

    project.withdraw(2)  # the correction, so the answer that it replaced holds again
    assert [stretch.actions for stretch in project.watched() if stretch.video == "a.mp4"] == [
        (Action(0, 20),)
    ]
    newest = project.annotate_video("b.mp4", "shake", [Action(1, 9)]).annotations[0]
    assert newest.id > max(annotation["id"] for annotation in said["annotations"])
