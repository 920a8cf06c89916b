"""Every call that a front can make is a value.

`XRequest` is the gRPC method `X`, and its fields and those of its response are named as in the protos.
"""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar, cast, get_args

from nextclip.values import requests

Response = TypeVar("Response")
Context = TypeVar("Context")
Role = Literal["annotator", "admin", "operator"]
"""Each may do all that those before it may."""

_HANDLERS: dict[type, Callable[[Any, Any], Any]] = {}


class Request(Generic[Response]):
    """A call whose answer is a `Response`. A subclass names the least role that may make it."""

    role: ClassVar[Role]
    _whole_pool: ClassVar[bool]

    def __init_subclass__(cls, role: Role = "admin", whole_pool: bool = False) -> None:
        super().__init_subclass__()
        cls.role, cls._whole_pool = role, whole_pool

    @property
    def whole_pool(self) -> bool:
        """Whether it reads the whole pool, so that a gateway has the coordinator answer it."""
        return self._whole_pool

    @classmethod
    def response_type(cls) -> type[Response]:
        return cast(type[Response], get_args(vars(cls)["__orig_bases__"][0])[0])

    @classmethod
    def handler(cls, function: Callable[[Context, Self], Response]) -> Callable[[Context, Self], Response]:
        """Decorates the function in `nextclip.operations` that answers this call."""
        _HANDLERS[cls] = function
        return function

    def answer(self, workspace: object) -> Response:
        """Fronts go through `operations.dispatch.perform`, which loads the handler first."""
        return cast(Response, _HANDLERS[type(self)](workspace, self))

    def least_role(self) -> Role:
        """A subclass may ask for more than `role`, by what it holds."""
        return self.role


def every_request() -> dict[str, type[Request[Any]]]:
    """By class name."""
    for module in pkgutil.iter_modules(requests.__path__, f"{requests.__name__}."):
        importlib.import_module(module.name)
    return {kind.__name__: kind for kind in Request.__subclasses__()}


@dataclass(frozen=True)
class Done:
    """An answer with nothing to say."""
