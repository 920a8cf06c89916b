"""The three ways in which a detector is tested on footage that it has not learned from."""

from collections.abc import Iterable

import numpy as np

from al_core.arrays import Floats
from al_core.results.audit import Audit
from al_core.results.trials import Stretch, Trial
from nextclip.coordinator.results.event_list import Bout
from nextclip.coordinator.results.tally import Tally


def as_rows(bouts: Iterable[Bout]) -> Floats:
    return np.array([(bout.start, bout.end, bout.score) for bout in bouts], np.float64).reshape(-1, 3)


def held_out_watched(tally: Tally) -> list[str]:
    """The held-out videos that have been watched to the end."""
    return [v for v in sorted(tally.held_out) if (tally.watched_share[tally.layout.of_video[v]] >= 1).all()]


def on_held_out(tally: Tally) -> Trial:
    return Trial.of(
        Stretch(0, tally.layout.videos[v].frames, as_rows(tally.finds(v)), as_rows(tally.people[v])[:, :2])
        for v in held_out_watched(tally)
    )


def in_audit(tally: Tally, audit: Audit) -> Trial:
    """Each clip is judged by what the detector had found in it when it was drawn."""
    draws = zip(audit.drawn.tolist(), audit.finds, audit.inclusion().tolist(), strict=True)
    return Trial.of(_clip(tally, *draw) for draw in draws if audit.clips.watched[draw[0]])


def in_last_answers(tally: Tally) -> tuple[Trial, int]:
    """Their tasks' suggestions were made before the answers. Also returns how many clips those are."""
    places = np.flatnonzero(np.isin(tally.layout.ids, list(tally.suggested)) & (tally.watched_share >= 1))
    finds = (np.array(tally.suggested[tally.layout.clips[place].id], np.float64) for place in places)
    return Trial.of(_clip(tally, place, own) for place, own in zip(places.tolist(), finds, strict=True)), len(
        places
    )


def _clip(tally: Tally, place: int, finds: Floats, inclusion: float = 1.0) -> Stretch:
    clip = tally.layout.clips[place]
    actions = (
        b for b in tally.people[clip.video_id] if b.start < clip.end_frame and clip.start_frame < b.end
    )
    return Stretch(clip.start_frame, clip.end_frame, finds, as_rows(actions)[:, :2], inclusion)
