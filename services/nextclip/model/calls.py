"""Every call that a front can make is a value.

`XRequest` is the gRPC method `X`, and its fields and those of its response are named as in the protos.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

Response = TypeVar("Response")
Role = Literal["annotator", "admin", "operator"]
"""Each may do all that those before it may."""


class Request(Generic[Response]):
    """A call whose answer is a `Response`.

    A subclass names the function in `nextclip.operations` that answers it, as "module:function", and the
    least role that may make it.
    """

    handler: ClassVar[str]
    role: ClassVar[Role]

    def __init_subclass__(cls, handler: str, role: Role = "admin") -> None:
        super().__init_subclass__()
        cls.handler, cls.role = handler, role
        REQUESTS[cls.__name__] = cls


REQUESTS: dict[str, type[Request[Any]]] = {}


@dataclass(frozen=True)
class Done:
    """An answer with nothing to say."""
