"""Each feature, as each interface calls it. A feature that an interface lacks is None."""

import itertools
import json
import subprocess
import uuid
from pathlib import Path

import httpx

import nextclip
from tests.support.serving import COMMAND


class Client:
    """Python in process, or over gRPC."""

    def __init__(self, project: nextclip.Project, scratch: Path) -> None:
        self._project, self._scratch = project, scratch

    def status(self):
        self._project.status()

    def select(self, labels):
        return self._project.select(labels)[0].id

    def annotate(self, task, labels):
        self._project.annotate(task, {label: [] for label in labels})

    def similar(self, video, labels):
        self._project.select_similar(labels, video)

    def detect(self, video, label):
        self._project.detect(video, label)

    def annotations(self):
        self._project.annotations()

    def export(self):
        self._project.export(self._scratch / "out.csv")

    def import_labels(self, file):
        self._project.import_labels(file)

    def save_detector(self):
        self._project.save_detector(self._scratch / "out.npz")

    def add(self, file):
        self._project.add(file, progress=False)

    def start_track(self, video, box, frames):
        track = self._project.track(video, {0: box}, frames=(0, frames))
        track.next_frame()
        return track

    def click(self, track, frame, box):
        track.set_box(frame, box)
        track.next_frame()


class Commands:
    """A new process for each call."""

    def __init__(self, where: list, scratch: Path) -> None:
        self._where, self._scratch = where, scratch

    def _run(self, *arguments):
        command = [*COMMAND, *map(str, [*arguments, *self._where])]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    def status(self):
        self._run("status")

    def select(self, labels):
        return json.loads(self._run("select", *labels, "--json"))[0]["id"]

    def annotate(self, task, labels):
        self._run("annotate", task, *(f"{label}=none" for label in labels))

    def similar(self, video, labels):
        self._run("similar", video, *labels)

    def detect(self, video, label):
        self._run("detect", video, label)

    def annotations(self):
        self._run("annotations")

    def export(self):
        self._run("export", "--output", self._scratch / "out.csv")

    def import_labels(self, file):
        self._run("import", file)

    def save_detector(self):
        self._run("save-detector", self._scratch / "out.npz")

    def add(self, file):
        self._run("add", file)

    def start_track(self, video, box, frames):
        key = "0@{},{},{},{}".format(*box)
        return json.loads(self._run("track", video, key, "--frames", f"0:{frames}", "--json"))["track"]

    def click(self, track, frame, box):
        self._run("track", track, "{}@{},{},{},{}".format(frame, *box))


class Page:
    """The HTTP calls that the page makes. `benchmarks.page` times it in a browser."""

    import_labels = add = None

    def __init__(self, url: str) -> None:
        self._http = httpx.Client(base_url=f"{url}/api/", timeout=None)
        self._version, self._clips = 0, itertools.count(1)

    def _get(self, path, **query):
        return self._http.get(path, params=query).raise_for_status()

    def _post(self, path, **body):
        return self._http.post(path, json=body).raise_for_status().json()

    def status(self):
        self._get("status"), self._get("clips")

    def select(self, labels):
        if self._version:
            self._post("await-ranking", labels=labels, version=self._version)
        return self._post("select", labels=labels)["task"]["id"]

    def annotate(self, task, labels):
        actions = {label: [] for label in labels}
        self._version = self._post("annotate", task=task, actions=actions, request_id=uuid.uuid4().hex)[
            "version"
        ]

    def similar(self, video, labels):
        self._get("clips", like=next(self._clips))

    def detect(self, video, label):
        self._get("votes", video=video, frame=0, label=label)

    def annotations(self):
        self._get("history")

    def export(self):
        self._get("export", format="csv")

    def save_detector(self):
        self._get("detector")

    def play(self, video, frame):
        clip = self._get("clip", video=video, frame=frame).json()
        self._get("preview.mp4", video=video, start=clip["start_frame"], end=clip["end_frame"])

    def start_track(self, video, box, frames):
        keys = [{"frame": 0, "box": box}]
        track = self._post("track/create", video=video, key_frames=keys, start_frame=0, end_frame=frames)[
            "id"
        ]
        self._get("track/path", track=track)
        return track

    def click(self, track, frame, box):
        self._post("track/update", track=track, key_frames=[{"frame": frame, "box": box}])
        self._get("track/path", track=track)
