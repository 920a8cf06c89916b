"""The real pretrained model, from Hugging Face's cache or by download."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import nextclip
from nextclip.media.appearance_model import DEFAULT_MODEL, load_model
from tests.oracles.xclip_reference import KEPT, PHRASE, pictures

REFERENCE = json.loads((Path(__file__).parents[2] / "oracles" / "xclip_reference.json").read_text())


@pytest.fixture(scope="module")
def model():
    try:
        return load_model(DEFAULT_MODEL)
    except nextclip.NotReady as error:
        pytest.skip(f"needs the model: {error}")


def cosines(first, second):
    first, second = np.atleast_2d(first), np.atleast_2d(second)
    return (first * second).sum(axis=1) / np.linalg.norm(first, axis=1) / np.linalg.norm(second, axis=1)


def test_the_graphs_agree_with_the_authors_model_in_transformers(model):
    vectors = model.embedder(1).embed(pictures())[:, :KEPT]

    expected = np.array(REFERENCE["frames"])
    assert cosines(vectors, expected).min() > 0.99
    assert cosines(vectors - vectors.mean(axis=0), expected - expected.mean(axis=0)).min() > 0.9
    assert cosines(model.meaning(PHRASE.title().replace(" ", ""))[:KEPT], REFERENCE["phrase"]) > 0.9999


def test_loading_it_sends_no_usage_report():
    code = "import sys, al_core.features.xclip; print([m for m in sys.modules if 'openvino_telemetry.' in m])"

    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_a_name_finds_the_first_positive_and_two_examples_find_the_rest(model, shared, tmp_path):
    videos = shared / "actions" / "jhmdb" / "videos"
    kinds = ("golf", "pullup", "walk", "brush_hair")
    with nextclip.open(tmp_path, model=DEFAULT_MODEL) as project:
        project.add([videos / f"{kind}_{index:02}.mp4" for kind in kinds for index in (0, 10, 20)])
    with nextclip.open(tmp_path, model="") as project:  # the project remembers its model
        (task,) = project.select("golf")
        assert task.video.startswith("golf") and project.status().model == DEFAULT_MODEL
        for video in project.videos()[1::2]:
            project.annotate_video(
                video.name, "golf", [nextclip.Action(0, video.frames)] * ("golf" in video.name)
            )

        scores = [project.detect(videos / f"{kind}_30.mp4", "golf")[0].score for kind in kinds]

    assert scores[0] > 0.5 and max(scores[1:]) < 0.1


def test_a_folder_holds_the_same_model_and_needs_no_new_index(model, clips, tmp_path):
    from huggingface_hub import try_to_load_from_cache

    folder = Path(try_to_load_from_cache(DEFAULT_MODEL, "config.json")).parent
    for name in ("none", DEFAULT_MODEL, str(folder)):
        with nextclip.open(tmp_path, model=name) as project:
            project.add(clips[0] / "clip-00.mp4")
            assert (project.status().model, project.status().videos_without_streams) == (name, 0)

    assert sorted(path.name for path in tmp_path.glob("features/rough-*")) == [f"rough-1-{model.fingerprint}"]


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        (None, "No such file"),
        ('{"name": "mine"}', "no model_type"),
        ('{"model_type": "xclip"}', "header"),
    ],
)
def test_a_model_that_cannot_be_had_is_an_error_with_remedies_and_changes_nothing(
    folder, clips, tmp_path, config, cause
):
    (tmp_path / "model").mkdir()
    for name in ("config.json", "tokenizer.json", "model.safetensors") if config else ():
        (tmp_path / "model" / name).write_text(config)
    with nextclip.open(folder, model=str(tmp_path / "model")) as project:
        with pytest.raises(nextclip.NotReady, match=f"{cause}.*--model FOLDER.*--model none"):
            project.add(clips[0])

        assert project.status().model == "none" and project.select("bounce")
