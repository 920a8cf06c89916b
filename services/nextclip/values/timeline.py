"""Converts between a video's own frames and pixels, and the ticks and working pixels of the methods."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from typing import Any

import numpy as np
from numpy.typing import NDArray

from al_core.arrays import Floats, Ints
from al_core.examples import Volume
from al_core.features.working_scale import TICKS_PER_SECOND, working_size
from nextclip.values.labels import Action, Box
from nextclip.values.recording_times import time_in_name

_EPOCH = datetime(1970, 1, 1)
_LONGEST_FRAME = 0.2  # seconds; to the methods, a time-lapse or a frozen screen has 5 frames a second


@dataclass(frozen=True, eq=False)
class Timeline:
    width: int
    height: int
    """Of the picture as a player shows it."""
    seconds: Floats
    """(frames + 1,): when a player shows each frame, and when the last one ends. Sound may start first."""
    ticks: Ints
    """(frames + 1,): the same in ticks, from 0. Above 30 frames a second, neighbours share a tick."""
    origin: float = 0.0
    """The file's timestamp for second 0. A browser shows timestamps as they are."""
    guessed: bool = False
    """Neither the file nor a person gave its rate."""
    recorded_at: datetime | None = None
    """The time of second 0, as the file's tags have it."""

    @staticmethod
    def of(
        width: int,
        height: int,
        seconds: Floats,
        origin: float = 0.0,
        guessed: bool = False,
        recorded_at: datetime | None = None,
    ) -> "Timeline":
        elapsed = np.append(0, np.minimum(np.diff(seconds), _LONGEST_FRAME).cumsum())
        ticks = np.rint(elapsed * TICKS_PER_SECOND).astype(np.int32)
        ticks[-1] = max(ticks[-1], ticks[-2] + 1)
        return Timeline(width, height, seconds, ticks, origin, guessed, recorded_at)

    def columns(self) -> dict[str, NDArray[Any]]:
        """Arrays of one length, to store. What holds for the whole video is repeated."""
        whole = {"origin": self.origin, "guessed": float(self.guessed)}
        if time := self.recorded_at:
            whole["recorded_at"] = (time.replace(tzinfo=None) - _EPOCH).total_seconds()
            if (offset := time.utcoffset()) is not None:
                whole["utc_offset"] = offset.total_seconds()
        repeated = {name: np.full(len(self.ticks), value, np.float64) for name, value in whole.items()}
        return {"seconds": self.seconds, "ticks": self.ticks, **repeated}

    @staticmethod
    def from_columns(width: int, height: int, columns: Mapping[str, NDArray[Any]]) -> "Timeline":
        whole = {name: float(values[0]) for name, values in columns.items()}
        time = _EPOCH + timedelta(seconds=whole["recorded_at"]) if "recorded_at" in whole else None
        if time and "utc_offset" in whole:
            time = time.replace(tzinfo=timezone(timedelta(seconds=whole["utc_offset"])))
        origin, guessed = whole.get("origin", 0.0), bool(whole.get("guessed"))
        return Timeline(width, height, columns["seconds"], columns["ticks"], origin, guessed, time)

    def clock_time(self, name: str) -> datetime | None:
        """The time of second 0. A recorder's name for the file comes first, as copying rewrites tags."""
        return time_in_name(name) or self.recorded_at

    @property
    def frames(self) -> int:
        return len(self.ticks) - 1

    def to_ticks(self, start_frame: int, end_frame: int) -> tuple[int, int]:
        start = int(self.ticks[start_frame])
        return start, max(int(self.ticks[end_frame]), start + 1)

    def to_volume(self, action: Action) -> Volume:
        start, end = self.to_ticks(action.start_frame, action.end_frame)
        if action.box is None:
            return Volume(start, end)
        (across, down), (x, y, w, h) = self._scales(), action.box
        left, top = math.floor(x * across), math.floor(y * down)
        return Volume(start, end, (left, top, math.ceil((x + w) * across), math.ceil((y + h) * down)))

    def to_action(self, volume: Volume) -> Action:
        first, last = np.searchsorted(self.ticks, [volume.start, volume.end]).tolist()
        start = min(first, self.frames - 1)
        end = min(max(last, start + 1), self.frames)
        if volume.box is None:
            return Action(start, end)
        (across, down), (left, top, right, bottom) = self._scales(), volume.box
        x, y = max(math.floor(left / across), 0), max(math.floor(top / down), 0)
        w, h = min(math.ceil(right / across), self.width) - x, min(math.ceil(bottom / down), self.height) - y
        return Action(start, end, Box(x, y, w, h))

    def _scales(self) -> tuple[float, float]:
        width, height = working_size(self.width, self.height)
        return width / self.width, height / self.height
