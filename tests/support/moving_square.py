"""Generated video of one textured square on a textured ground, with its true boxes."""

import cv2
import numpy as np

from nextclip.media.generated import write_video

SIZE = (192, 144)


def texture(rng, size, grain):
    coarse = rng.integers(0, 256, (max(size[1] // grain, 2), max(size[0] // grain, 2), 3), dtype=np.uint8)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def wandering(count, side=28.0, growth=1.0):
    """A path that no straight line follows."""
    time = np.linspace(0, 1, count)
    sides = side * growth**time
    centres = np.column_stack([40 + 110 * time, 72 + 35 * np.sin(3 * np.pi * time)])
    return np.column_stack([centres - sides[:, None] / 2, sides, sides]).round()


def film(truth, size=SIZE, seed=0):
    """Rows of NaN are frames without the square."""
    rng = np.random.default_rng(seed)
    ground, square = texture(rng, size, 16) // 3 + 60, texture(rng, (64, 64), 14)
    frames = np.repeat(ground[None], len(truth), axis=0)
    for frame, (x, y, w, h) in zip(frames, truth, strict=True):
        if not np.isnan(x):
            warp = np.array([[w / 64, 0, x], [0, h / 64, y]])
            cv2.warpAffine(square, warp, size, frame, borderMode=cv2.BORDER_TRANSPARENT)
    return frames


def write_track_set(folder):
    truth = wandering(50)
    for name in ("videos", "truth"):
        (folder / name).mkdir(parents=True)
    write_video(folder / "videos/square.mp4", film(truth))
    rows = [",".join(map(str, ["a", frame, *truth[frame]])) for frame in range(5, 50)]
    (folder / "truth/square.csv").write_text("\n".join(["track,frame,x,y,w,h", *rows]))
    return folder
