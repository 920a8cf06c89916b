"""Image and video models that the `transformers` library runs, on a GPU where there is one."""

import importlib.util
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nextclip.media.models.base import AppearanceModel

if TYPE_CHECKING:
    from al_core.features.embedder import Embedder


class TransformersModel(AppearanceModel):
    def __init__(self, folder: Path, config: dict[str, Any]) -> None:
        _check_extra()
        super().__init__(folder, config)

    @staticmethod
    def files(config: dict[str, Any]) -> tuple[str, ...]:
        _check_extra()  # before gigabytes are downloaded
        prefix = "video_" if config["model_type"] == "vjepa2" else ""
        return f"{prefix}preprocessor_config.json", "model.safetensors"

    def _build(self, threads: int, device: str) -> "Embedder":
        from nextclip.media.models.torch_encoder import TorchEncoder  # PyTorch is slow to import

        described = sorted(self._folder.glob("*preprocessor_config.json"))
        return TorchEncoder(self._folder, json.loads(described[-1].read_bytes()) if described else {}, device)


def _check_extra() -> None:
    if not all(map(importlib.util.find_spec, ("torch", "transformers"))):
        raise ValueError("it is not an X-CLIP model, so it needs the extra nextclip[transformers]")
