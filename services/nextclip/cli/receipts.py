"""Prints what a change did."""

from nextclip.cli.output import as_span, counted, print_json, say
from nextclip.values.labels import Annotation, Receipt

_MOST_LISTED = 5


def spans_of(annotation: Annotation) -> str:
    return " ".join(map(as_span, annotation.actions)) or "none"


def state_of(annotation: Annotation) -> str:
    return next((state for state in ("withdrawn", "replaced", "conflict") if getattr(annotation, state)), "")


def print_receipt(receipt: Receipt, json: bool, verb: str = "Stored") -> None:
    if json:
        return print_json(receipt)
    if receipt.count > _MOST_LISTED or not receipt.annotations:
        say(f"{verb} {counted(receipt.count, 'annotation')}.")
    else:
        for annotation in receipt.annotations:
            say(f"{verb} annotation {annotation.id}: {_described(annotation)}.")
    if receipt.summary:
        say(receipt.summary, "yellow")
    if receipt.conflicts:
        say("See the sides, and settle it, with: nextclip conflicts", "dim")
    elif verb == "Stored" and any(lost.actions for lost in receipt.replaced):
        say(f"Undo with: nextclip withdraw {' '.join(str(own.id) for own in receipt.annotations)}", "dim")
    return None


def _described(annotation: Annotation) -> str:
    what = f"{counted(len(annotation.actions), 'action')} of {annotation.label}"
    if annotation.added:
        return f"{what} added to {annotation.video}, which says nothing of its other frames"
    return f"{what} in {annotation.video}, frames {annotation.watched_start}:{annotation.watched_end}"
