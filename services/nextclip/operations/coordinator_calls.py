"""A gateway holds no pool, so the coordinator answers the calls that read all of it."""

import contextlib
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pydantic_core
from pydantic import ConfigDict, TypeAdapter
from sqlalchemy import Connection

from nextclip.coordinator.service import Abandoned, Term
from nextclip.runtime.workspace import Workspace, caller_is_there
from nextclip.store.tables import calls
from nextclip.values import errors
from nextclip.values.calls import Request, Response, every_request
from nextclip.values.errors import NextclipError, Unavailable

_log = logging.getLogger(__name__)
_POLL_SECONDS = 0.05
_PATIENCE_SECONDS = 600
_AT_ONCE = 4


def ask_coordinator(workspace: Workspace, request: Request[Response]) -> Response:
    with workspace.database.write(durable=False) as db:
        call_id = calls.create(db, type(request).__name__, _to_json(request))
    workspace.jobs_added()
    deadline = time.monotonic() + _PATIENCE_SECONDS
    try:
        while time.monotonic() < deadline:
            with workspace.database.read() as db:
                call = calls.get(db, call_id)
            if call and call.error:
                raise getattr(errors, call.error)(call.response)
            if call and call.response is not None:
                response: Response = _from_json(request.response_type(), call.response)
                return response
            workspace.await_job(_POLL_SECONDS)
        raise Unavailable("No answer has come yet. Check that a coordinator runs.")
    finally:
        with contextlib.suppress(Unavailable), workspace.database.write(durable=False) as db:
            calls.forget(db, call_id)


class CallJobHandler:
    """Several calls are answered at once, so that a long search holds up no other."""

    def __init__(self, perform: Callable[[Workspace, Request[Any]], object], workspace: Workspace) -> None:
        self._perform, self._workspace = perform, workspace
        self._threads = ThreadPoolExecutor(_AT_ONCE, thread_name_prefix="nextclip-call")
        self._under_way: set[int] = set()

    def unfinished(self, db: Connection) -> list[int]:
        return [call_id for call_id in calls.unanswered(db) if call_id not in self._under_way]

    def run(self, subject: int, term: Term) -> None:
        self._under_way.add(subject)
        answering = self._threads.submit(self._answer, subject, term)
        answering.add_done_callback(lambda _: self._under_way.discard(subject))

    def _answer(self, call_id: int, term: Term) -> None:
        if (call := self._call(call_id)) is None:
            return
        caller_is_there.set(lambda: not term.is_over() and self._call(call_id) is not None)
        try:
            request = _from_json(every_request()[call.name], call.request)
            response, error = _to_json(self._perform(self._workspace, request)), None
        except NextclipError as refusal:
            public = next(kind for kind in type(refusal).__mro__ if kind.__module__ == errors.__name__)
            response, error = str(refusal), public.__name__
        except Exception as failure:
            _log.exception("A call failed.")
            response = f"The coordinator failed with {type(failure).__name__}. Its log has the details."
            error = NextclipError.__name__
        with contextlib.suppress(Abandoned), self._workspace.database.write(durable=False) as db:
            term.check()  # the next coordinator answers it
            term.fence(db)
            calls.answer(db, call_id, response, error)

    def _call(self, call_id: int) -> calls.Call | None:
        with self._workspace.database.read() as db:
            return calls.get(db, call_id)


def _to_json(value: object) -> str:
    return pydantic_core.to_json(
        value, bytes_mode="base64", fallback=lambda numbers: numbers.tolist()
    ).decode()


def _from_json(kind: Any, text: str) -> Any:
    config = ConfigDict(val_json_bytes="base64")
    return TypeAdapter(kind | None, config=config).validate_json(text)  # a bare dataclass takes no config
