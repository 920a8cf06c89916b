"""What the server makes for the browser to show."""

import io
import os
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import av
import cv2
import numpy as np
import pytest

from nextclip.media.previews import STILLS
from nextclip.operations.labels import pool_clips
from nextclip.store.files.preview_cache import PreviewCache
from nextclip.values.errors import OutsideVideo
from tests.support import numbered


def test_a_proxy_and_a_strip_hold_the_frames_asked_for(store, server, tmp_path):
    numbered.write_numbered(tmp_path / "quick.mp4", [1] * 200, Fraction(1, 1000), quarter_turns=3)
    store.add(tmp_path / "quick.mp4")
    workspace = server.projects.open()

    with av.open(io.BytesIO(pool_clips.preview(workspace, "mp4", "quick.mp4", 100, 132))) as proxy:
        shown = [(f.time, numbered.number_in(f.to_ndarray(format="gray"))) for f in proxy.decode(video=0)]
    assert shown == [(pytest.approx(0.004 * step), 100 + step) for step in range(32)]  # slowed, to be sought

    strip = np.frombuffer(pool_clips.preview(workspace, "jpg", "quick.mp4", 100, 132), np.uint8)
    stills = np.hsplit(cv2.imdecode(strip, cv2.IMREAD_GRAYSCALE), STILLS)
    assert list(map(numbered.number_in, stills)) == list(range(101, 132, 2))

    with pytest.raises(OutsideVideo, match="0:200"):
        pool_clips.preview(workspace, "mp4", "quick.mp4", 100, 201)


def test_a_preview_is_made_once_however_many_ask(tmp_path):
    cache, made = PreviewCache(tmp_path), []
    with ThreadPoolExecutor(8) as threads:
        asked = threads.map(
            lambda _: cache.get("a.jpg", lambda new: made.append(new.write_bytes(b"a"))), range(32)
        )
        assert (set(asked), len(made)) == ({b"a"}, 1)


def test_the_previews_used_longest_ago_make_room(tmp_path):
    for age, name in enumerate(["used.jpg", "newer.jpg", "older.jpg"]):
        (tmp_path / name).write_bytes(b"1234")
        os.utime(tmp_path / name, (0, 0) if name == "used.jpg" else (9 - age, 9 - age))
    cache = PreviewCache(tmp_path, room=8)
    assert cache.get("used.jpg", None) == b"1234"
    cache.get("new.jpg", lambda new: new.write_bytes(b"5"))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["new.jpg", "newer.jpg", "used.jpg"]
