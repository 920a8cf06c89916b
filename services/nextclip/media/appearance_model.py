"""Finds the pretrained model, on Hugging Face or in a folder, and builds its encoders."""

import hashlib
import io
import json
import re
import threading
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from safetensors import SafetensorError, safe_open

from al_core.arrays import Floats
from nextclip.values.errors import NotReady
from nextclip.values.progress import OnProgress, Progress

if TYPE_CHECKING:
    from al_core.features.steps import Embedder

DEFAULT_MODEL = "microsoft/xclip-base-patch32"
NO_MODEL = "none"

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_TELLING = ("visual_projection.weight", "vision_model.post_layernorm.weight")
_REMEDIES = (
    f"Either put its {', '.join(_FILES)} in a folder and add videos with `--model FOLDER`, or make this a "
    "motion-only project, which is less accurate, with `--model none`. In Python, or for a server, the "
    "setting is `model`."
)


class AppearanceModel:
    """An X-CLIP checkpoint. Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._config = json.loads((folder / "config.json").read_bytes())
        if not isinstance(self._config, dict) or self._config.get("model_type") != "xclip":
            raise ValueError("it is not an X-CLIP model; bring other models' vectors with --embeddings")
        telling = b"".join(self._tensor(name).tobytes() for name in _TELLING)
        self.fingerprint = hashlib.sha256(telling).hexdigest()[:12]
        """The same for the same weights, wherever they are kept."""
        self._embedders: dict[int, Embedder] = {}
        self._meanings: dict[str, Floats] = {}
        self._building = threading.Lock()

    def _tensor(self, name: str) -> Floats:
        # Opened each time, so that the file's pages do not stay in this process's memory.
        with safe_open(self._folder / "model.safetensors", "np") as file:
            return np.asarray(file.get_tensor(name), np.float32)

    def _layers(self, part: str) -> int:
        return int(self._config.get(f"{part}_config", {}).get("num_hidden_layers", 12))

    def embedder(self, threads: int) -> "Embedder":
        from al_core.features import xclip
        from al_core.features.steps import Embedder

        with self._building:
            if threads not in self._embedders:
                encoder = xclip.FrameEncoder(self._tensor, self._layers("vision"), threads)
                self._embedders = {threads: Embedder(encoder, xclip.SIDE)}
            return self._embedders[threads]

    def meaning(self, label: str) -> Floats:
        """The direction, among the model's vectors, of pictures that fit a label's name."""
        from tokenizers import Tokenizer

        from al_core.features.xclip import phrase_direction

        with self._building:
            if label not in self._meanings:
                phrase = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]+", " ", label).lower()
                tokens = Tokenizer.from_file(str(self._folder / "tokenizer.json")).encode(phrase).ids
                self._meanings[label] = phrase_direction(self._tensor, self._layers("text"), list(tokens))
            return self._meanings[label]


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
        folder = Path(name) if Path(name).is_absolute() else _fetched(name, on_progress)
        return _open(folder, tuple((folder / file).stat().st_mtime_ns for file in _FILES))
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).strip().splitlines()[0].rstrip(".")
        raise NotReady(f"The appearance model {name!r} cannot be loaded ({cause}). {_REMEDIES}") from error


@lru_cache(maxsize=1)
def _open(folder: Path, modified: tuple[int, ...]) -> AppearanceModel:
    return AppearanceModel(folder)


def _fetched(name: str, on_progress: OnProgress) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **{**options, "file": io.StringIO(), "disable": False})

        def display(self, *_: Any, **__: Any) -> None:
            on_progress(Progress("Downloading the model", self.n, self.total or 1))

    paths = [try_to_load_from_cache(name, file) for file in _FILES]
    if not all(isinstance(path, str) for path in paths):
        try:
            paths = [hf_hub_download(name, file, tqdm_class=Bar) for file in _FILES]
        except Exception as error:  # the hub's client lets its transport's own errors through
            raise OSError(f"it could not be downloaded: {error}") from error
    return Path(str(paths[0])).parent
