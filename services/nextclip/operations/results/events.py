"""The one list of what happened: people's actions where they watched, and the detector's elsewhere."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property

import numpy as np

from al_core.arrays import Floats
from al_core.results.audit import Audit
from al_core.results.thresholds import choose_threshold
from al_core.results.trials import Trial
from nextclip.coordinator.results import evidence
from nextclip.coordinator.results.event_list import Bout
from nextclip.coordinator.results.scan import UNLIKELY
from nextclip.coordinator.results.tally import Tally
from nextclip.indexing.waiting import await_refined
from nextclip.operations.dispatch import perform
from nextclip.operations.labels.label_names import known_label
from nextclip.operations.results.folders import videos_under
from nextclip.runtime.workspace import Workspace
from nextclip.scoring.blas import one_blas_thread
from nextclip.store.tables import sources
from nextclip.values.errors import InvalidArgument
from nextclip.values.events import DETECTOR, PERSON, Event
from nextclip.values.limits import check_count
from nextclip.values.requests.events import Events, ListEventsRequest

_MOST_EVENTS = 150_000  # as many as fit in a message


@dataclass(frozen=True)
class Aim:
    """How the detector's finds are chosen. With none of these, the best F1 is sought."""

    threshold: float | None = None
    recall: float | None = None
    precision: float | None = None

    def __post_init__(self) -> None:
        given = {name: value for name, value in vars(self).items() if value is not None}
        if len(given) > 1:
            raise InvalidArgument(f"Give only one of {' and '.join(given)}.")
        for name, value in given.items():
            if math.isnan(value) or not 0 <= value <= 1:
                raise InvalidArgument(f"The {name} lies between 0 and 1, as in 0.9; {value:g} does not.")

    @property
    def needs_faint_finds(self) -> bool:
        if self.threshold is not None:
            return self.threshold < UNLIKELY
        return self.recall is not None or self.precision is not None


class Listing:
    """One label's events in the whole pool."""

    def __init__(self, workspace: Workspace, label: str, aim: Aim) -> None:
        self.aim = aim
        with workspace.database.read() as db:
            label = known_label(db, label)
        await_refined(workspace)
        with workspace.database.read() as db:
            self.tally = Tally(db, workspace.catalogues.current(db), label, thorough=aim.needs_faint_finds)
            self.sources = sources.by_video(db)

    def name(self, video_id: str) -> str:
        return self.sources[video_id][0].name

    @cached_property
    def audit(self) -> Audit:
        return self.tally.audit(by_finds=True)

    @cached_property
    def audited(self) -> Trial:
        return evidence.in_audit(self.tally, self.audit) if self.tally.rounds else Trial.of(())

    @cached_property
    def by_people(self) -> int:
        return sum(bout.by_person for own in self.tally.bouts.values() for bout in own)

    @cached_property
    def scores(self) -> Floats:
        """Of the finds that could be listed."""
        return np.array(
            [bout.score for own in self.tally.bouts.values() for bout in own if not bout.by_person]
        )

    @cached_property
    def threshold(self) -> float:
        if self.aim.threshold is not None:
            return self.aim.threshold
        return choose_threshold(
            self.scores, self.by_people, self.audited, self.aim.recall, self.aim.precision
        )

    def clock_time(self, video_id: str) -> datetime | None:
        """A time without a zone is passed on as it stands, as if it were in UTC."""
        time = self.tally.catalogue.timeline(video_id).clock_time(self.name(video_id))
        return time and (time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC))

    def events(self, video_id: str) -> list[Event]:
        listed = [
            bout for bout in self.tally.bouts[video_id] if bout.by_person or bout.score >= self.threshold
        ]
        began = self.clock_time(video_id) if listed else None
        return [self._event(video_id, bout, began) for bout in sorted(listed, key=lambda b: (b.start, b.end))]

    def _event(self, video_id: str, bout: Bout, began: datetime | None) -> Event:
        seconds = self.tally.catalogue.timeline(video_id).seconds
        start, end = round(float(seconds[bout.start]), 6), round(float(seconds[bout.end]), 6)
        return Event(
            video=self.name(video_id),
            video_id=video_id,
            label=self.tally.label,
            start_frame=bout.start,
            end_frame=bout.end,
            start_seconds=start,
            end_seconds=end,
            clock_time=began and began + timedelta(seconds=start),
            box=bout.box,
            score=bout.score,
            source=PERSON if bout.by_person else DETECTOR,
            completed=bout.completed,
            cut=bout.open_start or bout.open_end,
            conflict=bout.conflict,
        )


@ListEventsRequest.handler
@one_blas_thread()
def _list_events(workspace: Workspace, request: ListEventsRequest) -> Events:
    listing = Listing(workspace, request.label, Aim(request.threshold, request.recall, request.precision))
    with workspace.database.read() as db:
        wanted = videos_under(db, request.video, listing.tally.layout.videos)
    events = [event for video_id in sorted(wanted, key=listing.name) for event in listing.events(video_id)]
    check_count(len(events), _MOST_EVENTS, "events at once (ask for one folder at a time)")
    return Events(tuple(events), listing.threshold)


def list_events(
    workspace: Workspace,
    label: str,
    video: str = "",
    threshold: float | None = None,
    recall: float | None = None,
    precision: float | None = None,
) -> list[Event]:
    """For other operations. A gateway has the coordinator make the list."""
    return list(perform(workspace, ListEventsRequest(label, video, threshold, recall, precision)).events)
