"""How often a click gives the object's box: `./run python -m benchmarks.box_proposals SET`.

Each track gets six simulated clicks, spread over its frames, each off the centre by a tenth of the sides.
"""

import sys
import time
from pathlib import Path

import numpy as np

from al_core.tracking.box_proposals import propose
from al_core.tracking.boxes import RIGHT_OVERLAP, as_path, overlap, visible
from nextclip.simulation.track_sets import TrueVideo, truth_files


def clicks(video, rng):
    """For each click: whether the first box is right, whether any is, and the processor's seconds."""
    for track in video.tracks:
        frames, shown = video.frames(track, video.size), np.flatnonzero(visible(track.truth))
        for frame in shown[np.linspace(0, len(shown) - 1, 6).astype(int)].tolist():
            box = track.truth[frame]
            point = np.clip(box[:2] + box[2:] * rng.normal(0.5, 0.1, 2), 0, video.size)
            started = time.process_time()
            right = overlap(as_path(propose(frames, frame, tuple(point.tolist()))), box) >= RIGHT_OVERLAP
            yield right[0], right.any(), time.process_time() - started


if __name__ == "__main__":
    rng, results = np.random.default_rng(0), {}
    for file in truth_files(Path(sys.argv[1])):
        results[file.stem] = list(clicks(TrueVideo(file), rng))
    results["all"] = [click for of_video in results.values() for click in of_video]
    for name, found in results.items():
        first, among, seconds = np.mean(found, axis=0)
        print(f"{name}: the first box is right for {first:.0%}, one of them for {among:.0%}; {seconds:.2f} s")
