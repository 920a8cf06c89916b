"""Tells the author of a change what it did, in the same words on every front."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection

from nextclip.store.tables import annotations, conflicts
from nextclip.store.tables.action_json import loaded_excerpts, stored_excerpts
from nextclip.store.tables.idempotency import IdempotencyKey
from nextclip.values.labels import Annotation, Receipt
from nextclip.values.limits import LARGEST_PAGE
from nextclip.values.outcomes import Outcome
from nextclip.values.resolution import Excerpt
from nextclip.values.text import counted

_MOST_NAMED = 3


def issue_receipt(
    db: Connection, once: IdempotencyKey, outcome: Outcome, named: Sequence[int] = ()
) -> Receipt:
    """It also lists the `named` annotations, whether or not they changed."""
    effects = {
        "replaced": stored_excerpts(outcome.replaced[:LARGEST_PAGE]),
        "brought_back": stored_excerpts(outcome.brought_back[:LARGEST_PAGE]),
        "conflicts": outcome.conflicts[:LARGEST_PAGE],
        "count": len(outcome.ids),
        "summary": _summary(db, outcome),
    }
    ids = [*named, *outcome.ids][:LARGEST_PAGE]
    once.remember(db, [outcome.version, ids, effects])
    return _receipt(db, outcome.version, ids, effects)


def earlier_receipt(db: Connection, once: IdempotencyKey) -> Receipt | None:
    earlier = once.earlier_result(db)
    return _receipt(db, *earlier) if earlier else None


def _receipt(db: Connection, version: int, ids: list[int], effects: dict[str, Any] | None = None) -> Receipt:
    changed = tuple(annotations.with_ids(db, ids))
    if effects is None:  # it was issued under the first schema
        return Receipt(version, changed, count=len(ids))
    return Receipt(
        version,
        changed,
        tuple(annotations.quoted(db, loaded_excerpts(effects["replaced"]))),
        tuple(annotations.quoted(db, loaded_excerpts(effects["brought_back"]))),
        tuple(conflicts.with_ids(db, effects["conflicts"])),
        effects["count"],
        effects["summary"],
    )


def _summary(db: Connection, outcome: Outcome) -> str:
    sentences = [
        f"It {verb} {_listed(db, excerpts)}."
        for verb, excerpts in (("replaced", outcome.replaced), ("brought back", outcome.brought_back))
        if excerpts
    ]
    if outcome.conflicts:
        sentences.append(_of_conflicts(db, outcome))
    if outcome.joined:
        spans = ", ".join(f"{start}:{end}" for start, end in outcome.joined[:_MOST_NAMED])
        sentences.append(f"It overlaps an action that was there, and they count as one: {spans}.")
    if outcome.hidden:
        which = "it" if len(outcome.ids) == 1 else f"{outcome.hidden:,} of them"
        sentences.append(f"Later answers still replace {which}.")
    if outcome.tracks:
        sentences.append(f"It withdrew {', '.join(f'track-{track}' for track in outcome.tracks)}.")
    return " ".join(sentences)


def _listed(db: Connection, excerpts: list[Excerpt]) -> str:
    """Those with actions come first: they are the greater loss."""
    first = sorted(excerpts, key=lambda excerpt: not excerpt.viewing.actions)[:_MOST_NAMED]
    text = "; ".join(map(_said, annotations.quoted(db, first)))
    if len(excerpts) == len(first):
        return text
    actions = sum(len(excerpt.viewing.actions) for excerpt in excerpts)
    return f"{len(excerpts):,} answers with {counted(actions, 'action')}, among them {text}"


def _said(part: Annotation) -> str:
    who = f"answer {part.id}" + (f" by {part.annotator}" if part.annotator else "")
    if not part.actions:
        return f"{who} (no {part.label} in {part.watched_start}:{part.watched_end})"
    spans = ", ".join(f"{action.start_frame}:{action.end_frame}" for action in part.actions[:_MOST_NAMED])
    more = len(part.actions) - _MOST_NAMED
    return f"{who} ({part.label} at {spans}{f' and {more:,} more' * (more > 0)})"


def _of_conflicts(db: Connection, outcome: Outcome) -> str:
    if len(outcome.conflicts) > 1:
        return f"It leaves {len(outcome.conflicts):,} conflicts, whose sides are kept until settled."
    (conflict,) = conflicts.with_ids(db, outcome.conflicts)
    others = [side for side in conflict.sides if side.id not in outcome.ids][:_MOST_NAMED]
    own = len(others) < len(conflict.sides)
    opening = "It is in conflict with" if own and others else "It leaves a conflict between"
    sides = " and ".join(map(_said, others or conflict.sides[:_MOST_NAMED]))
    return f"{opening} {sides}. All are kept until that is settled."
