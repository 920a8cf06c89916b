"""Detectors as one file: NumPy's .npz, with plain arrays and a JSON description, and no pickle."""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass, replace

import numpy as np

from al_core.detector.learned import LearnedDetector
from al_core.detector.stored import from_arrays, to_arrays
from nextclip.values.errors import InvalidArgument, NotReady
from nextclip.values.exchange import LARGEST_LABEL_FILE
from nextclip.values.limits import check_count

_LAYOUT = 2


@dataclass(frozen=True)
class SavedDetectors:
    model: str
    """The appearance model's name or folder, or "none"."""
    steps: str
    """The stream that they were trained on. It changes with the model's weights."""
    by_label: dict[str, LearnedDetector]


def write(saved: SavedDetectors) -> bytes:
    about = {"nextclip": _LAYOUT, "model": saved.model, "steps": saved.steps, "labels": list(saved.by_label)}
    detectors = list(saved.by_label.values())
    places = {detector.voter: at for at, detector in enumerate(detectors)}
    for rival in [rival for detector in detectors for rival in detector.rivals]:
        if places.setdefault(rival.voter, len(detectors)) == len(detectors):
            detectors.append(rival)  # a label that was not asked for still takes frames from those that were
    rivals = [[places[rival.voter] for rival in detector.rivals] for detector in detectors]
    arrays = {"about": np.array(json.dumps(about | {"rivals": rivals}))}
    for at, detector in enumerate(detectors):
        arrays |= {f"{at}/{name}": values for name, values in to_arrays(detector).items()}
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **arrays)
    return file.getvalue()


def read(content: bytes, name: str) -> SavedDetectors:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_count(
                sum(member.file_size for member in archive.infolist()), LARGEST_LABEL_FILE, "unpacked bytes"
            )
        with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
            about = json.loads(arrays["about"].item())
            if about["nextclip"] > _LAYOUT:
                raise NotReady(f"{name} was saved by a newer nextclip. Upgrade nextclip to run it.")
            rivals = about.get("rivals") or [[] for _ in about["labels"]]
            detectors = [
                from_arrays(
                    {key.partition("/")[2]: arrays[key] for key in arrays if key.startswith(f"{at}/")}
                )
                for at in range(len(rivals))
            ]
        by_label = {
            str(label): replace(detectors[at], rivals=tuple(detectors[rival] for rival in rivals[at]))
            for at, label in enumerate(about["labels"])
        }
        return SavedDetectors(str(about["model"]), str(about["steps"]), by_label)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        MemoryError,
        RuntimeError,
        TypeError,
        ValueError,
    ):
        raise InvalidArgument(f"{name} is not a detector that nextclip saved, or it is damaged.") from None
