"""A BORIS project: observations, each with its media files and the events that start or stop a state."""

import json
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple, NotRequired

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from nextclip.formats.documents import Document, shaped
from nextclip.formats.ethograms import Bout, add_bouts, lanes, milliseconds, playlist, remark
from nextclip.formats.findings import Findings
from nextclip.formats.sheets import Sheet, labels_of
from nextclip.values.errors import InvalidArgument
from nextclip.values.exchange import ImportOptions

DATE = "2000-01-01T00:00:00"
"""BORIS needs one. It is fixed, so that the same labels give the same file."""
_PLAYERS = 8

Seconds = Annotated[float, Field(allow_inf_nan=False, gt=-1e11, lt=1e11)]


class _Behaviour(TypedDict):
    code: str
    type: str


class _MediaInfo(TypedDict, total=False):
    length: dict[str, Seconds]
    offset: dict[str, Seconds]


class _Own(TypedDict):
    watched: list[tuple[str, int, int]]


_Observation = TypedDict(
    "_Observation",
    {
        "file": dict[str, list[str]],
        "events": list[Annotated[list[Any], Field(min_length=5)]],
        "time offset": NotRequired[Seconds],
        "time offset second player": NotRequired[Seconds],
        "observation time interval": NotRequired[tuple[Seconds, Seconds]],
        "media_info": NotRequired[_MediaInfo],
        "nextclip": NotRequired[_Own],
    },
)


class _Project(TypedDict):
    behaviors_conf: dict[str, _Behaviour]
    observations: dict[str, dict[str, Any]]


_PROJECT, _OBSERVATION = TypeAdapter(_Project), TypeAdapter(_Observation)
_EVENTS = TypeAdapter(list[tuple[Seconds, str, str, str, str]])


class Event(NamedTuple):
    seconds: float
    subject: str
    behaviour: str
    modifiers: str
    comment: str
    status: str
    """START, STOP or POINT; or STATE, where the event before it decides."""
    place: str = ""


def bouts_of(events: Sequence[Event]) -> list[Bout]:
    """A state lasts until the next event of the same subject, behaviour and modifiers."""
    bouts, started = [], dict[tuple[str, ...], Event]()
    for event in sorted(events, key=lambda event: event.seconds):
        start = event if event.status == "POINT" else started.pop(event[1:4], None)
        if start and event.status != "START":
            bouts.append(Bout(event.behaviour, start.seconds, event.seconds, start.comment, start.place))
        elif start or event.status == "STOP":
            raise _unpaired(start or event)
        else:
            started[event[1:4]] = event
    for event in started.values():
        raise _unpaired(event)
    return bouts


def _unpaired(event: Event) -> InvalidArgument:
    return InvalidArgument(
        f"{event.place}: the state {event.behaviour!r} at {event.seconds:g} s lacks its start or its stop. "
        'In BORIS, use "Fix unpaired events".'
    )


def recognises(document: Document, _options: ImportOptions) -> bool:
    return document.syntax == "json" and isinstance(document.json, dict) and "behaviors_conf" in document.json


def read(document: Document, findings: Findings) -> None:
    project = shaped(_PROJECT, document.json, "the project")
    states = {each["code"]: "state" in each["type"].lower() for each in project["behaviors_conf"].values()}
    findings.asked.update({findings.label(code, "the ethogram") for code in states} - {-1})
    for name, found in project["observations"].items():
        place = f"observation {name!r}"
        if found.get("type") != "MEDIA":
            findings.notes["{} left out, being live or of still pictures.|observation"] += 1
        elif not found.get("events") and "nextclip" not in found:
            findings.notes["{} left out, having no events.|observation"] += 1
        else:
            _read_observation(shaped(_OBSERVATION, found, place), states, findings, place)


def _read_observation(
    observation: _Observation, states: dict[str, bool], findings: Findings, place: str
) -> None:
    info, offset = observation.get("media_info", {}), observation.get("time offset", 0)
    delays = {"2": observation.get("time offset second player", 0), **info.get("offset", {}), "1": 0}
    played = []
    for player, files in observation["file"].items():
        lengths = [(findings.video(file), info.get("length", {}).get(file)) for file in files]
        played += playlist(findings, lengths, offset + delays.get(player, 0))
    if all(each.video < 0 for each in played):
        return
    events = []
    for row in shaped(_EVENTS, [event[:5] for event in observation["events"]], f"{place}, events"):
        if row[2] not in states:
            raise InvalidArgument(
                f"{place}: the behaviour {row[2]!r} at {row[0]:g} s is not in the ethogram."
            )
        events.append(Event(*row, "STATE" if states[row[2]] else "POINT", place))
    note_observation(findings, [each.video for each in played], events)
    if sum(map(bool, observation["file"].values())) > 1:
        findings.notes["{} had several players; the events went to the videos of each.|observation"] += 1
    first, last = observation.get("observation time interval", (0, 0))
    interval = (first, last or 1e11) if first or last else None
    stated = observation["nextclip"]["watched"] if "nextclip" in observation and len(played) == 1 else []
    add_bouts(findings, bouts_of(events), played, place, interval, stated)


def note_observation(findings: Findings, videos: Sequence[int], events: Sequence[Event]) -> None:
    for video in set(videos) & findings.observed - {-1}:
        findings.note(
            f"{findings.videos[video].name} is in several observations; the events of all were read."
        )
    findings.observed.update(videos)
    if any(
        event.modifiers or (event.subject and not event.subject.startswith("overlap ")) for event in events
    ):
        findings.note("Subjects and modifiers were not read: a behaviour is one label, whoever does it.")


def point_labels(sheets: Sequence[Sheet]) -> set[str]:
    """Those whose actions all last one frame."""
    entries = [entry for sheet in sheets for entry in sheet.entries]
    return {e.label for e in entries} - {e.label for e in entries if e.end_frame - e.start_frame > 1}


def written_bouts(sheet: Sheet, points: set[str]) -> Iterator[tuple[str, Bout]]:
    """With their subjects. Those only keep apart the actions of one label that overlap."""
    for lane, entry in lanes(sheet.entries):
        start, end = (time / 1000 for time in milliseconds(sheet, entry))
        bout = Bout(entry.label, start, start if entry.label in points else end, remark(entry), "")
        yield f"overlap {lane}" if lane else "", bout


def written_events(sheet: Sheet, points: set[str]) -> list[Event]:
    events = []
    for subject, (label, start, end, comment, _) in written_bouts(sheet, points):
        events.append(Event(start, subject, label, "", comment, "POINT" if label in points else "START"))
        events += [Event(end, subject, label, "", "", "STOP")] * (label not in points)
    return sorted(events, key=lambda event: event.seconds)


def write(sheets: Sequence[Sheet]) -> bytes:
    points = point_labels(sheets)
    observations = {sheet.video.name.strip(): _observation(sheet, points) for sheet in sheets}
    subjects = sorted({event[1] for each in observations.values() for event in each["events"]} - {""})
    plain = {"key": "", "description": "", "category": "", "modifiers": {}, "excluded": "", "coding map": ""}
    behaviours = [
        {"type": "Point event" if label in points else "State event", "code": label, **plain}
        for label in labels_of(sheets)
    ]
    project = {
        "time_format": "hh:mm:ss",
        "project_date": DATE,
        "project_name": "nextclip",
        "project_description": "",
        "project_format_version": "7.0",
        "subjects_conf": {
            at: {"key": "", "name": name, "description": ""} for at, name in enumerate(subjects)
        },
        "behaviors_conf": dict(enumerate(behaviours)),
        "observations": observations,
        "behavioral_categories": [],
        "independent_variables": {},
        "coding_map": {},
        "behaviors_coding_map": [],
        "converters": {},
    }
    return json.dumps(project).encode()  # in ASCII, as BORIS reads it in the system's own encoding


def _observation(sheet: Sheet, points: set[str]) -> dict[str, Any]:
    file, row = sheet.file, sheet.video.row
    facts = {
        "length": row.seconds,
        "frames": row.frames,
        "fps": sheet.rate,
        "hasVideo": True,
        "hasAudio": False,
    }
    return {
        "file": {str(player): [file] * (player == 1) for player in range(1, _PLAYERS + 1)},
        "type": "MEDIA",
        "date": DATE,
        "description": "",
        "time offset": 0.0,
        "events": [event[:5] for event in written_events(sheet, points)],
        "observation time interval": [0, 0],
        "independent_variables": {},
        "visualize_spectrogram": False,
        "visualize_waveform": False,
        "close_behaviors_between_videos": False,
        "media_info": {**{name: {file: value} for name, value in facts.items()}, "offset": {"1": 0.0}},
        "nextclip": {"watched": sheet.watched},
    }
