from nextclip.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class LabelRules(_message.Message):
    __slots__ = ("label", "zone", "excludes")
    LABEL_FIELD_NUMBER: _ClassVar[int]
    ZONE_FIELD_NUMBER: _ClassVar[int]
    EXCLUDES_FIELD_NUMBER: _ClassVar[int]
    label: str
    zone: _values_pb2.Box
    excludes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, label: _Optional[str] = ..., zone: _Optional[_Union[_values_pb2.Box, _Mapping]] = ..., excludes: _Optional[_Iterable[str]] = ...) -> None: ...

class ListLabelRulesRequest(_message.Message):
    __slots__ = ("project",)
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    project: str
    def __init__(self, project: _Optional[str] = ...) -> None: ...

class ListLabelRulesResponse(_message.Message):
    __slots__ = ("rules",)
    RULES_FIELD_NUMBER: _ClassVar[int]
    rules: _containers.RepeatedCompositeFieldContainer[LabelRules]
    def __init__(self, rules: _Optional[_Iterable[_Union[LabelRules, _Mapping]]] = ...) -> None: ...

class SetZoneRequest(_message.Message):
    __slots__ = ("project", "label", "zone")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    ZONE_FIELD_NUMBER: _ClassVar[int]
    project: str
    label: str
    zone: _values_pb2.Box
    def __init__(self, project: _Optional[str] = ..., label: _Optional[str] = ..., zone: _Optional[_Union[_values_pb2.Box, _Mapping]] = ...) -> None: ...

class SetZoneResponse(_message.Message):
    __slots__ = ("rules",)
    RULES_FIELD_NUMBER: _ClassVar[int]
    rules: _containers.RepeatedCompositeFieldContainer[LabelRules]
    def __init__(self, rules: _Optional[_Iterable[_Union[LabelRules, _Mapping]]] = ...) -> None: ...

class SetExclusiveRequest(_message.Message):
    __slots__ = ("project", "labels", "release")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    RELEASE_FIELD_NUMBER: _ClassVar[int]
    project: str
    labels: _containers.RepeatedScalarFieldContainer[str]
    release: bool
    def __init__(self, project: _Optional[str] = ..., labels: _Optional[_Iterable[str]] = ..., release: _Optional[bool] = ...) -> None: ...

class SetExclusiveResponse(_message.Message):
    __slots__ = ("rules",)
    RULES_FIELD_NUMBER: _ClassVar[int]
    rules: _containers.RepeatedCompositeFieldContainer[LabelRules]
    def __init__(self, rules: _Optional[_Iterable[_Union[LabelRules, _Mapping]]] = ...) -> None: ...
