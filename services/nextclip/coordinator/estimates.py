"""Each label's quality, what is left to find, and the advice that follows."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple

import numpy as np
from sqlalchemy import Connection

from al_core.arrays import Bools, Floats
from al_core.results import audit_plan
from al_core.results.audit import COUNT, Audit
from al_core.results.intervals import Bounds
from al_core.results.remaining import most_left
from al_core.results.stopping import LIKELY
from al_core.results.thresholds import accuracy
from al_core.results.trials import Trial
from al_core.selection.pool import Pool
from nextclip.coordinator.catalogue import Catalogue
from nextclip.coordinator.results import evidence
from nextclip.coordinator.results.advice import Standing, advise
from nextclip.coordinator.results.layout import layout_of
from nextclip.coordinator.results.tally import Tally
from nextclip.store.tables import annotations, estimates, held_out
from nextclip.values.status import Estimate, Interval
from nextclip.values.text import counted

_FEWEST_ACTIONS = 2  # for a figure of quality
_MOST_OF_THEM = 0.9


def estimates_of(
    db: Connection, catalogue: Catalogue, pool: Pool, labels: Iterable[str]
) -> dict[str, Estimate]:
    tallies = (Tally(db, catalogue, label, pool) for label in labels)
    return {tally.label: estimate(tally, tally.audit(by_finds=False)) for tally in tallies}


def store_estimates(db: Connection, version: int, fresh: Mapping[str, Estimate]) -> None:
    for label, value in fresh.items():
        estimates.put(db, label, version, value)


def worth_asking(db: Connection, catalogue: Catalogue, label: str) -> Bools:
    """Of the catalogue's clips, all but those that are held out or have the action marked already."""
    layout = layout_of(catalogue)
    known = layout.of_videos(held_out.video_ids(db))
    for _, video_id, viewing in annotations.stretches(db, label):
        for action in viewing.actions if video_id in layout.videos else ():
            places = layout.overlapping(video_id, action.start_frame, action.end_frame)
            inside = layout.frames_in(places, action.start_frame, action.end_frame)
            known[places] |= 2 * inside >= action.end_frame - action.start_frame
    return ~layout.as_in_catalogue(known)


def as_interval(bounds: Bounds) -> Interval:
    return Interval(*astuple(bounds))


def estimate(tally: Tally, audit: Audit) -> Estimate:
    now = _standing(tally, audit)
    next_step, advice, enough = advise(now)
    trial, basis = _best_trial(tally, now)
    quality = as_interval(trial.average_precision()) if basis else None
    left = as_interval(now.left) if tally.scan or now.left_is_bounded else None
    return Estimate(
        average_precision=quality.value if quality else None,
        positives_left=left.value if left else None,
        advice=advice,
        enough=enough,
        quality=quality,
        basis=basis,
        left=left,
        next_step=next_step,
    )


def _standing(tally: Tally, audit: Audit) -> Standing:
    clips, layout = audit.clips, tally.layout
    known = int((clips.seen + clips.unsure)[COUNT].sum())
    expected = audit_plan.corrected(audit)[COUNT]
    count, audited = audit.total(COUNT, expected), evidence.in_audit(tally, audit)
    by_find = most_left(_answers_to_find(tally, audit), int(clips.open.sum()))
    by_find += float(clips.room(COUNT) @ clips.skipped)
    left = Bounds.around(count.value - known, max(count.low - known, 0), min(count.high - known, by_find))

    likeliest = np.argsort(-expected * clips.open, kind="stable")
    enough_found = np.searchsorted(np.cumsum(expected[likeliest]), _MOST_OF_THEM * expected.sum())
    to_watch = layout.seconds * (1 - tally.watched_share)
    return Standing(
        actions=known,
        clips_watched=int(clips.watched.sum()),
        clips_open=int(clips.open.sum()),
        clips_skipped=int(clips.skipped.sum()),
        clip_seconds=float(layout.seconds.sum() / max(len(layout.clips), 1)),
        count=count,
        left=left,
        left_is_bounded=bool(len(audit.drawn) or np.isfinite(by_find)),
        accuracy=accuracy(
            known,
            np.minimum(clips.expected[COUNT][clips.expected[COUNT] >= LIKELY], 1),
            LIKELY,
            count,
            audited,
        ),
        audited_clips=len(audit.drawn),
        audited=audited,
        held_out=evidence.on_held_out(tally),
        held_out_seconds_left=float(to_watch @ layout.of_videos(tally.held_out)) if tally.held_out else None,
        seconds_to_find=float(to_watch[likeliest[: enough_found + 1]].sum()),
        seconds_to_audit=audit_plan.seconds_to_watch(audit),
    )


def _answers_to_find(tally: Tally, audit: Audit) -> Floats:
    """The number of actions in each clip that `find` has handed out since the pool last changed."""
    asked = np.flatnonzero(np.isin(tally.layout.ids, tally.found_in_order) & audit.clips.watched)
    counts = dict(
        zip(
            tally.layout.ids[asked].tolist(),
            (audit.clips.seen + audit.clips.unsure)[COUNT, asked],
            strict=True,
        )
    )
    return np.array([counts[clip_id] for clip_id in tally.found_in_order if clip_id in counts], np.float64)


def _best_trial(tally: Tally, now: Standing) -> tuple[Trial, str]:
    """The strongest test that the detector has had, and its description; none if that is empty."""
    recordings = counted(len(evidence.held_out_watched(tally)), "held-out recording")
    recent, answers = evidence.in_last_answers(tally)
    trials = [
        (now.held_out, recordings),
        (now.audited, counted(now.audited_clips, "audited clip")),
        (recent, f"the last {answers} answers, which are not a random sample"),
    ]
    for trial, where in trials:
        if tally.scan and trial.actions >= _FEWEST_ACTIONS:
            return trial, f"{trial.actions:,} actions in {where}"
    return recent, ""
