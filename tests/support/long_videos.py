"""Long videos: made of short ones, or generated."""

import itertools

import av
import cv2
import numpy as np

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


def fixed_camera(path, frames, moves=(), size=(160, 120), side=12, speed=2.0, contrast=80, noise=4):
    """A generated scene with sensor noise. In each span of `moves`, a square goes `speed` pixels a frame."""
    rng, (width, height) = np.random.default_rng(frames), size
    scene = cv2.resize(
        rng.uniform(60, 140, (12, 16, 3)).astype(np.float32), size, interpolation=cv2.INTER_CUBIC
    )
    grain = rng.normal(0, noise, (height + 64, width + 64, 1)).astype(np.float32)

    def pictures():
        travelled = 0.0
        for frame in range(frames):
            travelled += speed * any(start <= frame < end for start, end in moves)
            room = width - side
            left, (down, across) = (
                int(abs((travelled + 1.3 * room) % (2 * room) - room)),
                rng.integers(0, 64, 2),
            )
            picture = scene + grain[down : down + height, across : across + width]
            picture[height // 2 : height // 2 + side, left : left + side] += contrast
            yield picture.clip(0, 255).astype(np.uint8)

    write_video(path, pictures())
    return path
