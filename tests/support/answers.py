"""A project with a long video, and short ways to say what it holds."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import nextclip
from nextclip import Action
from nextclip.media import generated


@pytest.fixture(scope="session")
def indexed_with_long_video(indexed, tmp_path_factory):
    base = tmp_path_factory.mktemp("long")
    generated.write_clip(base / "long.mp4", np.random.default_rng(3), [185], frames=400)
    with nextclip.open(shutil.copytree(indexed, base / "project")) as project:
        project.add(base / "long.mp4")
    return base / "project"


@pytest.fixture
def folder(indexed_with_long_video, tmp_path):
    """The twelve short clips, and long.mp4, whose clips are 0:200 and 200:400."""
    return Path(shutil.copytree(indexed_with_long_video, tmp_path / "project"))


def acts(*spans):
    return [Action(*span) for span in spans]


def spans(answer):
    return [(action.start_frame, action.end_frame) for action in answer.actions]


def standing(project, label=""):
    return [span for stretch in project.watched(label) for span in spans(stretch)]


def task_for(project, video, label, start=0, annotator=""):
    leased = project.select(label, 50, "random", annotator=annotator)
    (task,) = (task for task in leased if (task.video, task.start_frame) == (video, start))
    project.release_leases([other.id for other in leased if other is not task])
    return task
