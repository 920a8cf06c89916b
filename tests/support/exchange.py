"""Plain views of a project's labels, and videos without files."""

import contextlib
import hashlib

import numpy as np

from nextclip.runtime.workspace import Workspace
from nextclip.store.db.schema.index import clips
from nextclip.store.tables import sources, videos
from nextclip.values.settings import load_settings
from nextclip.values.timeline import Timeline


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


def spans_of(project):
    return sorted(
        (w.video, w.label, a.start_frame, a.end_frame) for w in project.watched() for a in w.actions
    )


def tracks_of(project):
    return [
        (t.video, t.label, t.info.start_frame, t.info.end_frame, t.key_frames()) for t in project.tracks()
    ]


def add_imaginary(folder, names, frames, size=(320, 240), rate=30):
    """Gives a project videos that have a name, a length and a clock, but no file. Labels need no more."""
    timeline = Timeline(*size, np.arange(frames + 1) / rate, np.arange(frames + 1))
    with (
        contextlib.closing(Workspace(load_settings(project=folder))) as workspace,
        workspace.database.write() as db,
    ):
        for name in names:
            video_id = hashlib.sha256(name.encode()).hexdigest()
            workspace.folder.streams.write_timeline(video_id, timeline)
            videos.add(db, video_id, timeline)
            whole = {"start_frame": 0, "end_frame": frames, "start_tick": 0, "end_tick": frames}
            db.execute(clips.insert().values(video_id=video_id, **whole))
            sources.link(db, video_id, sources.NewSource(f"/films/{name}", name))
