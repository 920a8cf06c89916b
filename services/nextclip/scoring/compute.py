"""What the service needs of a set of workers, beyond what the methods do."""

import abc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

Calls = Sequence[tuple[Any, ...]]
Check = Callable[[], None]
"""Called about ten times a second while work is under way. It raises to abandon the work."""

CHECK_SECONDS = 0.1


class Compute(abc.ABC):
    @abc.abstractmethod
    def share(self, value: object) -> object: ...

    @abc.abstractmethod
    def each(
        self, function: Callable[..., Any], calls: Calls, check: Check, patience: float = 10
    ) -> Iterator[tuple[int, Any]]:
        """Each call's position and result, as they finish. All calls have as many arguments, one at least.

        A call may be made twice: once none has finished for `patience` seconds, a machine may be frozen.
        """

    @abc.abstractmethod
    def cores(self) -> int: ...

    @abc.abstractmethod
    def close(self) -> None: ...

    def map(self, function: Callable[..., Any], calls: Calls, check: Check = lambda: None) -> list[Any]:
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
