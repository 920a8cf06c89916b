"""Plain views of a project's labels, and videos that are quick to index."""

import shutil

import numpy as np
import pytest

from nextclip.media import generated


def labels_of(project):
    return [
        (
            w.video,
            w.label,
            w.watched_start,
            w.watched_end,
            [(a.start_frame, a.end_frame, a.box) for a in w.actions],
        )
        for w in project.watched()
    ]


def tracks_of(project):
    return [
        (t.video, t.label, t.info.start_frame, t.info.end_frame, t.key_frames()) for t in project.tracks()
    ]


def write_blank(path, frames, size=(32, 24), rate=30):
    """Its content differs with its name."""
    shade = np.random.default_rng(list(path.name.encode())).integers(0, 256, 3, np.uint8)
    generated.write_video(path, [np.broadcast_to(shade, (size[1], size[0], 3)).copy()] * frames, rate)
    return path


def tool(name):
    if not (path := shutil.which(name)):
        pytest.skip(f"needs {name} on PATH: run .ci/install-exchange, and add .tools/bin")
    return path
