"""The call that keeps videos from training the detector."""

from dataclasses import dataclass

from nextclip.values.calls import Request


@dataclass(frozen=True)
class HeldOut:
    videos: tuple[str, ...]


@dataclass(frozen=True)
class HoldOutRequest(Request[HeldOut]):
    videos: tuple[str, ...] = ()
    release: bool = False
