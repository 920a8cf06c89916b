"""A pass follows the object from one key frame. Passes run side by side, to share decoded frames."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from al_core.arrays import Floats
from al_core.tracking.boxes import Box
from al_core.tracking.follower import LIKENESS, MATCH, MISSING, Follower
from al_core.tracking.scene import Scene

TURN = 32
"""The frames that a pass follows in one turn. Even at 1080p, that many pictures stay decoded."""


class Pass:
    """It depends on its own key frame alone, so a shorter one is the start of a longer one.

    Any thread may advance it, and read its rows meanwhile.
    """

    def __init__(self, scene: Scene, key: int, box: Box, last: int) -> None:
        self._scene, self._key, self._box = scene, key, box
        self.direction = 1 if last > key else -1
        self._wanted = abs(last - key) + 1
        self._rows = np.zeros((self._wanted, MISSING + 1))
        self._rows[0, :4], self._rows[0, [MATCH, LIKENESS]] = box, 1
        self._done = 1
        self._follower: Follower | None = None
        self._lock = threading.Lock()

    @property
    def rows(self) -> Floats:
        """One for each frame followed so far, from the key frame on."""
        return self._rows[: self._done]

    @property
    def left(self) -> int:
        return max(self._wanted - self._done, 0)

    @property
    def position(self) -> int:
        """The frame that it follows next."""
        return self._key + self.direction * self._done

    def end_at(self, last: int) -> bool:
        """Returns False if that lies further than this pass can go."""
        length = abs(last - self._key) + 1
        if length > max(self._wanted, self._done):
            return False
        self._wanted = length
        return True

    def cancel(self) -> None:
        self._wanted = 0

    def advance(self, frames: int) -> None:
        with self._lock:
            for _ in range(min(frames, self.left)):
                self._follower = self._follower or Follower(self._scene, self._key, self._box)
                self._rows[self._done] = self._follower.step(self.position)
                self._done += 1
            if not self.left:
                self._follower = None


Placed = tuple[int, Pass]
"""A pass, after the frame of the video at which its track starts."""


def _next_turns(passes: Sequence[Placed]) -> Iterator[tuple[Pass, int]]:
    """In each direction, the hindmost pass and those just ahead of it go on to one and the same frame."""
    for direction in (1, -1):
        going = [(direction * (start + p.position), p) for start, p in passes if p.direction == direction]
        goal = min((place for place, _ in going), default=0) + TURN
        yield from ((each, goal - place) for place, each in going if place < goal)


def rounds(passes: Iterable[Placed], threads: int) -> Iterator[None]:
    """Runs the passes of one video's tracks to their ends, and yields after each round of turns."""
    waiting = [placed for placed in passes if placed[1].left]
    # The frames beside a new key frame are those that someone is looking at.
    turns = [(each, TURN) for _, each in waiting if len(each.rows) == 1][: 2 * threads]
    with ThreadPoolExecutor(threads) as pool:
        while waiting := [placed for placed in waiting if placed[1].left]:
            list(pool.map(lambda turn: turn[0].advance(turn[1]), turns or _next_turns(waiting)))
            turns = []
            yield


def run(passes: Iterable[Placed], threads: int) -> None:
    for _ in rounds(passes, threads):
        pass
