"""The fingerprints of each video's frames. They are kept, as they cannot be made once the file changes."""

import numpy as np

from nextclip.store.files.storage import Storage
from nextclip.values.frame_runs import Fingerprints

_STORED = np.dtype("<u8")


def exists(storage: Storage, video_id: str) -> bool:
    return storage.details(_name(video_id)) is not None


def write(storage: Storage, video_id: str, fingerprints: Fingerprints) -> None:
    with storage.scratch() as scratch:
        fingerprints.astype(_STORED).tofile(scratch)
        storage.put(scratch, _name(video_id))


def read(storage: Storage, video_id: str, frames: int) -> Fingerprints | None:
    """None if they are missing or damaged."""
    details = storage.details(_name(video_id))
    if details is None or details.size != frames * _STORED.itemsize:
        return None
    with storage.open(_name(video_id)) as file:
        return np.frombuffer(file.read(), _STORED).astype(np.uint64)


def _name(video_id: str) -> str:
    return f"fingerprints/{video_id}"
