"""Runs a video's passes: at once if they are short, and otherwise in the background."""

from concurrent.futures import ThreadPoolExecutor, wait
from itertools import chain

from al_core.tracking.passes import Placed, rounds, run
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables.videos import VideoRow

LONGEST_PASS = 900
"""The frames of one pass that a quick call waits for, at 640x480. Larger pictures take longer to decode."""
PATIENCE = 0.2
"""Seconds that a quick call gives the background, which is enough for the frames beside a click."""

_latest: dict[str, list[Placed]] = {}
"""By video, what the background is following. Newer work takes its place."""


def follow_passes(workspace: Workspace, video: VideoRow, passes: list[Placed], quick: bool) -> None:
    longest = LONGEST_PASS / max(0.65 + 0.35 * video.width * video.height / (640 * 480), 1)
    short = [placed for placed in passes if placed[1].left <= longest]
    little = len(short) == len(passes) and sum(each.left for _, each in passes) <= 2 * longest
    if little or not quick:
        run(passes, workspace.settings.workers)
        return

    def work() -> None:
        threads = workspace.settings.workers
        try:
            for _ in chain(rounds(short, threads), rounds(passes, threads)):
                if workspace.closing.is_set() or _latest.get(video.id) is not passes:
                    return
        finally:
            if _latest.get(video.id) is passes:
                _latest.pop(video.id, None)

    _latest[video.id] = passes
    background = ThreadPoolExecutor(1, "far-frames")
    started = background.submit(work)
    background.shutdown(wait=False)
    if wait([started], PATIENCE).done:
        started.result()  # a pass that failed earlier fails again at once, so its error reaches a caller
