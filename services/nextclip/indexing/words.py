"""The last stage of indexing: fit the vocabularies if the pool has outgrown them, and assign words."""

import functools
from collections.abc import Sequence

import numpy as np

from al_core.features.interest_points import InterestPoints
from al_core.features.vocabulary import SAMPLE_POINTS, Vocabulary
from nextclip.indexing.host import Host
from nextclip.indexing.parallel import Share, in_parallel
from nextclip.store.files.feature_files import FeatureFiles
from nextclip.store.files.storage import Storage
from nextclip.store.files.streams import Streams
from nextclip.store.tables import rankings, versions, videos
from nextclip.store.tables.videos import VideoRow
from nextclip.values.progress import OnProgress, Progress

_BATCH = 16  # videos for one task
_OUTGROWN = 1.5  # refitting at this growth assigns each point three times at most, however the pool grows


def bring_words_up_to_date(host: Host, on_progress: OnProgress) -> None:
    """Afterwards every decoded video is in the pool. Until the commit, the old words stay in force."""
    with host.database.holding("words"):
        with host.database.read() as db:
            state, rows = versions.state(db), videos.every(db)
        waiting = [video for video in rows if not video.indexed]
        if not waiting:
            return
        streams, version = host.folder.streams, state.vocabulary
        points = sum(video.points for video in rows)
        refit = version == 0 or points > _OUTGROWN * state.vocabulary_points
        if refit:
            version += 1
            streams.start_vocabulary(version, _fit(host, rows, on_progress))
        todo = rows if refit else waiting
        batches = [todo[start : start + _BATCH] for start in range(0, len(todo), _BATCH)]
        sizes = {
            tuple(video.id for video in batch): sum(video.points + 1 for video in batch) for batch in batches
        }
        assign = functools.partial(_assign, host.folder.storage, version)
        for _ in in_parallel(host, "Assigning words", sizes, assign, on_progress, portable=True):
            pass
        with host.database.write() as db:
            if refit:
                versions.set_vocabulary(db, version, points)
            videos.mark_indexed(db, (video.id for video in waiting))
            versions.pool_changed(db)
            rankings.ask_for_stale(db)
        streams.delete_vocabulary(version - 2)  # a ranking under way may still be reading the last


def _assign(storage: Storage, version: int, video_ids: Sequence[str], share: Share) -> None:
    streams = Streams(FeatureFiles(storage))
    vocabulary = streams.vocabulary(version)
    for done, video_id in enumerate(video_ids):
        share(done / len(video_ids))
        streams.write_words(version, vocabulary, video_id)


def _fit(host: Host, rows: Sequence[VideoRow], on_progress: OnProgress) -> Vocabulary:
    """The same videos give the same vocabulary, in whatever order they came."""
    rng = np.random.default_rng(0)
    share = SAMPLE_POINTS / max(sum(video.points for video in rows), 1)
    sample = []
    for done, video in enumerate(rows):
        host.check_open()
        on_progress(Progress("Learning words", done, 2 * len(rows)))
        for found in host.folder.streams.points(video.id):
            sample.append(found.take(np.flatnonzero(rng.random(len(found)) < share)))
    vocabulary = Vocabulary.fit(InterestPoints.join(sample), rng)
    on_progress(Progress("Learning words", 1, 1))
    return vocabulary
