"""The thesis's words, which are made only once something asks for them."""

import functools
from collections.abc import Sequence

import numpy as np
from sqlalchemy import Connection

from al_core.features.interest_points import InterestPoints
from al_core.features.vocabulary import SAMPLE_POINTS, Vocabulary
from nextclip.indexing.host import Host
from nextclip.indexing.indexer import Fence
from nextclip.indexing.workers import index_workers
from nextclip.scoring.compute import Check
from nextclip.store.files.feature_files import FeatureFiles
from nextclip.store.files.storage import Storage
from nextclip.store.files.streams import Streams
from nextclip.store.tables import backlog, parts, stream_records, versions
from nextclip.values.errors import UnreadableVideo
from nextclip.values.parts import Part
from nextclip.values.streams import words_stream

_BATCH = 16  # parts for one task
_OUTGROWN = 1.5  # refitting at this growth assigns each point three times at most, however the pool grows


def ask_for_words(db: Connection) -> bool:
    """Returns whether some part lacks them, in which case they are now being made."""
    if not (backlog.waits(db, "points") or backlog.lacks_words(db)):
        return False
    stream_records.choose(db, words_wanted=True)
    backlog.ask_for_indexing(db)
    return True


def assign_words(host: Host, check: Check, fence: Fence) -> None:
    """To every part that has its points. Until the commit, the old words stay in force."""
    with host.database.read() as db:
        state, count = versions.state(db), parts.count_points(db)
        pointed = [part for part in parts.every(db) if part.points]
    version = state.vocabulary
    refit = version == 0 or count > _OUTGROWN * state.vocabulary_points or not state.vocabulary_points
    if refit:
        version += 1
        host.folder.streams.write_vocabulary(version, _fit(host.folder.streams, pointed, count, check))
    wanting = [part for part in pointed if part.words != words_stream(version)]
    batches = [wanting[start : start + _BATCH] for start in range(0, len(wanting), _BATCH)]
    with index_workers(host) as workers:
        for _, failure in workers.each(
            functools.partial(_assign, host.folder.storage, version), batches, check
        ):
            if isinstance(failure, UnreadableVideo):
                raise failure
    with host.database.write() as db:
        fence(db)
        if refit:
            versions.set_vocabulary(db, version, count)
        for part in wanting:
            parts.change(db, part, words=words_stream(version))
        stream_records.choose(db, words_wanted=False)
        versions.pool_changed(db)


def _assign(storage: Storage, version: int, batch: Sequence[Part], check: Check) -> None:
    streams = Streams(FeatureFiles(storage))
    vocabulary = streams.vocabulary(version)
    for part in batch:
        check()
        streams.write_words(version, vocabulary, part)


def _fit(streams: Streams, pointed: Sequence[Part], count: int, check: Check) -> Vocabulary:
    """The same videos give the same vocabulary, in whatever order they came."""
    rng, share = np.random.default_rng(0), SAMPLE_POINTS / max(count, 1)
    sample = []
    for part in pointed:
        check()
        found = streams.points(part)
        sample.append(found.take(np.flatnonzero(rng.random(len(found)) < share)))
    return Vocabulary.fit(InterestPoints.join(sample), rng)
