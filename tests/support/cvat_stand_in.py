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

    def complete(self, task_id, state="completed", **annotations):
        task = self.tasks[task_id]
        task.update(state=state, changes=task["changes"] + 1)
        task["annotations"].update(annotations)

    def act(self, method, path, query, body):
        number = int(found[0]) if (found := re.search(r"\d+", path)) else 0
        task = self.tasks.get(number)
        match method, re.sub(r"\d+", "N", path):
            case ("POST", "/api/projects") | ("GET", "/api/projects/N"):
                return {"id": 7, "name": "test", "tasks": _SUMMARIES, "labels": _SUMMARIES}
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
                    [self._task(n) for n, t in self.tasks.items() if t["name"] == query["name"]], query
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
                    "state": "new",
                    "changes": 0,
                    "annotations": empty,
                }
                return self._task(self.made)
            case "GET", _ if path.startswith("/api/requests/"):
                operation = {"type": "create:task", "target": "task"}
                return {
                    "status": "finished",
                    "id": "rq",
                    "operation": operation,
                    "created_date": _TIME.format(0),
                }
            case _ if task is None:
                return None
            case "DELETE", "/api/tasks/N":
                del self.tasks[number]
                return {}
            case "POST", "/api/tasks/N/data/":
                with av.open(io.BytesIO(body.pop("client_files[0]"))) as video:
                    task["size"] = sum(1 for _ in video.decode(video=0))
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
            case "PUT", "/api/tasks/N/annotations/":
                task["annotations"].update(body)
                return {}
            case "GET", "/api/tasks/N/annotations/":
                return task["annotations"]

    def _task(self, number):
        task = self.tasks[number]
        jobs = {**_SUMMARIES, "completed": 0, "validation": 0}
        return {"id": number, "name": task["name"], "size": task["size"], "jobs": jobs, "labels": _SUMMARIES}

    def _job(self, number):
        task = self.tasks[number]
        job = {"id": number, "task_id": number, "task_name": task["name"], "state": task["state"]}
        return {
            **job,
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

        do_GET = do_POST = do_PUT = do_DELETE = answer

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cvat.url = f"http://127.0.0.1:{server.server_port}"
        yield cvat
        server.shutdown()
