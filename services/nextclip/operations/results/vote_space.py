"""Where in a clip the Hough detector's votes fall (Bandla's thesis, figure 3.5)."""

from dataclasses import dataclass

import numpy as np

from al_core.arrays import read_only
from al_core.detector.hough import HoughDetector, HoughSettings
from al_core.detector.hough_tables import numbered_together
from al_core.detector.voting import cast_votes
from nextclip.operations.labels.pool_clips import clip_at
from nextclip.runtime.workspace import Workspace
from nextclip.values.errors import NotReady

_CELLS = (24, 18, 40)  # across, down and in time
_MOST_CELLS = 1_500


@dataclass(frozen=True)
class VoteSpace:
    votes: int
    cells: tuple[tuple[float, float, float, int], ...]
    """The fullest cells: x, y and time as shares of the clip, and the votes there."""


def vote_space(workspace: Workspace, video: str, frame: int, label: str) -> VoteSpace:
    clip = clip_at(workspace, video, frame)
    with workspace.database.read() as db:
        catalogue = workspace.catalogues.current(db)
        examples = catalogue.examples(db, label)
    if not catalogue.video(clip.video_id):
        raise NotReady(f"{clip.name} is still being indexed.")
    ticks = catalogue.timeline(clip.video_id).to_ticks(clip.start_frame, clip.end_frame)
    features = catalogue.features(clip.video_id).between(*ticks)
    detector = HoughDetector.train(examples, HoughSettings())
    words = numbered_together(features.words, detector.settings.vocabulary_size)
    size = np.array([features.width, features.height, features.length])
    points, words, size = map(read_only, (features.points.view(), words, size))
    votes = cast_votes(points, words, size, detector.tables, detector.top)[0][:3].T
    shares = (votes + 0.5) / size
    counts = np.histogramdd(shares, _CELLS, [(0, 1)] * 3)[0].ravel()
    fullest = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), _MOST_CELLS)]
    centres = ((np.column_stack(np.unravel_index(fullest, _CELLS)) + 0.5) / _CELLS).round(3).tolist()
    cells = tuple((x, y, t, int(count)) for (x, y, t), count in zip(centres, counts[fullest], strict=True))
    return VoteSpace(len(votes), cells)
