"""Generated recordings with the faults of real ones. Each frame shows its number, as in `numbered`."""

from fractions import Fraction

import av
import numpy as np

from nextclip.media.decoding import decode
from nextclip.media.scaling import Scaler
from tests.support.numbered import HEIGHT, WIDTH, number_in, picture

B_FRAMES = {"g": "12", "bf": "2", "sc_threshold": "1000000000"}
H264 = {"x264-params": "keyint=12:bframes=2:b-adapt=0:scenecut=0"}


def record(path, codec="libx264", numbers=range(60), *, pixels="yuv420p", muxer=None, start=0, **options):
    """30 frames a second from frame `start` of the clock. With a start, an MP4 or MKV has sound from 0."""
    with av.open(path, "w", format=options.pop("format", None), options=muxer) as container:
        stream = container.add_stream(codec, 30, options={"threads": "1", **options})
        stream.cctx.width, stream.cctx.height, stream.cctx.pix_fmt = WIDTH, HEIGHT, pixels
        if start and path.suffix in (".mp4", ".mkv"):
            sound = container.add_stream("aac" if path.suffix == ".mp4" else "pcm_s16le", 8000, layout="mono")
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 24000), np.float32), "fltp", "mono")
            silence.sample_rate, silence.pts = 8000, 0
            container.mux([*sound.encode(silence), *sound.encode()])
        for stamp, number in enumerate(numbers, start):
            frame = _paletted(number) if pixels == "pal8" else av.VideoFrame.from_ndarray(picture(number))
            frame.pts, frame.time_base = stamp, Fraction(1, 30)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def _paletted(number):
    palette = np.repeat(np.arange(255, -1, -1, dtype=np.uint8)[:, None], 4, axis=1)
    return av.VideoFrame.from_ndarray((255 - picture(number)[..., 0], palette), "pal8")


def blank(path, places):
    """Overwrite these packets with zeros."""
    with av.open(path) as container:
        packets = [bytes(packet) for packet in container.demux(video=0)]
    content = path.read_bytes()
    for place in places:
        content = content.replace(packets[place], bytes(len(packets[place])), 1)
    path.write_bytes(content)
    return path


def without_rate(path):
    """Cut the optional part off a baseline H.264 stream's header, which is how a Raspberry Pi writes it."""
    stream = path.read_bytes()
    header = stream.split(b"\0\0\1\x67", 1)[1].split(b"\0\0\0\1", 1)[0]
    bits = "".join(f"{byte:08b}" for byte in header)
    at = 24
    for is_flag in (0, 0, 0, 0, 1, 0, 0, 1, 1, 1):  # the fields before the flag for that part
        at += 1 if is_flag else 2 * (bits.index("1", at) - at) + 1
    kept = (bits[:at] + "01").ljust(-(-(at + 2) // 8) * 8, "0")
    path.write_bytes(stream.replace(header, int(kept, 2).to_bytes(len(kept) // 8)))
    return path


def numbers_shown(path, table, wanted=None, threads=1):
    wanted = range(table.timeline.frames) if wanted is None else wanted
    scale = Scaler(table.shown, (WIDTH, HEIGHT), "gray")
    return [number_in(scale(frame.stored)) for frame in decode(path, table, wanted, threads)]
