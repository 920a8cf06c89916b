"""A project in Label Studio, through its REST API."""

import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from xml.sax.saxutils import quoteattr

from pydantic import TypeAdapter

from nextclip.connectors.platform import GONE, Answer, Api, Listed, Remote
from nextclip.formats.documents import shaped
from nextclip.formats.label_studio import Given, Own, deciding, video_named
from nextclip.formats.label_studio_results import Config, Json, Ticks, prediction, read_regions, with_boxes
from nextclip.formats.library import Library, path_in
from nextclip.formats.sheets import Sheet
from nextclip.values.errors import InvalidArgument, NotFound, Unavailable
from nextclip.values.labels import Action

MODEL = "nextclip"
"""The back end's title, and the model version of the suggestions that go out with a task."""
PAGE = 100
_KEEPER = "nextclip clips"
_ANNOTATIONS = TypeAdapter(list[Given])
_LISTED = "id,data,updated_at,total_annotations,cancelled_annotations"


class LabelStudio:
    def __init__(self, remote: Remote) -> None:
        token = remote.token
        self._api, self._token, self._project = Api("Label Studio", remote.url, token), token, remote.project
        self._sub_path = urlsplit(remote.url).path
        self._config, self._shows_suggestions = Config(), False
        self._personal = token.count(".") == 2  # a JWT, to be traded for one that lasts minutes
        self._api.authorize("Token", token)

    def close(self) -> None:
        self._api.close()

    def _call(self, method: str, path: str, **options: Any) -> Any:
        reply = self._api.request(method, path, **options)
        if reply.status_code == 401 and self._personal:
            trade = self._api.request(
                "POST", "/api/token/refresh/", json={"refresh": self._token}, headers={"Authorization": ""}
            )
            self._api.authorize("Bearer", self._api.body(trade)["access"])
            reply = self._api.request(method, path, **options)
        return self._api.body(reply)

    def create_project(self, labels: Sequence[str], boxes: bool) -> int:
        """One that plays each clip at its own frame rate."""
        choices = "".join(f"\n    <Label value={quoteattr(label)}/>" for label in labels)
        tool = "Labels" if boxes else "TimelineLabels"
        parts = [
            f'<{tool} name="actions" toName="video">{choices}\n  </{tool}>',
            '<Video name="video" value="$video" frameRate="$fps" timelineHeight="120"/>',
            *['<VideoRectangle name="box" toName="video"/>'] * boxes,
            '<Header value="$reason" size="5"/>',
        ]
        config = "<View>\n  " + "\n  ".join(parts) + "\n</View>"
        title = f"nextclip: {', '.join(labels)}"[:50]
        self._project = self._call("POST", "/api/projects/", json={"title": title, "label_config": config})[
            "id"
        ]
        return int(self._project)

    def labels(self) -> tuple[str, ...]:
        project = self._call("GET", f"/api/projects/{self._project}/")
        self._config = Config.parse(project["label_config"])
        self._shows_suggestions = bool(project.get("model_version"))
        return self._config.labels

    def listed(self) -> Iterator[Listed]:
        seen = 0
        for page in itertools.count(1):
            query = {
                "project": self._project,
                "page": page,
                "page_size": PAGE,
                "include": _LISTED,
                "resolve_uri": False,
            }
            try:
                reply = self._call("GET", "/api/tasks/", params=query)
            except NotFound:  # tasks were deleted meanwhile
                return
            for task in reply["tasks"]:
                own = task["data"].get("nextclip")
                stamp = "{updated_at} {total_annotations} {cancelled_annotations}".format(**task)
                ours = str(own.get("task", "")) if isinstance(own, dict) else ""
                yield Listed(
                    task["id"], stamp, ours, not task["total_annotations"] + task["cancelled_annotations"]
                )
            seen += len(reply["tasks"])
            if seen >= reply["total"] or not reply["tasks"]:
                return

    def answer(self, remote_id: int, clip: Sheet | None, library: Callable[[], Library]) -> Answer:
        try:  # the task's own list of annotations leaves out skips
            task = self._call("GET", f"/api/tasks/{remote_id}/", params={"resolve_uri": False})
        except NotFound:
            return GONE
        if (given := deciding(shaped(_ANNOTATIONS, task["annotations"], "annotations"))) is None:
            return Answer("skipped" if task["annotations"] else "waiting")
        ticks = ticks_of(self._config, task["data"], clip, library)
        spans, paths, _ = read_regions(given["result"] or [], ticks)
        size = ticks.video.row
        drawn = [(path.label, action) for path in paths for action in path.actions(size.width, size.height)]
        actions: dict[str, list[Action]] = {label: [] for label in self._config.labels}
        for label, action in with_boxes(spans, drawn):
            if not label and len(actions) > 1:
                raise InvalidArgument("a region has no label.")
            if label in self._config.rectangle_labels and label not in actions:
                continue  # an object, not an action
            actions.setdefault(label or next(iter(actions), ""), []).append(action)
        person = given.get("created_username", "").strip().partition(",")[0] or "label-studio"
        return Answer("answered", ticks.video, (ticks.start, ticks.end), actions, person)

    def send(self, task_id: str, clip: Sheet, cut: Path) -> int:
        config, importing = self._config, f"/api/projects/{self._project}/import"
        stored = self._upload(cut)
        own_rate = Ticks.exact(clip.video, clip.start, clip.end, cut=True).rate
        data: Json = {
            config.field: f"{self._sub_path}/data/{stored}",
            "name": clip.video.name,
            "reason": clip.reason,
        }
        data |= {config.rate: own_rate} if isinstance(config.rate, str) else {}
        ticks = Ticks(clip.video, config.rate_for(data), clip.start, clip.end, cut=True)
        data["nextclip"] = Own(
            task=task_id,
            video=clip.video.row.id,
            rate=ticks.rate,
            labels=list(config.labels),
            clip=(clip.start, clip.end),
        )
        task = {
            "data": dict.fromkeys(config.keys, "") | data,
            "predictions": [prediction(config, ticks, clip.detections, MODEL)],
        }
        remote_id = int(
            self._call("POST", importing, params={"return_task_ids": True}, json=[task])["task_ids"][0]
        )
        if not self._shows_suggestions:
            self._call("PATCH", f"/api/projects/{self._project}/", json={"model_version": MODEL})
            self._shows_suggestions = True
        return remote_id

    def erase(self, remote_id: int | None, task_id: str | None) -> None:
        found = [remote_id] if remote_id else [entry.id for entry in self.listed() if entry.task == task_id]
        for number in found:
            with contextlib.suppress(NotFound):
                self._call("DELETE", f"/api/tasks/{number}/")
        for project in [self._project, *self._keepers()] if task_id else []:
            for upload in self._call("GET", f"/api/projects/{project}/file-uploads", params={"all": True}):
                if upload["file"].endswith(f"{task_id}.mp4"):
                    self._call("DELETE", f"/api/import/file-upload/{upload['id']}")

    def _keepers(self) -> list[int]:
        return [
            found["id"] for found in self._call("GET", "/api/projects/", params={"title": _KEEPER})["results"]
        ]

    def _upload(self, cut: Path) -> str:
        """Label Studio takes a video only into a project that shows nothing else, but plays it in any."""
        keeper = self._project
        if self._config.objects > 1:
            about = {
                "title": _KEEPER,
                "description": "Keeps the clips that other projects play. Do not delete it.",
            }
            keeper = next(iter(self._keepers()), 0) or self._call("POST", "/api/projects/", json=about)["id"]
        file = {"file": (cut.name, cut.read_bytes(), "video/mp4")}
        made = self._call(
            "POST", f"/api/projects/{keeper}/import", params={"commit_to_project": False}, files=file
        )
        return str(self._call("GET", f"/api/import/file-upload/{made['file_upload_ids'][0]}")["file"])

    def register(self, url: str, user: str, password: str) -> None:
        """Makes the server the project's ML back end, which subscribes its webhook too.

        An earlier one is replaced, as its address or its password may have changed.
        """
        backend = {"project": self._project, "title": MODEL, "url": url, "auth_method": "BASIC_AUTH"}
        backend |= {"basic_auth_user": user, "basic_auth_pass": password}
        query = {"project": self._project}
        older = [known for known in self._call("GET", "/api/ml/", params=query) if known["title"] == MODEL]
        for known in older:
            self._call("DELETE", f"/api/ml/{known['id']}")
            for hook in self._call("GET", "/api/webhooks/", params=query):
                if hook["url"] == f"{known['url']}/webhook":
                    self._call("DELETE", f"/api/webhooks/{hook['id']}/")
        try:
            self._call("POST", "/api/ml/", json=backend)
        except (InvalidArgument, Unavailable) as error:
            raise Unavailable(str(error).replace(password, "***")) from None


def ticks_of(config: Config, data: Json, clip: Sheet | None, library: Callable[[], Library]) -> Ticks:
    """For a task that plays a clip that was sent, or else one of the project's videos."""
    if clip:
        return Ticks(clip.video, config.rate_for(data), clip.start, clip.end, cut=True)
    name = video_named(data, config.field)
    if not (video := library().match(name)):
        raise NotFound(f"the project has no video {path_in(name)!r}. Add it, and it will be read.")
    return Ticks(video, config.rate_for(data), 0, video.row.frames)
