"""Reads actions as they are written on the command line."""

import re

from nextclip.values.errors import InvalidArgument
from nextclip.values.labels import Action, Box

_SPAN = re.compile(
    r"(?:(?P<label>.+)=)?(?:(?P<start>-?\d+):(?P<end>-?\d+)(?:@(?:track-(?P<track>\d+)|(?P<box>[^@=]+)))?|none)"
)


def read_answers(spans: list[str], label: str) -> dict[str, list[Action]]:
    answers: dict[str, list[Action]] = {}
    absent = set()
    for text in spans:
        if not (match := _SPAN.fullmatch(text.strip())):
            raise InvalidArgument(f"{text!r} is not a span. Write 40:88, 40:88@12,30,90,160 or none.")
        actions = answers.setdefault(match["label"] or label, [])
        if match["start"]:
            box = Box.of(match["box"].split(",")) if match["box"] else None
            track = int(match["track"]) if match["track"] else None
            actions.append(Action(int(match["start"]), int(match["end"]), box, track))
        else:
            absent.add(match["label"] or label)
    if any(answers[name] for name in absent):
        raise InvalidArgument("A label cannot have both spans and none.")
    return answers
