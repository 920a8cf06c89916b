"""Stores embeddings that the user computed, as one more stream for the learned detector."""

import hashlib

import numpy as np

from al_core.arrays import Floats, Ints
from al_core.features.step_values import STEP_TICKS
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import rankings, sources, stream_records, versions
from nextclip.store.tables.videos import VideoRow
from nextclip.values.calls import Done
from nextclip.values.errors import InvalidArgument, OutsideVideo
from nextclip.values.limits import check_count
from nextclip.values.requests.embeddings import AddEmbeddingsRequest, VideoEmbeddings
from nextclip.values.streams import own_stream

_WIDEST = 4096


@AddEmbeddingsRequest.handler
def add_embeddings(workspace: Workspace, request: AddEmbeddingsRequest) -> Done:
    if request.width < 1:
        raise InvalidArgument("The embeddings are empty.")
    check_count(request.width, _WIDEST, "numbers in an embedding")
    with workspace.database.read() as db:
        _check_width(stream_records.choice(db).own_width, request)
        rows = [sources.find(db, given.video) for given in request.videos]
    vectors = [
        _checked(given, video, request.width) for given, video in zip(request.videos, rows, strict=True)
    ]
    if request.validate_only:
        return Done()
    streams, names = workspace.folder.streams, {}
    for given, video, values in zip(request.videos, rows, vectors, strict=True):
        per_step = _per_step(values, streams.timeline(video).ticks[list(given.frames)], video.ticks)
        names[video.id] = own_stream(hashlib.sha256(per_step.tobytes()).hexdigest()[:12])
        streams.write_own(names[video.id], video.id, per_step)
    with workspace.database.write() as db:
        _check_width(stream_records.choice(db).own_width, request)
        if request.replace:
            stream_records.forget_own(db)
        for video_id, name in names.items():
            stream_records.record_own(db, video_id, name)
            stream_records.choose(db, own_width=request.width)
        versions.pool_changed(db)
        rankings.ask_for_stale(db)
    workspace.jobs_added()
    return Done()


def _check_width(width: int, request: AddEmbeddingsRequest) -> None:
    if width not in (0, request.width) and not request.replace:
        raise InvalidArgument(
            f"These embeddings have {request.width} numbers each, but the project's have {width}. Use the "
            "same model, or replace all the earlier ones (--replace-embeddings)."
        )


def _checked(given: VideoEmbeddings, video: VideoRow, width: int) -> Floats:
    if not given.frames or len(given.values) != 4 * width * len(given.frames):
        raise InvalidArgument(f"The embeddings of {given.video!r} do not each have {width} numbers.")
    for frame in (min(given.frames), max(given.frames)):
        if not 0 <= frame < video.frames:
            raise OutsideVideo(
                f"{given.video!r} has {video.frames} frames, but an embedding for frame {frame}."
            )
    values = np.frombuffer(given.values, "<f4").reshape(-1, width).astype(np.float64)
    if bad := np.flatnonzero(~np.isfinite(values).all(axis=1)).tolist():
        raise InvalidArgument(
            f"The embedding of {given.video!r} at frame {given.frames[bad[0]]} holds NaN or infinity."
        )
    return np.asarray(values / np.maximum(np.linalg.norm(values, axis=1, keepdims=True), 1e-300))


def _per_step(values: Floats, ticks: Ints, length: int) -> Floats:
    """A step takes the mean of the embeddings in it or, if there is none, the nearest."""
    order = np.argsort(ticks, kind="stable")
    values, ticks = values[order], ticks[order]
    edges = np.arange(-(-length // STEP_TICKS) + 1) * STEP_TICKS
    bounds = np.searchsorted(ticks, edges)
    nearest = np.searchsorted((ticks[1:] + ticks[:-1]) / 2, edges[:-1] + STEP_TICKS / 2)
    means = [
        values[first:last].mean(axis=0) if last > first else values[near]
        for first, last, near in zip(bounds, bounds[1:], nearest, strict=False)
    ]
    return np.array(means, np.float16)
