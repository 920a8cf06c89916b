"""Generated recordings of several clips each, in folders by day."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import nextclip
from nextclip.media import generated

# Each recording is cut into three clips of 240 frames. Two bounces lie across a cut.
_BOUNCES = {
    "day1/cam_20240501_130000.mp4": [60, 330, 600],
    "day1/cam_20240501_140000.mp4": [100, 222],
    "day2/cam_20240502_130000.mp4": [40, 462, 640],
    "day2/cam_20240502_140000.mp4": [],
}


@pytest.fixture(scope="session")
def days(tmp_path_factory):
    """The folder, and each recording's bounces."""
    folder, rng = tmp_path_factory.mktemp("days") / "videos", np.random.default_rng(1)
    truth = {}
    for name, starts in _BOUNCES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        truth[name] = generated.write_clip(folder / name, rng, starts, frames=720)
    return folder, truth


@pytest.fixture(scope="session")
def indexed_days(days, tmp_path_factory):
    folder = tmp_path_factory.mktemp("indexed-days")
    with nextclip.open(folder) as project:
        project.add(days[0])
    return folder


@pytest.fixture
def days_folder(indexed_days, tmp_path):
    return Path(shutil.copytree(indexed_days, tmp_path / "days-project"))


@pytest.fixture
def study(days_folder, days):
    """That project, with its first recording labelled."""
    name, actions = next(iter(days[1].items()))
    with nextclip.open(days_folder) as project:
        project.annotate_video(name, "bounce", actions, watched="all")
        yield project
