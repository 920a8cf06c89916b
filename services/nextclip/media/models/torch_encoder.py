"""Runs a `transformers` model on batches of pictures."""

import inspect
import threading
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from al_core.features.embedder import Pictures, Vectors
from nextclip.values.errors import NotReady

_IMAGENET = {"image_mean": (0.485, 0.456, 0.406), "image_std": (0.229, 0.224, 0.225)}
_BATCH = 32  # pictures
_WINDOW = 8  # steps that a video model sees together, unless it was built for a fixed number of frames


def choose_device(wanted: str) -> str:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if wanted == "auto":
        return next(name for name, is_there in present.items() if is_there)
    if not present[wanted]:
        raise NotReady(f"The setting `device` is {wanted!r}, but PyTorch finds no such device here.")
    return wanted


class TorchEncoder:
    """An `Embedder`. On a GPU callers take turns, while the others decode their next block."""

    def __init__(self, folder: Path, preprocessing: dict[str, Any], device: str) -> None:
        self._device = choose_device(device)
        self._type = torch.float16 if self._device == "cuda" else torch.float32
        self._turn: AbstractContextManager[object] = (
            nullcontext() if self._device == "cpu" else threading.Lock()
        )
        transformers.logging.disable_progress_bar()
        model = transformers.AutoModel.from_pretrained(folder, dtype=self._type, use_safetensors=True)
        self._model = (
            getattr(model, "vision_model", model).to(self._device).eval()
        )  # CLIP's other half is text
        config = self._model.config
        self._is_video = hasattr(config, "tubelet_size")
        tubelet = getattr(config, "tubelet_size", 1)
        self.samples = int(tubelet[0] if isinstance(tubelet, list | tuple) else tubelet)
        self._fixed_steps = getattr(config, "num_frames", 0) // self.samples if self._is_video else 0
        self.side = _side(preprocessing, config)
        self._mean, self._deviation = (
            255 * torch.tensor(preprocessing.get(name) or usual, device=self._device)
            for name, usual in _IMAGENET.items()
        )
        skips = "skip_predictor" in inspect.signature(self._model.forward).parameters
        self._options = {"skip_predictor": True} if skips else {}

    def embed(self, pictures: Pictures) -> Vectors:
        if not self._is_video:
            return self.embed_apart(pictures)
        steps = pictures.reshape(-1, self.samples, *pictures.shape[1:])
        windows = np.array_split(steps, -(-len(steps) // (self._fixed_steps or _WINDOW)))
        return np.concatenate([self._window(window) for window in windows])

    def embed_apart(self, pictures: Pictures) -> Vectors:
        if self._is_video:
            return np.concatenate(
                [self._window(np.repeat(one[None, None], self.samples, 1)) for one in pictures]
            )
        batches = [self._run(pictures[start : start + _BATCH]) for start in range(0, len(pictures), _BATCH)]
        return np.concatenate(batches)

    def _window(self, steps: Pictures) -> Vectors:
        """(steps, samples, side, side, 3). A window that is too short for the model repeats its last step."""
        padded = steps[np.minimum(np.arange(max(len(steps), self._fixed_steps)), len(steps) - 1)]
        return self._run(padded.reshape(1, -1, *steps.shape[2:]))[: len(steps)]

    def _run(self, pictures: Pictures) -> Vectors:
        with self._turn, torch.inference_mode():
            if self._device == "cpu":
                torch.set_num_threads(1)  # the callers are the parallelism
            pixels = (torch.from_numpy(pictures).to(self._device) - self._mean) / self._deviation
            output = self._model(pixels.movedim(-1, -3).to(self._type), **self._options)
            return np.asarray(self._pooled(output, pictures).float().cpu().numpy())

    def _pooled(self, output: Any, pictures: Pictures) -> Any:
        states = output.last_hidden_state
        if self._is_video:  # each step has its own patches; a summary token, if there is one, comes first
            steps = pictures.shape[1] // self.samples
            return states[0, states.shape[1] % steps :].reshape(steps, -1, states.shape[-1]).mean(1)
        if states.ndim == 4:  # a convolutional network's map
            return states.mean((2, 3))
        # A ViT's own pooler is untrained in most checkpoints.
        return states[:, 0] + states[:, 1:].mean(1)


def _side(preprocessing: dict[str, Any], config: Any) -> int:
    size = preprocessing.get("crop_size") or preprocessing.get("size") or getattr(config, "image_size", 224)
    return int(size if isinstance(size, int) else min(value for value in size.values() if value))
