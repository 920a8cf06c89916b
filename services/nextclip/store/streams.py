"""The streams that are kept for each video, as the values that the methods use."""

import contextlib
from collections.abc import Callable, Iterator

import numpy as np

from al_core.examples import Features
from al_core.features.interest_points import InterestPoints
from al_core.features.vocabulary import Vocabulary
from al_core.features.working_scale import working_size
from nextclip.model.timeline import Timeline
from nextclip.store.feature_files import FeatureFiles
from nextclip.store.videos import VideoRow

_TIMELINE = "timeline-1"
_POINTS = "points-1"
_VOCABULARY = "vocabulary"  # the file, among the words, that says what they mean


def _words(vocabulary: int) -> str:
    return f"words-{vocabulary}"


class Streams:
    def __init__(self, files: FeatureFiles) -> None:
        self._files = files

    def write_timeline(self, video_id: str, timeline: Timeline) -> None:
        self._files.write(_TIMELINE, video_id, {"seconds": timeline.seconds, "ticks": timeline.ticks})

    def timeline(self, video: VideoRow) -> Timeline:
        return Timeline(video.width, video.height, **self._files.read(_TIMELINE, video.id))

    @contextlib.contextmanager
    def writing_points(self, video_id: str) -> Iterator[Callable[[InterestPoints], None]]:
        with self._files.writing(_POINTS, video_id) as append:
            yield lambda found: append({"points": found.points, "hog": found.hog, "hof": found.hof})

    def points(self, video_id: str) -> Iterator[InterestPoints]:
        return (InterestPoints(**batch) for batch in self._files.batches(_POINTS, video_id))

    def start_vocabulary(self, version: int, vocabulary: Vocabulary) -> None:
        self.delete_vocabulary(version)  # what an interrupted attempt left
        self._files.write(_words(version), _VOCABULARY, {"hog": vocabulary.hog, "hof": vocabulary.hof})

    def vocabulary(self, version: int) -> Vocabulary:
        return Vocabulary(**self._files.read(_words(version), _VOCABULARY))

    def delete_vocabulary(self, version: int) -> None:
        self._files.delete(_words(version))

    def write_words(self, version: int, vocabulary: Vocabulary, video_id: str) -> None:
        with self._files.writing(_words(version), video_id) as append:
            append({"points": np.empty((0, 3), np.int32), "words": np.empty((0, 2), np.int16)})
            for found in self.points(video_id):
                append({"points": found.points, "words": vocabulary.words(found)})

    def features(self, vocabulary: int, video: VideoRow) -> Features:
        columns = self._files.read(_words(vocabulary), video.id)
        return Features(
            *working_size(video.width, video.height), video.ticks, columns["points"], columns["words"]
        )
