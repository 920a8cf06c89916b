"""A label's quality against the work that went into it."""

import bisect
from itertools import accumulate

from nextclip.operations.labels.label_names import known_label
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import answered, estimates
from nextclip.values.requests.effort import Effort, GetEffortRequest
from nextclip.values.status import Milestone

_MOST_MILESTONES = 200


@GetEffortRequest.handler
def get_effort(workspace: Workspace, request: GetEffortRequest) -> Effort:
    with workspace.database.read() as db:
        label = known_label(db, request.label)
        work, history = answered.work(db, label), estimates.history(db, label)
    times, spent = [time for time, _ in work], list(accumulate((seconds for _, seconds in work), initial=0.0))
    milestones = [
        Milestone(spent[bisect.bisect(times, time)], estimate.quality, estimate.basis)
        for time, estimate in history
        if estimate.quality
    ]
    newest_first = milestones[:: -(len(milestones) // _MOST_MILESTONES + 1)]
    return Effort(spent[-1], tuple(reversed(newest_first)))
