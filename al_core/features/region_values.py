"""The names and sizes of the region streams, apart from the code that makes them, which needs OpenCV.

Each step has the same number of slots. The first hold groups, which are large enough to show to the
appearance model, and the rest hold single movers. An empty slot is all zeros.
"""

from collections.abc import Mapping

import numpy as np

from al_core.arrays import Bools, Floats
from al_core.boxes import middles, sizes

GROUPS, MOVERS = 5, 12
SLOTS = GROUPS + MOVERS

REGION_BOXES = "region_boxes"
"""(steps, SLOTS * 4): left, top, right and bottom, as shares of the picture."""

REGION_MOTION = "region_motion"
"""(steps, SLOTS * sum(REGION_CHANNELS))."""

REGION_CHANNELS = (10, 10, 8, 6, 24, 9)
"""Speed at the middle and around it, heading, how the parts move against each other, edges, and outline."""

REGION_CHANGE = "region_change"
"""(steps, SLOTS * 4): how much the region changes at each of the step's four pictures."""

CAMERA = "camera"
"""(steps, 1): 1 where the camera moves, and 0 where it stands."""

REGION_APPEARANCE = "region_appearance"
"""(steps, GROUPS * width): the appearance model's vector for each group that needs one of its own."""

_CUT = 12  # grey levels
_APART = 1.1  # of their mean side


def cuts(changes: Floats) -> Bools:
    """Which of a region's changes (..., pictures) are so sudden that what follows is something else."""
    return np.asarray(changes > _CUT + 2 * np.median(changes, axis=-1, keepdims=True))


def crowded(streams: Mapping[str, Floats]) -> Bools:
    """(steps,): whether, before a camera that stands, groups move too far apart for one crop to show them.

    A camera that moves has someone behind it, who keeps the action in view.
    """
    groups = streams[REGION_BOXES][:, : 4 * GROUPS].astype(np.float32).reshape(-1, GROUPS, 4)
    present = groups[..., 2:3] > 0
    apart = (
        np.abs(middles(groups)[:, :, None] - middles(groups)[:, None])
        * present[:, None]
        * present[:, :, None]
    )
    reach = (sizes(groups)[:, :, None] + sizes(groups)[:, None]) / 2
    return np.asarray((apart > _APART * reach).any(axis=(1, 2, 3)) & (streams[CAMERA][:, 0] == 0))
