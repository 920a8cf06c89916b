"""A project in CVAT, through its REST API. A clip is a task, answered once its jobs are completed."""

import itertools
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nextclip.formats import paths
from nextclip.formats.cvat_reading import turned
from nextclip.formats.cvat_writing import still_path
from nextclip.formats.label_studio_results import Json
from nextclip.formats.library import Library
from nextclip.formats.sheets import Sheet
from nextclip.platforms.platform import GONE, TIMEOUT_SECONDS, Answer, Api, Listed
from nextclip.values.errors import InvalidArgument, NotFound, Unavailable
from nextclip.values.labels import Action

PAGE = 100
_NAME = re.compile(r"nextclip (task-\w+)")
_QUALITY = 85
_POLL_SECONDS = 0.25


class Cvat:
    def __init__(self, url: str, token: str, project: int) -> None:
        self._api, self._project = Api("CVAT", url, token), project
        self._api.authorize("Bearer", token)
        self._labels: dict[int, str] = {}
        self._scope: dict[str, int] = {}

    def close(self) -> None:
        self._api.close()

    def _every(self, path: str, **query: object) -> Iterator[Json]:
        for page in itertools.count(1):
            reply = self._api.call(
                "GET", path, params={**query, **self._scope, "page": page, "page_size": PAGE}
            )
            yield from reply["results"]
            if not reply.get("next"):
                return

    def create_project(self, labels: Sequence[str], boxes: bool) -> int:
        project = {
            "name": f"nextclip: {', '.join(labels)}"[:250],
            "labels": [{"name": name, "type": "rectangle"} for name in labels],
        }
        self._project = self._api.call("POST", "/api/projects", json=project)["id"]
        return int(self._project)

    def labels(self) -> tuple[str, ...]:
        organization = self._api.call("GET", f"/api/projects/{self._project}").get("organization_id")
        self._scope = {"org_id": organization} if organization else {}
        found = self._every("/api/labels", project_id=self._project)
        self._labels = {
            label["id"]: label["name"] for label in found if label.get("type", "any") in ("any", "rectangle")
        }
        return tuple(self._labels.values())

    def listed(self) -> Iterator[Listed]:
        """A task has jobs once it has its video."""
        jobs: dict[tuple[int, str], list[str]] = defaultdict(list)
        for job in self._every("/api/jobs", project_id=self._project, type="annotation", sort="id"):
            if own := _NAME.match(job.get("task_name") or ""):
                jobs[job["task_id"], own[1]].append(f"{job['state']} {job['updated_date']}")
        return (Listed(remote_id, " ".join(stamps), task) for (remote_id, task), stamps in jobs.items())

    def answer(self, remote_id: int, clip: Sheet | None, library: Callable[[], Library]) -> Answer:
        try:
            meta = self._api.call("GET", f"/api/tasks/{remote_id}/data/meta")
            jobs = list(self._every("/api/jobs", task_id=remote_id, type="annotation"))
            if clip is None or not jobs or any(job["state"] != "completed" for job in jobs):
                return Answer("waiting", actions=None)  # its suggestions are nobody's answer yet
            drawn = self._api.call("GET", f"/api/tasks/{remote_id}/annotations/")
        except NotFound:
            return GONE
        if meta["size"] != clip.end - clip.start:
            raise InvalidArgument(f"CVAT counts {meta['size']} frames in it, not {clip.end - clip.start}.")
        if len(meta["deleted_frames"]) == meta["size"]:
            return Answer("skipped")
        actions: dict[str, list[Action]] = {name: [] for name in self._labels.values()}
        singles = [
            {**shape, "shapes": [shape, {"frame": shape["frame"] + 1, "outside": True}]}
            for shape in drawn["shapes"]
        ]
        if any(tag["label_id"] in self._labels for tag in drawn["tags"]):
            raise InvalidArgument("it has a tag, which says no span. Draw a rectangle track for each action.")
        for track in [*drawn["tracks"], *singles]:
            if name := self._labels.get(track["label_id"]):
                points = [
                    _point(shape, meta, clip)
                    for shape in sorted(track["shapes"], key=lambda shape: shape["frame"])
                ]
                actions[name] += paths.Path(name, points, (clip.start, clip.end)).actions(
                    clip.video.row.width, clip.video.row.height
                )
        person = (jobs[0].get("assignee") or {}).get("username") or "cvat"
        return Answer("answered", clip.video, (clip.start, clip.end), actions, person)

    def send(self, task_id: str, clip: Sheet, cut: Path) -> int:
        name = f"nextclip {task_id} {clip.video.name} {clip.start}-{clip.end - 1}"[:250]
        for unfinished in list(self._every("/api/tasks", project_id=self._project, name=name)):
            if unfinished.get("size"):
                return int(unfinished["id"])
            self._api.call("DELETE", f"/api/tasks/{unfinished['id']}")  # an attempt that never got its video
        remote_id = int(
            self._api.call(
                "POST", "/api/tasks", params=self._scope, json={"name": name, "project_id": self._project}
            )["id"]
        )
        file = {"client_files[0]": (cut.name, cut.read_bytes(), "video/mp4")}
        work = self._api.call(
            "POST", f"/api/tasks/{remote_id}/data/", data={"image_quality": _QUALITY}, files=file
        )
        self._await(work["rq_id"])
        meta = self._api.call("GET", f"/api/tasks/{remote_id}/data/meta")
        ids = {label: label_id for label_id, label in self._labels.items()}
        tracks = [
            _track(ids[found.label], still_path(clip, found), meta, clip)
            for found in clip.detections
            if found.label in ids
        ]
        self._api.call(
            "PUT",
            f"/api/tasks/{remote_id}/annotations/",
            json={"tracks": [track for track in tracks if track]},
        )
        return remote_id

    def _await(self, work: str) -> None:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while (reply := self._api.call("GET", f"/api/requests/{quote(work, safe='')}"))[
            "status"
        ] != "finished":
            if reply["status"] == "failed" or time.monotonic() > deadline:
                raise Unavailable(
                    f"CVAT has not read the clip: {reply.get('message') or reply['status']}"[:300]
                )
            time.sleep(_POLL_SECONDS)


def _scales(meta: Json, clip: Sheet) -> tuple[float, float]:
    """From the video's pixels to those of the cut, which may be smaller."""
    return meta["frames"][0]["width"] / clip.video.row.width, meta["frames"][0][
        "height"
    ] / clip.video.row.height


def _point(shape: Json, meta: Json, clip: Sheet) -> paths.Point:
    frame, size = clip.start + shape["frame"], clip.video.row
    if shape.get("outside"):
        return paths.Point(frame, None)
    if shape["type"] != "rectangle":
        raise InvalidArgument(f"it has a {shape['type']}. Draw a rectangle track for each action.")
    (across, down), (left, top, right, bottom) = (
        _scales(meta, clip),
        turned(tuple(shape["points"]), shape.get("rotation", 0)),
    )
    return paths.Point(
        frame,
        paths.from_corners(left / across, top / down, right / across, bottom / down, size.width, size.height),
    )


def _track(label_id: int, points: list[paths.Point], meta: Json, clip: Sheet) -> dict[str, Any] | None:
    if not points or not points[0].box:
        return None
    (across, down), (x, y, w, h) = _scales(meta, clip), points[0].box
    corners = [x * across, y * down, (x + w) * across, (y + h) * down]
    shapes = [
        {"type": "rectangle", "frame": frame - clip.start, "points": corners, "outside": not box}
        for frame, box, key in points
        if key
    ]
    return {"label_id": label_id, "frame": points[0].frame - clip.start, "source": "auto", "shapes": shapes}
