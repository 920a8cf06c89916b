"""A project in CVAT, through its REST API. A clip is a task, answered once its jobs are handed in."""

import contextlib
import itertools
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from nextclip.connectors.platform import GONE, Answer, Api, Listed, Remote
from nextclip.formats import paths
from nextclip.formats.cvat_reading import turned
from nextclip.formats.cvat_writing import still_path
from nextclip.formats.label_studio_results import Json
from nextclip.formats.library import Library
from nextclip.formats.sheets import Sheet
from nextclip.values.errors import InvalidArgument, NotFound, Unavailable
from nextclip.values.labels import Action

PAGE = 100
_NAME = re.compile(r"nextclip (task-\w+)")
_QUALITY = 85
_POLL_SECONDS = 0.25
_PATIENCE_SECONDS = 5.0  # for CVAT to read a clip, before the sync goes on to other work


class Cvat:
    def __init__(self, remote: Remote) -> None:
        self._api, self._project = Api("CVAT", remote.url, remote.token), remote.project
        self._api.authorize("Bearer", remote.token)
        self._named_assignees = remote.assignees
        self._assignees: list[int] = []
        self._open_jobs: Counter[int] = Counter()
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
        project = self._api.call("GET", f"/api/projects/{self._project}")
        self._scope = {"org_id": project["organization_id"]} if project.get("organization_id") else {}
        self._assignees = self._annotators(project)
        found = self._every("/api/labels", project_id=self._project)
        self._labels = {
            label["id"]: label["name"] for label in found if label.get("type", "any") in ("any", "rectangle")
        }
        return tuple(self._labels.values())

    def _annotators(self, project: Json) -> list[int]:
        """CVAT shows an ordinary user only what is assigned to them."""
        if self._named_assignees:
            return [self._user(name) for name in self._named_assignees]
        if project.get("assignee"):
            return [project["assignee"]["id"]]
        workers = self._every("/api/memberships", role="worker") if self._scope else ()
        return [member["user"]["id"] for member in workers if member["is_active"]]

    def _user(self, name: str) -> int:
        if user := next(self._every("/api/users", username=name), None):
            return int(user["id"])
        raise InvalidArgument(f"CVAT shows this token no user {name!r}.")

    def listed(self) -> Iterator[Listed]:
        """A task has jobs once it has its video."""
        by_task: dict[tuple[int, str], list[Json]] = defaultdict(list)
        self._open_jobs.clear()
        for job in self._every("/api/jobs", project_id=self._project, type="annotation", sort="id"):
            if own := _NAME.match(job.get("task_name") or ""):
                by_task[job["task_id"], own[1]].append(job)
                if job.get("assignee") and not _handed_in(job):
                    self._open_jobs[job["assignee"]["id"]] += 1
        for (remote_id, task), jobs in by_task.items():
            stamp = " ".join(f"{job['state']} {job['updated_date']}" for job in jobs)
            yield Listed(remote_id, stamp, task, unfinished=all(map(_unopened, jobs)))

    def answer(self, remote_id: int, clip: Sheet | None, library: Callable[[], Library]) -> Answer:
        try:
            meta = self._api.call("GET", f"/api/tasks/{remote_id}/data/meta")
            jobs = list(self._every("/api/jobs", task_id=remote_id, type="annotation"))
            if any(job["state"] == "rejected" for job in jobs):
                return Answer("waiting")
            if clip is None or not jobs or not all(map(_handed_in, jobs)):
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

    def send(self, task_id: str, clip: Sheet, cut: Path) -> int | None:
        remote_id = self._earlier_attempt(task_id) or self._create(task_id, clip, cut)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self._is_being_read(remote_id):
            if time.monotonic() > deadline:
                return None
            time.sleep(_POLL_SECONDS)
        jobs = list(self._every("/api/jobs", task_id=remote_id, type="annotation"))
        if not jobs:
            failures = [work.get("message") for work in self._imports(remote_id)]
            raise Unavailable(f"CVAT has not read the clip: {next(iter(failures), '')}"[:300])
        self._suggest(remote_id, clip)
        if self._assignees:
            self._assign(remote_id, jobs)
        return remote_id

    def erase(self, remote_id: int | None, task_id: str | None) -> None:
        found = [remote_id] if remote_id else [task["id"] for task in self._tasks_for(task_id or "")]
        for number in found:
            with contextlib.suppress(NotFound):
                self._api.call("DELETE", f"/api/tasks/{number}")

    def _tasks_for(self, task_id: str) -> list[Json]:
        found = self._every("/api/tasks", project_id=self._project, search=task_id)
        return [task for task in found if task["name"].startswith(f"nextclip {task_id} ")]

    def _imports(self, remote_id: int) -> Iterator[Json]:
        return self._every("/api/requests", task_id=remote_id, action="create")

    def _is_being_read(self, remote_id: int) -> bool:
        return any(work["status"] in ("queued", "started") for work in self._imports(remote_id))

    def _earlier_attempt(self, task_id: str) -> int | None:
        """One that has its video or is getting it, however long CVAT's queue is. Any other is deleted."""
        for task in self._tasks_for(task_id):
            path = f"/api/tasks/{task['id']}"
            if self._is_being_read(task["id"]) or self._api.call("GET", path).get("size"):
                return int(task["id"])
            self._api.call("DELETE", path)
        return None

    def _create(self, task_id: str, clip: Sheet, cut: Path) -> int:
        name = f"nextclip {task_id} {clip.video.name} {clip.start}-{clip.end - 1}"[:250]
        task = {"name": name, "project_id": self._project}
        remote_id = int(self._api.call("POST", "/api/tasks", params=self._scope, json=task)["id"])
        file = {"client_files[0]": (cut.name, cut.read_bytes(), "video/mp4")}
        self._api.call("POST", f"/api/tasks/{remote_id}/data/", data={"image_quality": _QUALITY}, files=file)
        return remote_id

    def _suggest(self, remote_id: int, clip: Sheet) -> None:
        path = f"/api/tasks/{remote_id}/annotations/"
        drawn = self._api.call("GET", path)
        if drawn["tracks"] or drawn["shapes"] or drawn["tags"]:
            return  # an earlier attempt's suggestions, or someone's work
        meta = self._api.call("GET", f"/api/tasks/{remote_id}/data/meta")
        ids = {label: label_id for label_id, label in self._labels.items()}
        tracks = [
            _track(ids[found.label], still_path(clip, found), meta, clip)
            for found in clip.detections
            if found.label in ids
        ]
        self._api.call(
            "PATCH", path, params={"action": "create"}, json={"tracks": list(filter(None, tracks))}
        )

    def _assign(self, remote_id: int, jobs: list[Json]) -> None:
        """To the annotator with the fewest open jobs."""
        if any(job.get("assignee") for job in jobs):
            return
        user = min(self._assignees, key=self._open_jobs.__getitem__)
        self._api.call("PATCH", f"/api/tasks/{remote_id}", json={"assignee_id": user})
        for job in jobs:
            self._api.call("PATCH", f"/api/jobs/{job['id']}", json={"assignee": user})
        self._open_jobs[user] += 1


def _handed_in(job: Json) -> bool:
    """A job that moves on to validation or acceptance starts that stage in the state "new"."""
    return bool(job["state"] == "completed" or (job["stage"] != "annotation" and job["state"] != "rejected"))


def _unopened(job: Json) -> bool:
    return (job["stage"], job["state"]) == ("annotation", "new")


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
