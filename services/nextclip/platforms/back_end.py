"""Answers Label Studio as an ML back end, at /label-studio/PROJECT.

It allows a second for `health` and `webhook`, and three for `setup`, so none of them waits for a ranking,
a writer or the detector. A body may hold Label Studio's token, so none is ever logged or echoed.
"""

import contextlib
import functools
import hmac
import json
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPBasic, HTTPBasicCredentials
from pydantic import TypeAdapter
from typing_extensions import TypedDict

from nextclip.connectors.label_studio import MODEL, ticks_of
from nextclip.formats.documents import shaped
from nextclip.formats.label_studio import OWN
from nextclip.formats.label_studio_results import Config, Json, prediction
from nextclip.formats.library import Library
from nextclip.operations.dispatch import perform
from nextclip.operations.exchange.imports import library_of
from nextclip.operations.exchange.sheets import sheet_of
from nextclip.runtime.projects import Projects
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import label_names, links, versions
from nextclip.values.detections import Detection
from nextclip.values.errors import InvalidArgument, NextclipError, NotFound, NotReady
from nextclip.values.exchange import USEFUL_SCORE
from nextclip.values.limits import LARGEST_MESSAGE, check_count
from nextclip.values.requests.detections import DetectRequest

PREFIX = "/label-studio"
_log = logging.getLogger(__name__)
Credentials = Annotated[HTTPBasicCredentials | None, Depends(HTTPBasic(auto_error=False))]


class _Task(TypedDict):
    data: Json


class _Question(TypedDict):
    tasks: list[_Task]
    label_config: str


_QUESTION = TypeAdapter(_Question)


def make_router(projects: Projects, on_news: Callable[[str], None]) -> APIRouter:
    router = APIRouter(prefix=PREFIX + "/{project}")

    def admit(project: str, credentials: HTTPBasicCredentials | None) -> Workspace:
        """The password is a link's own secret, or a token of the project."""
        password = credentials.password if credentials else ""
        with contextlib.suppress(NotFound, InvalidArgument):
            workspace = projects.open(project)
            with workspace.database.read() as db:
                if any(
                    hmac.compare_digest(link.secret.encode(), password.encode()) for link in links.active(db)
                ):
                    return workspace
        return projects.admit(project, password or None, "annotator")

    @router.get("/health")
    async def health() -> Json:
        return {"status": "UP"}

    @router.post("/webhook")
    async def webhook(project: str) -> Json:
        """It comes with no password, so it is only a reason to ask Label Studio what has changed."""
        on_news(project)
        return {}

    @router.post("/setup")
    def setup(project: str, credentials: Credentials) -> Json:
        return {"model_version": _model_version(admit(project, credentials))}

    @router.post("/predict")
    async def predict(project: str, credentials: Credentials, request: Request) -> Json:
        workspace = await run_in_threadpool(admit, project, credentials)
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            check_count(len(body), LARGEST_MESSAGE, "bytes")
        return await run_in_threadpool(_predict, workspace, bytes(body))

    return router


def _model_version(workspace: Workspace) -> str:
    with workspace.database.read() as db:
        return f"{MODEL}-{versions.state(db).version}"


def _predict(workspace: Workspace, body: bytes) -> Json:
    try:
        question = shaped(_QUESTION, json.loads(body), "body")
    except (ValueError, RecursionError):
        raise InvalidArgument("The body is not JSON.") from None
    config, version = Config.parse(question["label_config"]), _model_version(workspace)

    @functools.cache
    def library() -> Library:
        with workspace.database.read() as db:
            return library_of(workspace, db)

    results: list[Any] = []
    for task in question["tasks"]:
        try:
            results.append(_suggest(workspace, config, task["data"], library, version))
        except NextclipError as error:  # the others still get theirs, in order
            _log.warning("No suggestions for a task of Label Studio: %s", error)
            results.append({"result": [], "score": 0.0, "model_version": version})
    return {"results": results}


def _suggest(
    workspace: Workspace, config: Config, data: Json, library: Callable[[], Library], version: str
) -> Json:
    clip = None
    if task_id := shaped(OWN, data.get("nextclip", {}), "data.nextclip").get("task"):
        with workspace.database.read() as db:
            clip = sheet_of(workspace, db, task_id)
    ticks = ticks_of(config, data, clip, library)
    found: list[Detection] = []
    for label in config.labels:
        with workspace.database.read() as db:
            ours = label_names.current(db, label)
        with contextlib.suppress(NotFound, NotReady):  # it has no example yet
            best = perform(workspace, DetectRequest(ticks.video.row.id, ours, USEFUL_SCORE)).detections
            found += [
                replace(d, label=label)
                for d in best
                if d.start_frame < ticks.end and ticks.start < d.end_frame
            ]
    return prediction(config, ticks, found, version)
