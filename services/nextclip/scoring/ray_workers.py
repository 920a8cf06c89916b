"""Workers that are Ray's: a local one, or a cluster whose nodes and head may die or freeze."""

import contextlib
import itertools
import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from nextclip.scoring.compute import BRIEF, CHECK_SECONDS, Call, Calls, Check, Compute, Load, WorkerDied
from nextclip.scoring.ray_session import RaySession
from nextclip.values.errors import Unavailable

_log = logging.getLogger(__name__)
_MOST_CALLS = 64  # in one task, so that abandoned work ends soon
_RECOUNT_SECONDS = 5
_PING_SECONDS = 8
_SHUNNED_SECONDS = 60  # how long work avoids a node that did not answer


def _several(function: Callable[..., Any], width: int, *arguments: Any) -> list[Any]:
    """Several calls as one task. Their arguments come flat, since Ray fetches only those at the top level."""
    return [function(*arguments[start : start + width]) for start in range(0, len(arguments), width)]


@dataclass(frozen=True)
class _Shared:
    session: RaySession
    reference: object


class RayWorkers(Compute):
    def __init__(self, count: int, address: str = "") -> None:
        """A cluster is joined on first use, and again after it was lost. A local Ray starts now."""
        self._address, self._count = address, count
        self._counted_until = 0.0
        self._joining = threading.Lock()
        self._session: RaySession | None = None
        self._answering: tuple[float, list[str]] = (0, [])  # until when work goes to just these nodes
        if not address:
            self._join()

    def share(self, value: object) -> object:
        session = self._join()
        with self._cluster_faults(session):
            return _Shared(session, session.ray.put(value))

    def map(self, function: Callable[..., Any], calls: Calls, check: Check = lambda: None) -> list[Any]:
        # A further task can wait 100 ms for a node to be seen as free, so each core gets as few as it can.
        count = min(len(calls), self.cores() * -(-len(calls) // (_MOST_CALLS * self.cores())))
        packs = [(function, len(calls[0]), *itertools.chain(*calls[first::count])) for first in range(count)]
        results = dict(self.each(_several, packs, check))
        return [results[position % count][position // count] for position in range(len(calls))]

    def each(
        self, function: Callable[..., Any], calls: Iterable[Call], check: Check, load: Load = BRIEF
    ) -> Iterator[tuple[int, Any]]:
        session, waiting = self._join(), enumerate(calls)
        unanswered: dict[int, Call] = {}
        pending: dict[Any, int] = {}
        heard_at, patience = time.monotonic(), load.patience
        try:
            while True:
                taken = {
                    position: tuple(self._reference(session, value) for value in call)
                    for position, call in itertools.islice(waiting, load.at_once - len(unanswered))
                }
                unanswered |= taken
                if not unanswered:
                    return
                pending |= self._submit(session, function, taken, load)
                results = self._finished(session, pending)
                pending = {task: position for task, position in pending.items() if position not in results}
                for position, result in results.items():
                    del unanswered[position]
                    yield position, result
                if unanswered:
                    check()
                if results:
                    heard_at = time.monotonic()
                elif time.monotonic() - heard_at > patience:
                    # A frozen node hangs its tasks without failing them. The first copy to finish counts.
                    self._find_answering_nodes(session)
                    pending |= self._submit(session, function, unanswered, load)
                    heard_at, patience = time.monotonic(), patience * 4
        finally:
            with contextlib.suppress(Exception):  # the cluster may be gone
                for task in pending:
                    session.ray.cancel(task)

    def cores(self) -> int:
        if time.monotonic() > self._counted_until:
            session = self._join()
            with self._cluster_faults(session):
                self._count = max(int(session.ray.cluster_resources().get("CPU", 0)), 1)
            self._counted_until = time.monotonic() + _RECOUNT_SECONDS
        return self._count

    def close(self) -> None:
        with self._joining:
            session, self._session = self._session, None
            if session:
                session.close()

    def _join(self) -> RaySession:
        with self._joining:
            if self._session is None:
                try:
                    self._session = RaySession(self._address, self._count)
                except Exception as error:
                    raise Unavailable(f"Ray cannot be reached or started: {error}") from error
            return self._session

    def _reference(self, session: RaySession, value: object) -> object:
        if not isinstance(value, _Shared):
            return value
        if value.session is not session:
            raise Unavailable("Ray was restarted, and has lost the shards.")
        return value.reference

    def _submit(
        self, session: RaySession, function: Callable[..., Any], calls: dict[int, Call], load: Load
    ) -> dict[Any, int]:
        until, nodes = self._answering
        with self._cluster_faults(session):
            # Ray takes turns between functions, so a ranking never queues behind all of an addition.
            task = session.remote(function)
            needs = {"num_gpus": load.gpus} if load.gpus else {}
            places = [{"scheduling_strategy": session.on_node(node)} for node in nodes]
            options = [needs | place for place in places] if places and time.monotonic() < until else [needs]
            tasks = [task.options(**chosen) if chosen else task for chosen in options]
            return {tasks[position % len(tasks)].remote(*call): position for position, call in calls.items()}

    def _finished(self, session: RaySession, pending: dict[Any, int]) -> dict[int, Any]:
        with self._cluster_faults(session):
            ready, _ = session.ray.wait(list(pending), num_returns=len(pending), timeout=CHECK_SECONDS)
            values = session.ray.get(ready) if ready else []
        return {pending[task]: value for task, value in zip(ready, values, strict=True)}

    def _find_answering_nodes(self, session: RaySession) -> None:
        with self._cluster_faults(session):
            nodes = [
                node["NodeID"]
                for node in session.ray.nodes()
                if node["Alive"] and node["Resources"].get("CPU")
            ]
            pings = {
                session.remote(_several)
                .options(num_cpus=0, scheduling_strategy=session.on_node(node))
                .remote(bool, 1): node
                for node in nodes
            }
            answers = (
                session.ray.wait(list(pings), num_returns=len(pings), timeout=_PING_SECONDS)[0]
                if pings
                else []
            )
        if len(answers) < len(nodes):
            _log.warning("%d of Ray's %d nodes do not answer.", len(nodes) - len(answers), len(nodes))
            self._answering = (time.monotonic() + _SHUNNED_SECONDS, [pings[answer] for answer in answers])

    @contextlib.contextmanager
    def _cluster_faults(self, session: RaySession) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if session.has_killed_its_worker(error):
                raise WorkerDied(str(error)) from error
            if not self._address or session.is_fault_of_the_task(error):
                raise
            if session is self._session:
                with contextlib.suppress(Exception):
                    self.close()
                self._answering = (0, [])
            raise Unavailable(f"Ray was lost: {error}") from error
