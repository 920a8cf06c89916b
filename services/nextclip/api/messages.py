"""Converts between values and protobuf messages whose fields have the same names."""

import dataclasses
import functools
import types
import typing
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, TypeVar, cast

from google.protobuf.message import Message

from nextclip.values.errors import InvalidArgument

Value = TypeVar("Value")
AnyMessage = TypeVar("AnyMessage", bound=Message)


def to_message(value: object, kind: type[AnyMessage], **more: object) -> AnyMessage:
    try:
        return kind(**_plain(value), **more)
    except (TypeError, ValueError) as error:
        raise InvalidArgument(f"A value has the wrong type, or is too large: {error}.") from None


def from_message(message: Message, kind: type[Value]) -> Value:
    return cast(Value, _reader(cast(Any, kind))(message))


def _is_record(kind: Any) -> bool:
    return dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")


@functools.cache
def _fields(kind: Any) -> dict[str, Any]:
    return {
        name: hint
        for name, hint in typing.get_type_hints(kind).items()
        if typing.get_origin(hint) is not typing.ClassVar
    }


def _plain(value: Any) -> Any:
    kind: Any = type(value)
    if _is_record(kind):
        return {name: _plain(getattr(value, name)) for name in _fields(kind)}
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


@functools.cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    if kind is datetime:
        return lambda stamp: stamp.ToDatetime(UTC)
    if typing.get_origin(kind) is tuple:
        read_item = _reader(typing.get_args(kind)[0])
        return lambda items: tuple(map(read_item, items))
    if _is_record(kind):
        readers = {name: _field_reader(name, hint) for name, hint in _fields(kind).items()}
        return lambda message: kind(**{name: read(message) for name, read in readers.items()})
    return lambda scalar: scalar


def _field_reader(name: str, hint: Any) -> Callable[[Any], Any]:
    optional = typing.get_origin(hint) in (types.UnionType, typing.Union)
    read = _reader(typing.get_args(hint)[0] if optional else hint)
    return lambda message: None if optional and not message.HasField(name) else read(getattr(message, name))
