"""What every appearance model can do."""

import abc
import hashlib
import re
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from al_core.arrays import Floats
from nextclip.values.errors import NotReady
from nextclip.values.streams import fingerprint_of

if TYPE_CHECKING:
    from al_core.features.embedder import Embedder


class AppearanceModel(abc.ABC):
    """A checkpoint in a folder. Safe to share between threads."""

    def __init__(self, folder: Path, config: dict[str, Any]) -> None:
        self._folder, self._config = folder, config
        weights = sorted(folder.glob("*.safetensors"))
        if not weights:
            raise ValueError("it has no weights in safetensors")
        self.fingerprint = hashlib.sha256("".join(map(_digest, weights)).encode()).hexdigest()[:12]
        """The same for the same weights, wherever they are kept."""
        self._embedders: dict[tuple[int, str], Embedder] = {}
        self._building = threading.Lock()

    @staticmethod
    @abc.abstractmethod
    def files(config: dict[str, Any]) -> tuple[str, ...]:
        """What it needs of a repository on Hugging Face, besides config.json."""

    @abc.abstractmethod
    def _build(self, threads: int, device: str) -> "Embedder": ...

    def meaning(self, label: str) -> Floats | None:
        """The direction, among its vectors, of pictures that fit some words; None if it knows no words."""
        return None

    def holds(self, steps: str) -> bool:
        """Whether these weights made that stream."""
        return fingerprint_of(steps) == self.fingerprint

    def embedder(self, threads: int, device: str = "auto") -> "Embedder":
        """For up to `threads` callers at once."""
        with self._building:
            if (threads, device) not in self._embedders:
                try:
                    self._embedders = {(threads, device): self._build(threads, device)}
                except NotReady:
                    raise
                except Exception as error:  # whatever a stranger's checkpoint makes go wrong
                    raise self._unusable(error) from error
            return self._embedders[threads, device]

    def try_out(self, threads: int, device: str) -> None:
        """Raises `NotReady` unless it can embed a picture."""
        embedder = self.embedder(threads, device)
        try:
            if not np.isfinite(
                embedder.embed_apart(np.zeros((1, embedder.side, embedder.side, 3), np.uint8))
            ).all():
                raise ValueError("its vectors are not finite")
        except Exception as error:
            raise self._unusable(error) from error

    def _unusable(self, error: Exception) -> NotReady:
        cause = f"{type(error).__name__}: {error}".strip().splitlines()[0]
        return NotReady(f"The appearance model in {self._folder} cannot be run ({cause}).")


def _digest(path: Path) -> str:
    """Hugging Face's cache has already named a large file by its SHA-256."""
    blob = path.resolve()
    if blob.parent.name == "blobs" and re.fullmatch("[0-9a-f]{64}", blob.name):
        return blob.name
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
