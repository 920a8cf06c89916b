"""The streams that are kept for each video, as the values that the methods use."""

import contextlib
import functools
from collections.abc import Callable, Iterator, Mapping

import numpy as np

from al_core.arrays import Floats
from al_core.examples import Features
from al_core.features.interest_points import InterestPoints
from al_core.features.step_values import OWN, Steps
from al_core.features.vocabulary import Vocabulary
from al_core.features.working_scale import working_size
from nextclip.store.files.feature_files import Columns, FeatureFiles
from nextclip.store.tables.stream_records import Held
from nextclip.store.tables.videos import VideoRow
from nextclip.values.timeline import Timeline

_TIMELINE = "timeline-1"
_POINTS = "points-1"
_VOCABULARY = "vocabulary"  # the file, among the words, that says what they mean


def _words(vocabulary: int) -> str:
    return f"words-{vocabulary}"


def steps_stream(model_fingerprint: str | None) -> str:
    return f"steps-1-{model_fingerprint or 'motion'}"


def own_stream(content_hash: str) -> str:
    return f"own-1/{content_hash}"


class _StoredStreams(Mapping[str, Floats]):
    """A video's step vectors, read when they are needed: a large pool's would not fit in memory."""

    def __init__(self, read: Callable[[str, str], Columns], video_id: str, places: dict[str, str]) -> None:
        self._read, self._video_id, self._places = read, video_id, places

    def __getitem__(self, name: str) -> Floats:
        return self._read(self._places[name], self._video_id)[name]

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


class Streams:
    def __init__(self, files: FeatureFiles) -> None:
        self._files = files
        self._recent = functools.lru_cache(maxsize=4)(
            files.read
        )  # a video's clips are read one after another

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

    @contextlib.contextmanager
    def writing_steps(self, stream: str, video_id: str) -> Iterator[Callable[[Steps], None]]:
        with self._files.writing(stream, video_id) as append:
            yield lambda steps: append({"extents": steps.extents, **steps.streams})

    def write_own(self, stream: str, video_id: str, vectors: Floats) -> None:
        self._files.write(stream, video_id, {OWN: vectors})

    def features(self, vocabulary: int, video: VideoRow, held: Held) -> Features:
        columns = self._files.read(_words(vocabulary), video.id)
        size = working_size(video.width, video.height)
        return Features(*size, video.ticks, columns["points"], columns["words"], self._steps(video.id, held))

    def _steps(self, video_id: str, held: Held) -> Steps:
        if not held.steps:
            return Steps.none()
        columns = self._recent(held.steps, video_id)
        places = {name: held.steps for name in columns if name != "extents"}
        if held.own:
            places[OWN] = held.own
        return Steps(columns["extents"].copy(), _StoredStreams(self._recent, video_id, places))
