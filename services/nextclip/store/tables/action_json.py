"""Actions, and excerpts of answers, as they are stored."""

from collections.abc import Iterable
from typing import Any

from nextclip.values.labels import Action
from nextclip.values.resolution import Excerpt
from nextclip.values.viewings import Viewing


def stored_actions(actions: Iterable[Action], marks: bool = False) -> list[Any]:
    """With `marks`, those in conflict say so."""
    return [
        {
            "start": action.start_frame,
            "end": action.end_frame,
            "box": action.box and list(action.box),
            "track": action.track,
            **({"conflict": True} if marks and action.conflict else {}),
        }
        for action in actions
    ]


def loaded_actions(stored: list[Any]) -> tuple[Action, ...]:
    return tuple(Action(a["start"], a["end"], a["box"], a.get("track"), "conflict" in a) for a in stored)


def stored_excerpts(excerpts: Iterable[Excerpt]) -> list[Any]:
    return [[answer, part.start, part.end, stored_actions(part.actions)] for answer, part in excerpts]


def loaded_excerpts(stored: list[Any]) -> list[Excerpt]:
    return [
        Excerpt(answer, Viewing(start, end, loaded_actions(actions)))
        for answer, start, end, actions in stored
    ]
