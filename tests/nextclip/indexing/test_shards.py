"""What a project keeps on disk to start quickly never changes a result."""

import contextlib
import shutil

import numpy as np
import pytest

import nextclip
from al_core.selection.layouts import StepLayout
from al_core.selection.scan import clip_chances
from nextclip.client.local import LocalBackend
from nextclip.media import generated
from nextclip.runtime.workspace import Workspace
from nextclip.store.files.feature_files import FeatureFiles
from nextclip.values.settings import load_settings


def results(folder):
    with contextlib.closing(Workspace(load_settings(project=folder))) as workspace:
        found = nextclip.Project(LocalBackend(workspace)).detect("clip-03.mp4", "bounce")
        with workspace.database.read() as db:
            catalogue = workspace.catalogues.current(db)
            everything = np.ones(len(catalogue.clips), bool)
            return found, clip_chances(catalogue.pool, catalogue.detector(db, "bounce"), everything).tolist()


@pytest.fixture
def taught(folder, clips):
    with nextclip.open(folder) as project:
        project.annotate_video("clip-00.mp4", "bounce", clips[1]["clip-00.mp4"])
    return folder


def test_a_later_process_reads_only_the_videos_that_it_needs(taught, monkeypatch):
    first, read, names = results(taught), FeatureFiles.read, set()
    monkeypatch.setattr(FeatureFiles, "read", lambda *call: names.add(call[2]) or read(*call))
    assert results(taught) == first
    assert len(names) == 2  # the labelled one, and the one that is searched


def test_damaged_files_are_made_again(taught):
    first = results(taught)
    (space,), shards = taught.glob("features/pca/*"), list(taught.glob("cache/shards/*/*"))
    space.write_bytes(b"")
    for shard in shards:
        shard.write_bytes(shard.read_bytes()[:5000] + bytes(500) + shard.read_bytes()[5500:])
    assert shards and results(taught) == first


def test_a_changed_pool_is_not_mistaken_for_the_old_one(taught, tmp_path):
    first = results(taught)
    generated.write_clip(tmp_path / "more.mp4", np.random.default_rng(9), [30])
    with nextclip.open(taught) as project:
        project.add(tmp_path / "more.mp4")
    later = results(taught)
    assert later != first and len(list(taught.glob("cache/shards/StepShard/*"))) == 2
    shutil.rmtree(taught / "cache")
    assert results(taught) == later


def test_an_addition_lays_out_only_the_new_video(taught, tmp_path, monkeypatch):
    results(taught)
    (old,) = taught.glob("cache/shards/StepShard/*")
    generated.write_clip(tmp_path / "more.mp4", np.random.default_rng(9), [30])
    laid_out, shard = [], StepLayout.shard
    monkeypatch.setattr(StepLayout, "shard", lambda *call: laid_out.append(len(call[1])) or shard(*call))

    with nextclip.open(taught) as project:
        project.add(tmp_path / "more.mp4")
        assert "more.mp4" in {task.video for task in project.select("bounce", 12)}

    assert laid_out == [1] and old.exists()
