"""Label Studio's JSON: a list of tasks, each with its annotations and predictions."""

import contextlib
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NotRequired

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from nextclip.formats.documents import Document, shaped
from nextclip.formats.findings import Findings
from nextclip.formats.label_studio_results import (
    Config,
    Json,
    Ticks,
    action_regions,
    played_rate,
    prediction,
    read_regions,
    track_region,
    with_boxes,
)
from nextclip.formats.library import without_ending
from nextclip.formats.sheets import Sheet
from nextclip.values.errors import InvalidArgument, NextclipError, OutsideVideo
from nextclip.values.exchange import ImportOptions


class Given(TypedDict):
    """An annotation or a prediction."""

    result: list[Json] | None
    id: NotRequired[Any]
    was_cancelled: NotRequired[bool | None]
    ground_truth: NotRequired[bool | None]
    updated_at: NotRequired[str | None]
    completed_by: NotRequired[Any]
    created_username: NotRequired[str]


class Own(TypedDict, total=False):
    """What nextclip keeps in a task's data, under its own name."""

    task: str
    video: str
    rate: float
    labels: list[str]
    clip: tuple[int, int]
    """The frames that the task plays, if it plays a cut of the video."""
    watched: list[tuple[str, int, int]]


class _Task(TypedDict, total=False):
    id: Any
    data: Json
    annotations: list[Given]
    predictions: list[Given | int]


_TASK, OWN = TypeAdapter(_Task), TypeAdapter(Own)


def deciding(annotations: Sequence[Given]) -> Given | None:
    """The one marked as ground truth, or else the newest. A skip is not an answer."""
    answers = [given for given in annotations if not given.get("was_cancelled")]
    return max(
        reversed(answers),
        key=lambda a: (bool(a.get("ground_truth")), a.get("updated_at") or ""),
        default=None,
    )


def video_named(data: Json, field: str) -> str:
    texts = [value for value in [data.get(field), *data.values()] if isinstance(value, str)]
    videos = (text for text in texts if without_ending(bare := text.split("?X-")[0]) != bare)
    return texts[0] if isinstance(data.get(field), str) else next(videos, "")


def recognises(document: Document, _options: ImportOptions) -> bool:
    if document.syntax != "json":
        return False
    return not isinstance(top := document.json, dict) or bool(
        top.keys() & {"data", "annotation", "annotations"}
    )


def read(document: Document, findings: Findings) -> None:
    top, config = document.json, None
    if (
        isinstance(top, dict) and "annotation" in top and isinstance(top.get("task"), dict)
    ):  # a webhook's body
        xml = top["project"].get("label_config") if isinstance(top.get("project"), dict) else None
        config = Config.parse(xml) if isinstance(xml, str) else None
        top = {**top["task"], "annotations": [top["annotation"]]}
    for number, item in enumerate(top if isinstance(top, list) else [top], 1):
        if isinstance(item, dict) and "result" in item:  # a back end's reply
            item = {"predictions": [item]}
        task = shaped(_TASK, item, f"task {number}")
        if not task.keys() - {"id"}:
            raise InvalidArgument(
                f'task {number} has no "data" or "annotations". Export as JSON, not JSON-MIN.'
            )
        try:
            _read_task(task, config, document, findings, f"task {task.get('id', number)}")
        except NextclipError as error:
            raise type(error)(f"task {task.get('id', number)}: {error}") from None


def _read_task(
    task: _Task, config: Config | None, document: Document, findings: Findings, place: str
) -> None:
    data, annotations = task.get("data", {}), task.get("annotations", [])
    given = deciding(annotations)
    predicted = [
        found for found in task.get("predictions", []) if isinstance(found, dict) and found["result"]
    ]
    if given is None and predicted and not findings.skips_detections(len(predicted[-1]["result"] or [])):
        given = predicted[-1]
    if given is None:
        findings.notes["{} left out, being skipped or not annotated.|task"] += bool(
            annotations or not predicted
        )
        return
    own = shaped(OWN, data.get("nextclip", {}), "data.nextclip")
    name = (
        own["video"]
        if own.get("video") in findings.library.videos
        else video_named(data, config.field if config else "video")
    )
    if (video := findings.video(name) if name else findings.video_of(document)) < 0:
        return
    footage, result = findings.videos[video], given["result"] or []
    within = own.get("clip", (0, footage.row.frames))
    if not 0 <= within[0] < within[1] <= footage.row.frames:
        raise OutsideVideo(f"its clip is outside {footage.name}.")
    rate = (findings.options.fps and played_rate(findings.options.fps)) or (
        config.rate_for(data) if config else own.get("rate") or _rate_in(result, data)
    )
    spans, paths, others = read_regions(result, Ticks(footage, rate, *within, cut="clip" in own))
    findings.notes["{} left out, being neither a span nor a box.|region"] += others
    asked = own.get("labels") or (config.timeline_labels if config else ())
    timed = {*asked, *(label for label, _ in spans)}
    paths = [replace(path, kind=path.kind or "drawn") if path.label in timed else path for path in paths]
    actions = with_boxes(spans, findings.add_paths(video, paths, place))
    stated = own.get("watched") or [(label, *within) for label in asked]
    findings.mentioned.add((video, *within))
    findings.add_answer(video, actions, within, stated, place)
    if not result and not stated and findings.options.negatives in ("", "stated"):
        findings.notes[
            "{} with an empty answer left unlabelled: what was asked is not said. See --negatives.|task"
        ] += 1


def _rate_in(result: list[Json], data: Json) -> float:
    values = [region["value"] for region in result if isinstance(region.get("value"), dict)]
    keys = [key for value in values if isinstance(value.get("sequence"), list) for key in value["sequence"]]
    pairs = [(key.get("frame"), key.get("time")) for key in keys if isinstance(key, dict)]
    pairs = sorted((pair for pair in pairs if all(isinstance(n, int | float) for n in pair)), reverse=True)[
        :1
    ]
    pairs += [(data[key], 1) for key in data if key.lower().replace("_", "") in ("fps", "framerate")]
    pairs += [(value.get("framesCount"), value.get("duration")) for value in values]
    for ticks, seconds in pairs:
        with contextlib.suppress(TypeError, ValueError, ZeroDivisionError):
            return played_rate(round(float(ticks) / float(seconds), 6))  # type: ignore[arg-type]
    if any("ranges" in value or "sequence" in value for value in values):
        raise InvalidArgument(
            "its frames are at the frameRate of the Label Studio project, which the file does not state. "
            "Give it with --fps; it is 24 if the project's <Video> names none."
        )
    return 1


def write(sheets: Sequence[Sheet]) -> bytes:
    return json.dumps([_task(sheet) for sheet in sheets], ensure_ascii=False).encode()


def _task(sheet: Sheet) -> Json:
    video, config = sheet.video, Config(rectangle_labels=tuple(sheet.labels))
    ticks = Ticks.exact(video, 0, video.row.frames)
    own = Own(
        video=video.row.id,
        rate=ticks.rate,
        watched=sheet.watched or [(label, sheet.start, sheet.end) for label in sheet.asked],
    )
    task: Json = {"data": {"video": video.name, "fps": ticks.rate, "nextclip": own}}
    if sheet.asked:
        first, last = ticks.covering(sheet.start, sheet.end)
        task["data"]["reason"] = f"Label frames {first} to {last}. {sheet.reason}"
    regions = [
        r for at, entry in enumerate(sheet.actions) for r in action_regions(config, ticks, entry, f"a{at}")
    ]
    regions += [track_region(config, ticks, t.label, t.points, f"t{at}") for at, t in enumerate(sheet.tracks)]
    task["annotations"] = [{"result": regions}] if sheet.viewings or sheet.tracks else []
    task["predictions"] = [prediction(config, ticks, sheet.scored, "nextclip")] if sheet.scored else []
    return task
