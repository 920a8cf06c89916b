"""X-CLIP checkpoints, which run on OpenVINO and need no PyTorch."""

import hashlib
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from safetensors import safe_open

from al_core.arrays import Floats
from nextclip.media.models.base import AppearanceModel
from nextclip.values.streams import fingerprint_of

if TYPE_CHECKING:
    from al_core.features.embedder import Embedder

_FIRST_RELEASE_HASHED = ("visual_projection.weight", "vision_model.post_layernorm.weight")


class XClip(AppearanceModel):
    def __init__(self, folder: Path, config: dict[str, Any]) -> None:
        super().__init__(folder, config)
        hashed = b"".join(self._tensor(name).tobytes() for name in _FIRST_RELEASE_HASHED)
        self._first_fingerprint = hashlib.sha256(hashed).hexdigest()[:12]
        self._tokenizer = (folder / "tokenizer.json").read_text(encoding="utf-8")
        self._meanings: dict[str, Floats] = {}

    @staticmethod
    def files(config: dict[str, Any]) -> tuple[str, ...]:
        return "tokenizer.json", "model.safetensors"

    def holds(self, steps: str) -> bool:
        return super().holds(steps) or fingerprint_of(steps) == self._first_fingerprint

    def meaning(self, label: str) -> Floats:
        from tokenizers import Tokenizer

        from al_core.features.xclip import phrase_direction  # OpenVINO is slow to import

        with self._building:
            if label not in self._meanings:
                phrase = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]+", " ", label).lower()
                tokens = list(Tokenizer.from_str(self._tokenizer).encode(phrase).ids)
                self._meanings[label] = phrase_direction(self._tensor, self._layers("text"), tokens)
            return self._meanings[label]

    def _build(self, threads: int, device: str) -> "Embedder":
        from al_core.features.xclip import FrameEncoder

        return FrameEncoder(self._tensor, self._layers("vision"), threads)

    def _tensor(self, name: str) -> Floats:
        # Opened each time, so that the file's pages do not stay in this process's memory.
        with safe_open(self._folder / "model.safetensors", "np") as file:
            return np.asarray(file.get_tensor(name), np.float32)

    def _layers(self, part: str) -> int:
        return int(self._config.get(f"{part}_config", {}).get("num_hidden_layers", 12))
