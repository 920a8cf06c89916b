"""The one scale and rate at which every video is analysed, whatever its own."""

import math

WORKING_PIXELS = 160 * 120
TICKS_PER_SECOND = 30
"""Time inside the methods is counted in ticks from the start of a video or clip."""

SAMPLE_SECONDS = 1 / 15
"""The nominal time between two analysed frames."""

_SHORTEST_SAMPLE_GAP = 0.055  # every 2nd frame at 24 to 30 frames a second, every 4th at 60
_LONGEST_FRAME_SECONDS = 0.2  # a time-lapse or a frozen screen counts as 5 frames a second
_SIDE_RANGE = (16, 640)


def working_size(width: int, height: int) -> tuple[int, int]:
    """The even width and height that keep the picture's shape in about `WORKING_PIXELS`."""
    scale = math.sqrt(WORKING_PIXELS / (width * height))
    low, high = _SIDE_RANGE
    return (
        min(max(2 * round(width * scale / 2), low), high),
        min(max(2 * round(height * scale / 2), low), high),
    )


class WorkingClock:
    """Follows a video's timestamps, giving each frame its tick and choosing the frames to analyse."""

    def __init__(self) -> None:
        self._shown_at = 0.0
        self._elapsed = 0.0
        self._sampled_at = -math.inf

    @property
    def tick(self) -> int:
        return round(self._elapsed * TICKS_PER_SECOND)

    def advance(self, seconds: float) -> float | None:
        """Move to the next frame. If it is to be analysed, return the time since the last that was."""
        self._elapsed += min(seconds - self._shown_at, _LONGEST_FRAME_SECONDS)
        self._shown_at = seconds
        gap = self._elapsed - self._sampled_at
        if gap < _SHORTEST_SAMPLE_GAP:
            return None
        self._sampled_at = self._elapsed
        return gap
