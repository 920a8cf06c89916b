"""Everything in the index can be made again from the videos, so a damaged file is rebuilt, not reported."""

import logging
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from nextclip.indexing.host import Host
from nextclip.indexing.waiting import await_rebuilt, await_words
from nextclip.store.files.streams import VOCABULARY
from nextclip.store.tables import parts, rates, sources, versions, videos
from nextclip.store.tables.videos import VideoRow
from nextclip.values.errors import NotReady, UnreadableVideo
from nextclip.values.streams import TIMELINE, DamagedFile, words_stream
from nextclip.values.timeline import Timeline

Result = TypeVar("Result")

_log = logging.getLogger("nextclip")


def repair_and_retry(host: Host, damage: DamagedFile, work: Callable[[], Result]) -> Result:
    """`work` met the `damage`. It reads the index before it writes anything, so it can be begun again."""
    met: set[tuple[str, str]] = set()
    while (damage.stream, damage.name) not in met:
        met.add((damage.stream, damage.name))
        columns = forget_damaged(host, damage)
        if "steps" in columns:
            await_rebuilt(host)
        if "words" in columns:
            await_words(host)
        try:
            return work()
        except DamagedFile as further:
            damage = further
    raise damage


def forget_damaged(host: Host, damage: DamagedFile) -> set[str]:
    """Strike that file, and all that are missing or empty, from the manifest. Returns their columns.

    There are none if the reader was only behind the manifest, and the file has been replaced.
    """
    with host.database.read() as db:
        known, rows, vocabulary = parts.every(db), videos.every(db), versions.state(db).vocabulary
    sound = host.folder.streams.files.listed() - {(damage.stream, damage.name)}
    for video in rows:
        if (TIMELINE, video.id) not in sound:
            host.folder.streams.write_timeline(video.id, _timeline_again(host, video))
    has_vocabulary = (words_stream(vocabulary), VOCABULARY) in sound
    lost = [
        (part, column)
        for part in known
        for column in ("steps", "points", "words", "own")
        if (stream := getattr(part, column))
        if (stream, part.video_id if column == "own" else part.file) not in sound
        or (column == "words" and not has_vocabulary)
    ]
    with host.database.write() as db:
        for part, column in lost:
            parts.forget_stream(db, part, column)
        for video_id in {part.video_id for part, column in lost if column == "own"}:
            _log.warning("The embeddings of %r were damaged. Add them again.", sources.name_of(db, video_id))
        if not has_vocabulary:
            versions.set_vocabulary(db, vocabulary, 0)
        if lost:
            _log.warning("%d damaged or missing feature files are being made again.", len(lost))
            versions.pool_changed(db)
    return {column for _, column in lost}


def _timeline_again(host: Host, video: VideoRow) -> Timeline:
    from nextclip.media.survey import survey

    with host.database.read() as db:
        fps, name = rates.get(db, video.id), sources.name_of(db, video.id)
    try:
        timeline = survey(host.folder.video_file(video.id), fps, video.frames).timeline
        if timeline.ticks[-1] == video.ticks:
            return timeline
    except (NotReady, UnreadableVideo):
        _log.warning("The times of %r were lost, and so is its file. Its frames are spaced evenly.", name)
    shares = np.linspace(0, 1, video.frames + 1)
    ticks = (shares * video.ticks).round().astype(np.int32)
    return Timeline(video.width, video.height, shares * video.seconds, ticks)
