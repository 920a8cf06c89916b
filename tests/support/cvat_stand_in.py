"""A stand-in for CVAT's REST API. It is not CVAT: it keeps just enough state to answer the loop's calls.

What makes it worth something is `check`, which holds every call and reply to CVAT's published schema.
"""

import contextlib
import email
import io
import json
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import av

from tests.support.processes import program

TOKEN = "a-secret-cvat-token"
_TIME = "2030-01-01T00:00:{:02}Z"
_SUMMARIES = {"url": "http://cvat.test/api"}


class Cvat:
    def __init__(self):
        self.tasks, self.calls, self.made = {}, [], 0
        self.fault = lambda method, path, done: False
        """Asked before and after each call is acted on. If true, the call gets no proper answer."""
        self.users = {"ann": 21, "bob": 22}
        self.project = {}
        """More of the project's fields, such as its assignee."""
        self.queue_is_stuck = False
        """While set, clips that are sent wait to be read, and their tasks have no size and no job."""

    def seen_by(self, name):
        """The tasks that an ordinary user can open."""
        user = self.users[name]
        return [n for n, task in self.tasks.items() if task["assignee"] == task["job_assignee"] == user]

    def move(self, task_id, stage):
        """As in CVAT, a job starts each stage anew."""
        self.tasks[task_id]["stage"] = stage
        self.complete(task_id, "new")

    def complete(self, task_id, state="completed", **annotations):
        task = self.tasks[task_id]
        task.update(state=state, changes=task["changes"] + 1)
        task["annotations"].update(annotations)

    def act(self, method, path, query, body):
        number = int(found[0]) if (found := re.search(r"\d+", path)) else 0
        task = self.tasks.get(number)
        for waiting in [] if self.queue_is_stuck else self.tasks.values():
            waiting["size"] = waiting["frames"]
        match method, re.sub(r"\d+", "N", path):
            case ("POST", "/api/projects") | ("GET", "/api/projects/N"):
                return {"id": 7, "name": "test", "tasks": _SUMMARIES, "labels": _SUMMARIES, **self.project}
            case "GET", "/api/users":
                return _page(
                    [self._user(n) for name, n in self.users.items() if name == query["username"]], query
                )
            case "GET", "/api/memberships":
                return _page([{"user": self._user(n), "is_active": True} for n in self.users.values()], query)
            case "GET", "/api/labels":
                return _page(
                    [
                        {"id": 3, "name": "bounce", "type": "rectangle"},
                        {"id": 4, "name": "pose", "type": "skeleton"},
                    ],
                    query,
                )
            case "GET", "/api/tasks":
                return _page(
                    [self._task(n) for n, t in self.tasks.items() if query["search"] in t["name"]], query
                )
            case "GET", "/api/jobs":
                wanted = [n for n, t in self.tasks.items() if t["size"] and int(query.get("task_id", n)) == n]
                return _page(list(map(self._job, wanted)), query)
            case "POST", "/api/tasks":
                self.made += 1
                empty = {"tags": [], "shapes": [], "tracks": []}
                self.tasks[self.made] = {
                    "name": body["name"],
                    "size": 0,
                    "frames": 0,
                    "stage": "annotation",
                    "assignee": None,
                    "job_assignee": None,
                    "state": "new",
                    "changes": 0,
                    "annotations": empty,
                }
                return self._task(self.made)
            case "GET", "/api/requests":
                task = self.tasks[int(query["task_id"])]
                work = {
                    "status": "finished" if task["size"] else "queued",
                    "id": "rq",
                    "operation": {"type": "create:task", "target": "task"},
                    "created_date": _TIME.format(0),
                }
                return _page([work] if task["frames"] else [], query)
            case _ if task is None:
                return None
            case "DELETE", "/api/tasks/N":
                del self.tasks[number]
                return {}
            case "POST", "/api/tasks/N/data/":
                with av.open(io.BytesIO(body.pop("client_files[0]"))) as video:
                    task["frames"] = sum(1 for _ in video.decode(video=0))
                    task["picture"] = {
                        "width": video.streams[0].cctx.width,
                        "height": video.streams[0].cctx.height,
                    }
                return {"rq_id": f"action=create&target=task&target_id={number}"}
            case "GET", "/api/tasks/N/data/meta":
                frames = [{**task["picture"], "name": "clip.mp4", "related_files": 0}]
                return {
                    "chunks_updated_date": _TIME.format(0),
                    "frames": frames,
                    "deleted_frames": [],
                    "size": task["size"],
                }
            case "GET", "/api/tasks/N":
                return self._task(number)
            case "PATCH", "/api/tasks/N":
                task["assignee"] = body["assignee_id"]
                return self._task(number)
            case "PATCH", "/api/jobs/N":
                task["job_assignee"] = body["assignee"]
                return self._job(number)
            case "PATCH", "/api/tasks/N/annotations/":
                task["annotations"]["tracks"] += body["tracks"]
                return {}
            case "GET", "/api/tasks/N/annotations/":
                return task["annotations"]

    def _user(self, number):
        return {"id": number, "username": next(name for name, n in self.users.items() if n == number)}

    def _task(self, number):
        task = self.tasks[number]
        jobs = {**_SUMMARIES, "completed": 0, "validation": 0}
        return {"id": number, "name": task["name"], "size": task["size"], "jobs": jobs, "labels": _SUMMARIES}

    def _job(self, number):
        task = self.tasks[number]
        job = {"id": number, "task_id": number, "task_name": task["name"], "state": task["state"]}
        return {
            **job,
            "stage": task["stage"],
            "assignee": task["job_assignee"] and self._user(task["job_assignee"]),
            "updated_date": _TIME.format(task["changes"]),
            "issues": _SUMMARIES,
            "labels": _SUMMARIES,
        }

    def check(self):
        script = Path(__file__).with_name("cvat_schema.py")
        done = subprocess.run(
            [program("cvat-python"), "-P", script],
            input=json.dumps(self.calls),
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return set(done.stdout.splitlines())


def _page(items, query):
    """One item a page, whatever was asked for."""
    page = int(query["page"])
    return {
        "count": len(items),
        "results": items[page - 1 : page],
        "next": "more" if page < len(items) else None,
    }


@contextlib.contextmanager
def cvat_stand_in():
    cvat = Cvat()

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            address, method = urlsplit(self.path), self.command
            content, kind = (
                self.rfile.read(int(self.headers.get("content-length", 0))),
                self.headers["content-type"],
            )
            if kind and kind.startswith("multipart"):
                parts = email.message_from_bytes(f"Content-Type: {kind}\n\n".encode() + content).get_payload()
                body = {
                    part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
                    for part in parts
                }
                body["image_quality"] = int(body["image_quality"])
            else:
                body = json.loads(content or "null")
            query, status = dict(parse_qsl(address.query)), 503
            reply = {"detail": f"It failed for {self.headers['authorization']}."}
            if self.headers["authorization"] != f"Bearer {TOKEN}":
                status = 401
            elif not cvat.fault(method, address.path, False):
                result = cvat.act(method, address.path, query, body)
                cvat.calls.append(json.loads(json.dumps([method, address.path, query, body, result])))
                if not cvat.fault(method, address.path, True):
                    status, reply = (404, {}) if result is None else (200, result)
            with contextlib.suppress(ConnectionError):
                self.send_response(status)
                self.send_header("content-type", "application/vnd.cvat+json")
                self.end_headers()
                self.wfile.write(json.dumps(reply).encode())

        do_GET = do_POST = do_PATCH = do_DELETE = answer

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cvat.url = f"http://127.0.0.1:{server.server_port}"
        yield cvat
        server.shutdown()
