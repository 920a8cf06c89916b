"""Which clips an audit asks for next."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from al_core.arrays import Bools, Floats, Ints
from al_core.results.audit import COUNT, Audit, AuditRound
from al_core.results.audit_plan import draw_round
from nextclip.coordinator.results.tally import Tally

_DRAWN = "The audit drew this clip at random. Mark every action in it, whole."
_BEFORE = "An audited action may begin in this clip. Mark every action in it, whole."


def waiting(tallies: Sequence[Tally]) -> dict[int, str]:
    """By place in the layout, the clips that the audit needs an answer for, in order, and why."""
    wanted: dict[int, str] = {}
    for tally in tallies:
        clips, layout = tally.clips, tally.layout
        drawn = clips.places(
            np.concatenate([np.empty(0, np.int64), *(r.keys[r.drawn] for r in tally.rounds)])
        )
        drawn = drawn[drawn >= 0]
        for place in drawn[(clips.unsure[COUNT, drawn] > 0) & (drawn > 0)].tolist():
            if clips.open[place - 1] and layout.ends[place - 1] == layout.starts[place]:
                wanted.setdefault(place - 1, _BEFORE)
        for place in drawn[clips.open[drawn]].tolist():
            wanted.setdefault(place, _DRAWN)
    return wanted


def next_rounds(tallies: Sequence[Tally], allowed: Bools, fewest: int) -> list[AuditRound]:
    """A round for each label, with the same draws."""
    audits: list[Audit] = [tally.audit(by_finds=True) for tally in tallies]
    rounds = draw_round(audits, allowed, fewest, np.random.default_rng())
    drawn = np.flatnonzero(allowed)[rounds[0].drawn]
    return [
        replace(round_, finds=_finds_in(tally, drawn)) for tally, round_ in zip(tallies, rounds, strict=True)
    ]


def _finds_in(tally: Tally, drawn: Ints) -> Floats:
    rows = [
        (draw, bout.start, bout.end, bout.score)
        for draw, clip in enumerate(tally.layout.clips[place] for place in drawn)
        for bout in tally.bouts[clip.video_id]
        if not bout.by_person and bout.start < clip.end_frame and clip.start_frame < bout.end
    ]
    return np.array(rows, np.float64).reshape(-1, 4)
