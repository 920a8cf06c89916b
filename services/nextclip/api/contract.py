"""The gRPC methods, read from the protos, so that the server and the client need no list of their own."""

import importlib
import pkgutil
from dataclasses import dataclass

from google.protobuf import message_factory
from google.protobuf.message import Message

from nextclip import v1
from nextclip.values.limits import LARGEST_MESSAGE

SERVICES = [
    service
    for module in pkgutil.iter_modules(v1.__path__, "nextclip.v1.")
    for service in importlib.import_module(module.name).DESCRIPTOR.services_by_name.values()
]
MESSAGE_LIMIT = ("grpc.max_receive_message_length", LARGEST_MESSAGE)


@dataclass(frozen=True)
class Method:
    service: str
    name: str
    request: type[Message]
    response: type[Message]

    @property
    def path(self) -> str:
        return f"/{self.service}/{self.name}"


METHODS = {
    method.input_type.name: Method(
        service.full_name,
        method.name,
        message_factory.GetMessageClass(method.input_type),
        message_factory.GetMessageClass(method.output_type),
    )
    for service in SERVICES
    for method in service.methods
}
"""By the name of the request, which is also that of its `nextclip.values.calls.Request` class."""
