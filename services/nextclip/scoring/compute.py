"""What the service needs of a set of workers, beyond what the methods do."""

import abc
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

Call = tuple[Any, ...]
Calls = Sequence[Call]
Check = Callable[[], None]
"""Called about ten times a second while work is under way. It raises to abandon the work."""

CHECK_SECONDS = 0.1


class WorkerDied(Exception):
    """A call ended its worker's process each time that it was made."""


@dataclass(frozen=True)
class Load:
    """What kind of work some calls are."""

    at_once: int = sys.maxsize
    patience: float = 10
    """Once no call has finished for so many seconds, a machine may be frozen, and calls are made twice."""
    gpus: float = 0
    """For each call."""


BRIEF = Load()


class Compute(abc.ABC):
    @abc.abstractmethod
    def share(self, value: object) -> object: ...

    @abc.abstractmethod
    def each(
        self, function: Callable[..., Any], calls: Iterable[Call], check: Check, load: Load = BRIEF
    ) -> Iterator[tuple[int, Any]]:
        """Each call's position and result, as they finish. A call is taken once there is room for it."""

    @abc.abstractmethod
    def cores(self) -> int: ...

    @abc.abstractmethod
    def close(self) -> None: ...

    def map(self, function: Callable[..., Any], calls: Calls, check: Check = lambda: None) -> list[Any]:
        """For brief calls, which all have as many arguments, and one at least."""
        results = dict(self.each(function, calls, check))
        return [results[position] for position in range(len(calls))]


@dataclass
class Interruptible:
    """One project's view of the workers, whose `check` is set anew for each ranking."""

    compute: Compute
    check: Check = lambda: None

    def share(self, value: object) -> object:
        return self.compute.share(value)

    def map(self, function: Callable[..., Any], calls: Calls) -> list[Any]:
        return self.compute.map(function, calls, self.check)
