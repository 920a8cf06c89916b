"""What is known of a video before its pictures are decoded: which packet is which frame, and when."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from al_core.arrays import Ints
from nextclip.media.scaling import Orientation
from nextclip.values.timeline import Timeline

NO_STAMP = np.iinfo(np.int64).min


@dataclass(frozen=True, eq=False)
class Packets:
    """A stream's packets in the file's order. Each array has a value for each."""

    positions: Ints
    """The byte at which it starts, or -1."""
    sizes: Ints
    pts: Ints
    dts: Ints
    """In the stream's time base, or `NO_STAMP`."""
    keys: Ints
    """Those at which the file says that decoding can start."""
    palettes: Ints
    """Those that bring the colours of the packets after them."""


@dataclass(frozen=True, eq=False)
class FrameTable:
    timeline: Timeline
    shown: Orientation
    untimed: bool
    """It has no timestamps, so a rate that is given decides its times."""
    notes: tuple[str, ...]
    """What whoever adds it should know."""
    order: Ints
    """(frames,): each frame's packet, or its picture in a folder."""
    packets: Packets | None
    """None for a folder of pictures."""

    @cached_property
    def numbers(self) -> Ints:
        """Each packet's frame, or -1."""
        numbers = np.full(len(self.packets.sizes if self.packets else self.order), -1)
        numbers[self.order] = np.arange(len(self.order))
        return numbers

    @cached_property
    def key_frames(self) -> Ints:
        """The frames, 0 among them, that are decoded without those before them."""
        if self.packets is None:
            return np.arange(len(self.order))
        return np.union1d([0], self.numbers[self.packets.keys].clip(0))
