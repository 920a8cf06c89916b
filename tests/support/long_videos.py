"""Long videos, made of short ones."""

import itertools

import av

from nextclip.media.generated import write_video


def repeat(source, target, frames):
    """Copies the packets of a short video end to end, until there are at least so many frames."""
    with av.open(source) as short, av.open(target, "w") as long:
        stream = long.add_stream_from_template(short.streams.video[0])
        packets = [(bytes(p), p.pts, p.dts, p.is_keyframe) for p in short.demux(video=0) if p.size]
        unit, length = short.streams.video[0].time_base, short.streams.video[0].duration
        for turn, (data, pts, dts, key) in itertools.product(range(-(-frames // len(packets))), packets):
            packet = av.Packet(data)
            packet.pts, packet.dts, packet.is_keyframe = pts + turn * length, dts + turn * length, key
            packet.stream, packet.time_base = stream, unit
            long.mux(packet)
    return target


def joined(files, path, width, height, most_frames=None):
    """Encodes the files one after another at this size, unless that has been done."""

    def pictures():
        for file in files:
            with av.open(file) as container:
                for frame in itertools.islice(container.decode(video=0), most_frames):
                    yield frame.to_ndarray(width=width, height=height, format="rgb24")

    if not path.exists():
        write_video(path, pictures())
    return path
