"""Copies coded frames into another file."""

import av


def remux(source, target, keep=lambda place: True):
    """Copies the packets whose places are kept. The target may be the source."""
    new = target.with_name(f"new-{target.name}")
    with av.open(source) as given, av.open(new, "w") as container:
        container.metadata["comment"] = "copied"
        stream = container.add_stream_from_template(given.streams.video[0])
        for place, packet in enumerate(packet for packet in given.demux(video=0) if packet.size):
            if keep(place):
                packet.stream = stream
                container.mux(packet)
    return new.replace(target)
