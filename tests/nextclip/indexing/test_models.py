"""Other models than the default, and changing from one to another. Most are tiny, with random weights."""

import json

import numpy as np
import pytest

import nextclip
from nextclip.media.appearance_model import load_model
from tests.support.serving import serving, wait_until

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

SMALL = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 1}
PICTURES = np.random.default_rng(0).integers(0, 255, (6, 224, 224, 3), np.uint8)


def saved(model, folder):
    model.save_pretrained(folder)
    (folder / "tokenizer.json").write_text("{}")
    return str(folder)


@pytest.fixture
def patch_14(tmp_path):
    torch.manual_seed(0)
    vision = {**SMALL, "patch_size": 14, "mit_hidden_size": 64, "mit_intermediate_size": 64}
    config = transformers.XCLIPConfig(text_config=SMALL, vision_config=vision, projection_dim=64)
    return saved(transformers.XCLIPModel(config), tmp_path / "patch-14")


def streams(folder):
    return sorted(path.name.partition("-")[0] for path in folder.glob("features/[fr]*-*"))


def test_an_image_model_gives_what_transformers_gives_and_finds_the_action(clips, tmp_path):
    name = "facebook/dinov2-small"
    try:
        model = load_model(name)
    except nextclip.NotReady as error:
        pytest.skip(f"needs the model: {error}")
    pixels = (PICTURES[:2] / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225)
    with torch.inference_mode():
        states = transformers.AutoModel.from_pretrained(name)(
            torch.tensor(pixels).float().permute(0, 3, 1, 2)
        )[0]

    vectors = model.embedder(1, "cpu").embed(PICTURES[:2])

    np.testing.assert_allclose(vectors, states[:, 0] + states[:, 1:].mean(1), atol=1e-3)
    with nextclip.open(tmp_path, model=name) as project:
        project.add([clips[0] / f"clip-0{number}.mp4" for number in range(4)])
        assert "name" not in project.select("bounce")[0].reason  # it knows no words
        project.annotate_video("clip-00.mp4", "bounce", clips[1]["clip-00.mp4"])
        assert all(task.suggestions for task in project.select("bounce", 2))


@pytest.mark.parametrize("kind", ["vjepa2", "videomae"])
def test_a_video_model_gives_a_vector_for_each_step_and_sees_motion(kind, tmp_path):
    more = {"vjepa2": {"pred_hidden_size": 64, "pred_num_attention_heads": 1, "pred_num_hidden_layers": 1}}
    config = transformers.AutoConfig.for_model(
        kind, **SMALL, **more.get(kind, {}), image_size=224, patch_size=56
    )
    embedder = load_model(saved(transformers.AutoModel.from_config(config), tmp_path)).embedder(1, "cpu")

    forward, backward = embedder.embed(PICTURES), embedder.embed(PICTURES[[1, 0, 3, 2, 5, 4]])

    assert (embedder.samples, forward.shape, embedder.embed_apart(PICTURES).shape) == (2, (3, 64), (6, 64))
    assert np.abs(forward - backward).max() > 1e-3


def test_a_device_that_is_not_there_is_named(tmp_path):
    if torch.cuda.is_available():
        pytest.skip("needs a machine without CUDA")
    folder = saved(transformers.ViTModel(transformers.ViTConfig(**SMALL)), tmp_path)
    with pytest.raises(nextclip.NotReady, match="'cuda', but PyTorch finds no such device"):
        load_model(folder).embedder(1, "cuda")


def test_pictures_that_are_embedded_apart_do_not_depend_on_each_other(patch_14):
    embedder = load_model(patch_14).embedder(1)
    pictures = PICTURES[:, : embedder.side, : embedder.side]

    alone = np.concatenate([embedder.embed(picture[None]) for picture in pictures])

    assert (
        np.abs(embedder.embed_apart(pictures) - alone).max()
        < 0.2 * np.abs(embedder.embed(pictures) - alone).max()
    )


def test_any_weight_changes_the_fingerprint(patch_14, tmp_path):
    model = transformers.XCLIPModel.from_pretrained(patch_14)
    model.vision_model.encoder.layers[0].mlp.fc1.weight.data[0, 0] += 1

    assert load_model(saved(model, tmp_path / "tuned")).fingerprint != load_model(patch_14).fingerprint


def test_a_model_that_cannot_run_is_not_recorded(patch_14, folder, tmp_path):
    config = json.loads((tmp_path / "patch-14" / "config.json").read_text())
    config["vision_config"]["num_hidden_layers"] = 3
    (tmp_path / "patch-14" / "config.json").write_text(json.dumps(config))
    with nextclip.open(folder, model=patch_14) as project:
        with pytest.raises(nextclip.NotReady, match="cannot be run"):
            project.add([])

        assert project.status().model == "none"


def test_only_an_add_that_names_a_model_changes_it_and_a_server_follows(patch_14, folder, clips):
    with nextclip.open(folder, model=patch_14) as project:
        project.add([])
        assert project.indexing().stage == "Refining" and "rough" in streams(folder)
    with nextclip.open(folder) as project:  # NEXTCLIP_MODEL says none
        project.add(clips[0])
    with serving(folder, model="none") as served:
        served.add(clips[0])
        served.annotate_video("clip-00.mp4", "bounce", clips[1]["clip-00.mp4"])
        assert served.status().model == patch_14 and served.select("bounce")[0].suggestions

        wait_until(lambda: not served.indexing().stage and streams(folder) == ["full"])
        with nextclip.open(folder, model="none") as beside:
            beside.add([])

        assert served.status().model == "none" and served.select_similar("bounce", "clip-00.mp4")


def test_refining_later_gives_what_refining_at_once_gives(patch_14, clips, tmp_path):
    found = []
    for at_once in (True, False):
        with nextclip.open(tmp_path / str(at_once), model=patch_14) as project:
            project.add([clips[0] / "clip-00.mp4", clips[0] / "clip-03.mp4"], refine=at_once)
            assert streams(tmp_path / str(at_once)) == ["full" if at_once else "rough"]
            project.annotate_video("clip-00.mp4", "bounce", clips[1]["clip-00.mp4"])
            found.append(project.detect("clip-03.mp4", "bounce"))

    assert found[0] == found[1] != []
