"""A pool as the strategies lay it out, kept on disk so that a new process need not read every clip."""

import contextlib
import hashlib
import shutil
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

import al_core
from al_core.arrays import Named


class PoolCache:
    """It only saves time: whatever is missing or damaged is made again, and a failed write is passed over."""

    def __init__(self, cache: Path, contents: object) -> None:
        """`contents` differs, as text, for any other pool. What was kept for those is deleted."""
        code = sorted(
            (path.name, path.stat().st_mtime_ns) for path in Path(al_core.__path__[0]).rglob("*.py")
        )
        self._folder = cache / f"pool-{hashlib.sha256(repr((contents, code)).encode()).hexdigest()[:16]}"

    def __call__(self, name: str, make: Callable[[], Named]) -> Named:
        path = self._folder / f"{name}.npz"
        unusable = contextlib.suppress(OSError, EOFError, ValueError, zipfile.BadZipFile)
        with unusable, path.open("rb") as file, np.load(file) as kept:
            return dict(kept)
        arrays = make()
        with contextlib.suppress(OSError):
            self._keep(path, arrays)
        return arrays

    def _keep(self, path: Path, arrays: Named) -> None:
        if not self._folder.exists():
            for other in self._folder.parent.glob("pool-*"):
                shutil.rmtree(other, ignore_errors=True)
            self._folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            np.savez(new := Path(scratch, path.name), allow_pickle=False, **arrays)
            new.replace(path)
