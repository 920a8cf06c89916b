"""Generated clips of shapes that drift, shake and bounce, with the truth about each bounce."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np

from al_core.arrays import Bytes
from nextclip.values.labels import Action

LABEL = "bounce"
WIDTH, HEIGHT = 320, 240
_RATE = 30
_ACTION_FRAMES = 36
_JUMP = 70


def write_video(path: Path, pictures: Iterable[Bytes], rate: Fraction | int = _RATE) -> None:
    """H.264 from RGB pictures of one even size."""
    with av.open(path, "w") as container:
        stream = container.add_stream("libx264", rate, options={"preset": "veryfast", "threads": "1"})
        for index, picture in enumerate(pictures):
            if index == 0:
                stream.cctx.height, stream.cctx.width = picture.shape[:2]
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="rgb24")))
        container.mux(stream.encode())


def write_clip(
    path: Path, rng: np.random.Generator, bounces_at: Iterable[int], frames: int = 120
) -> list[Action]:
    """A ball bounces twice from each of the frames `bounces_at`, while a block only shakes sideways."""
    ball, block = _drift(rng, frames), _drift(rng, frames)
    radius = int(rng.integers(13, 19))
    phase = np.linspace(0, 2 * np.pi, _ACTION_FRAMES)
    shake_at = int(rng.integers(0, frames - _ACTION_FRAMES))
    block[shake_at : shake_at + _ACTION_FRAMES, 0] += 25 * np.sin(2 * phase)
    actions = []
    for start in bounces_at:
        path_of_ball = ball[start : start + _ACTION_FRAMES]
        path_of_ball[:, 1] -= _JUMP * np.abs(np.sin(phase))
        low, high = path_of_ball.min(axis=0) - radius, path_of_ball.max(axis=0) + radius
        actions.append(Action(start, start + _ACTION_FRAMES, [*low.round(), *(high - low).round()]))
    write_video(
        path, _pictures(rng, ball.round().astype(int).tolist(), block.round().astype(int).tolist(), radius)
    )
    return actions


def write_demo(folder: Path, count: int, rng: np.random.Generator) -> Iterator[tuple[str, list[Action]]]:
    """Every third clip has a bounce. Yields each file's name and actions as it is written."""
    folder.mkdir(parents=True, exist_ok=True)
    for index in range(count):
        name = f"clip-{index:02}.mp4"
        yield name, write_clip(folder / name, rng, [int(rng.integers(10, 75))] if index % 3 == 0 else [])


def _drift(rng: np.random.Generator, frames: int) -> np.ndarray[tuple[int, int], np.dtype[np.float64]]:
    start = rng.uniform((80, 130), (WIDTH - 80, HEIGHT - 45))
    return np.linspace(start, start + rng.uniform((-35, -15), (35, 15)), frames)


def _pictures(
    rng: np.random.Generator, ball: list[list[int]], block: list[list[int]], radius: int
) -> Iterator[Bytes]:
    tint = rng.integers(25, 85, (3, 4, 3), dtype=np.uint8)
    background = np.asarray(cv2.resize(tint, (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC), np.uint8)
    ball_colour, block_colour = rng.integers(140, 256, (2, 3)).tolist()
    for centre, (x, y) in zip(ball, block, strict=True):
        picture = background.copy()
        cv2.rectangle(picture, (x - 14, y - 14), (x + 14, y + 14), block_colour, cv2.FILLED)
        cv2.circle(picture, centre, radius, ball_colour, cv2.FILLED, cv2.LINE_AA)
        yield picture
