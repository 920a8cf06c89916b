"""Finds a pretrained model, on Hugging Face or in a folder."""

import io
import json
import pkgutil
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from safetensors import SafetensorError

from nextclip.media.models.base import AppearanceModel
from nextclip.values.errors import NotReady
from nextclip.values.progress import OnProgress, Progress

DEFAULT_MODEL = "microsoft/xclip-base-patch32"
NO_MODEL = "none"

KINDS = {
    "xclip": "nextclip.media.models.xclip:XClip",
    "*": "nextclip.media.models.transformers_model:TransformersModel",
}
"""By the `model_type` in a checkpoint's config.json."""

_REVISIONS = {DEFAULT_MODEL: "a2e27a78a2b5d802e894b8a1ef14f3a8ce490963"}
_CONFIG = "config.json"
_REMEDIES = (
    "Either put its files in a folder and add videos with `--model FOLDER`, or make this a motion-only "
    "project, which is less accurate, with `--model none`. In Python, the setting is `model`."
)
_loading = threading.Lock()


def full_name(model: str) -> str:
    """As it is stored: a folder's path is made absolute."""
    if model.lower() == NO_MODEL:
        return NO_MODEL
    folder = Path(model).expanduser()
    return str(folder.absolute()) if folder.is_dir() or model.startswith((".", "~")) else model


def load_model(name: str, on_progress: OnProgress = lambda _: None) -> AppearanceModel | None:
    """`name` is a `full_name`. The model is downloaded once, into Hugging Face's cache."""
    if name == NO_MODEL:
        return None
    try:
        with _loading:
            folder = Path(name) if Path(name).is_absolute() else _fetched(name, on_progress)
            return _open(folder, tuple(sorted(file.stat().st_mtime_ns for file in folder.iterdir())))
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).strip().splitlines()[0].rstrip(".")
        raise NotReady(f"The appearance model {name!r} cannot be loaded ({cause}). {_REMEDIES}") from error


@lru_cache(maxsize=2)
def _open(folder: Path, modified: tuple[int, ...]) -> AppearanceModel:
    kind, config = _described(folder)
    return kind(folder, config)


def _described(folder: Path) -> tuple[type[AppearanceModel], dict[str, Any]]:
    config = json.loads((folder / _CONFIG).read_bytes())
    if not isinstance(config, dict) or not isinstance(config.get("model_type"), str):
        raise ValueError(f"its {_CONFIG} names no model_type")
    kind = pkgutil.resolve_name(KINDS.get(config["model_type"], KINDS["*"]))
    return cast(type[AppearanceModel], kind), config


def _fetched(name: str, on_progress: OnProgress) -> Path:
    """The network is used only for files of which the cache knows nothing."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **{**options, "file": io.StringIO(), "disable": False})

        def display(self, *_: Any, **__: Any) -> None:
            on_progress(Progress("Downloading the model", self.n, self.total or 1))

    def fetch(file: str, revision: str | None) -> str:
        cached = try_to_load_from_cache(name, file, revision=revision)
        if isinstance(cached, str):
            return cached
        try:
            return str(hf_hub_download(name, file, revision=revision, tqdm_class=Bar))
        except Exception as error:  # the hub's client lets its transport's own errors through
            raise OSError(f"it could not be downloaded: {error}") from error

    folder = Path(fetch(_CONFIG, _REVISIONS.get(name))).parent
    kind, config = _described(folder)
    for file in kind.files(config):
        fetch(file, folder.name)
    return folder
