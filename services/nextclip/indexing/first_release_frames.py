"""Compares a file with a video that release 0.1.0 indexed, of which only the interest points are left."""

import zlib
from collections import defaultdict
from pathlib import Path

import numpy as np

from al_core.features.interest_points import InterestPoints
from nextclip.media.analysis import point_features
from nextclip.store.project_folder import ProjectFolder
from nextclip.store.tables.videos import VideoRow
from nextclip.values.frame_runs import Run
from nextclip.values.streams import POINTS, DamagedFile

_FEWEST_SAMPLES = 5
# Points look some way ahead and back, so they may differ where a recording ended or a part begins.
_EDGE_SAMPLES = 8


def same_start(folder: ProjectFolder, old: VideoRow, path: Path, threads: int) -> list[Run]:
    """The frames from the first on for which both give the very same points and descriptors."""
    try:
        before = _by_tick(InterestPoints(**folder.streams.files.read(POINTS, old.id)))
        old_ticks = folder.streams.timeline(old).ticks
    except DamagedFile:
        return []
    found, timeline = point_features(path, lambda _: None, threads)
    now, end = _by_tick(found), min(int(old_ticks[-1]), int(timeline.ticks[-1]))
    same, differing = [], 0
    for tick in sorted(tick for tick in {*before, *now} if tick < end):
        differing = 0 if before.get(tick) == now.get(tick) else differing + 1
        if not differing:
            same.append(tick)
        elif differing > _EDGE_SAMPLES:
            end = same[-1] if same else 0
            break
    frames = min(int(np.searchsorted(old_ticks, end)), old.frames, timeline.frames)
    in_step = (
        np.abs(old_ticks[:frames] - timeline.ticks[:frames]).max(initial=0) <= 1
    )  # containers round times
    same_size = (timeline.width, timeline.height) == (old.width, old.height)
    return [Run(0, frames, 0)] if len(same) >= _FEWEST_SAMPLES and in_step and same_size else []


def _by_tick(found: InterestPoints) -> dict[int, set[int]]:
    marks = defaultdict(set)
    for point, hog in zip(found.points, found.hog, strict=True):
        marks[int(point[2])].add(zlib.crc32(point[:2].tobytes() + hog.tobytes()))
    return marks
