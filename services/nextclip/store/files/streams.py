"""The streams that are kept for each part, as the values that the methods use."""

import functools
from collections.abc import Callable, Iterator, Mapping

import numpy as np

from al_core.arrays import Floats
from al_core.examples import Features
from al_core.features.interest_points import InterestPoints
from al_core.features.step_values import APPEARANCE, MOTION, OWN, PLACES, STEP_TICKS, Steps
from al_core.features.vocabulary import Vocabulary
from al_core.features.working_scale import working_size
from nextclip.store.files.feature_files import FeatureFiles
from nextclip.store.tables.videos import VideoRow
from nextclip.values.parts import Part
from nextclip.values.streams import POINTS, TIMELINE, fingerprint_of, words_stream
from nextclip.values.timeline import Timeline

VOCABULARY = "vocabulary"  # the file, among the words, that says what they mean
_NO_POINTS = {"points": np.empty((0, 3), np.int32), "words": np.empty((0, 2), np.int16)}
_SMALL_STEPS = 160  # about a megabyte

Run = tuple[Part, ...]
"""Parts of one video that follow each other."""


class _StoredStreams(Mapping[str, Floats]):
    """Step vectors that are read when they are needed: a large pool's would not fit in memory."""

    def __init__(self, read: Callable[[], Steps]) -> None:
        self._read, self._names = read, tuple(read().streams)

    def __getitem__(self, name: str) -> Floats:
        return self._read().streams[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


class Streams:
    def __init__(self, files: FeatureFiles) -> None:
        self.files = files
        self._recent_small = functools.lru_cache(maxsize=128)(self._steps)
        self._recent_large = functools.lru_cache(maxsize=4)(self._steps)
        self._recent_own = functools.lru_cache(maxsize=2)(files.read)

    def write_timeline(self, video_id: str, timeline: Timeline) -> None:
        self.files.write(TIMELINE, video_id, timeline.columns())

    def timeline(self, video: VideoRow) -> Timeline:
        return Timeline.from_columns(video.width, video.height, self.files.read(TIMELINE, video.id))

    def write_points(self, part: Part, found: InterestPoints) -> None:
        self.files.write(POINTS, part.file, {"points": found.points, "hog": found.hog, "hof": found.hof})

    def points(self, part: Part) -> InterestPoints:
        return InterestPoints(**self.files.read(part.points, part.file))

    def write_vocabulary(self, version: int, vocabulary: Vocabulary) -> None:
        self.files.write(words_stream(version), VOCABULARY, {"hog": vocabulary.hog, "hof": vocabulary.hof})

    def vocabulary(self, version: int) -> Vocabulary:
        return Vocabulary(**self.files.read(words_stream(version), VOCABULARY))

    def write_words(self, version: int, vocabulary: Vocabulary, part: Part) -> None:
        found = self.points(part)
        columns = {"points": found.points, "words": vocabulary.words(found)}
        self.files.write(words_stream(version), part.file, columns)

    def write_steps(self, stream: str, part: Part, steps: Steps) -> None:
        self.files.write(stream, part.file, {"extents": steps.extents, **steps.streams})

    def write_own(self, stream: str, video_id: str, vectors: Floats) -> None:
        self.files.write(stream, video_id, {OWN: vectors})

    def features(self, video: VideoRow, run: Run, model: str) -> Features:
        """Ticks count from the run's first step. `model` is the project's stream of steps."""
        origin = run[0].origin
        words = [_NO_POINTS, *(self.files.read(part.words, part.file) for part in run if part.words)]
        points = np.concatenate([columns["points"] for columns in words])
        points[:, 2] -= origin
        steps = Steps.none()
        if any(part.steps for part in run):
            small = sum(part.span.steps for part in run) <= _SMALL_STEPS
            read = functools.partial(self._recent_small if small else self._recent_large, run, model)
            steps = Steps(read().extents.copy(), _StoredStreams(read))
        return Features(
            *working_size(video.width, video.height),
            min(run[-1].span.end_step * STEP_TICKS, video.ticks) - origin,
            points,
            np.concatenate([columns["words"] for columns in words]),
            steps,
        )

    def _steps(self, run: Run, model: str) -> Steps:
        parts = [self._steps_of(part, model) for part in run]
        steps = parts[0] if len(parts) == 1 else _with_gaps_filled(parts)
        if not run[0].own:
            return steps
        own = self._recent_own(run[0].own, run[0].video_id)[OWN]
        rows = slice(run[0].span.first_step, run[-1].span.end_step)
        return Steps(steps.extents, {**steps.streams, OWN: own[rows]})

    def _steps_of(self, part: Part, model: str) -> Steps:
        if not part.steps:
            return Steps(np.tile(np.array([0, 0, 1, 1], np.float32), (part.span.steps, 1)), {})
        columns = dict(self.files.read(part.steps, part.file))
        extents = columns.pop("extents")
        if fingerprint_of(part.steps) != fingerprint_of(model):  # motion serves until the new model's come
            columns = {name: columns[name] for name in (MOTION, PLACES)}
        return Steps(extents, columns)


def _with_gaps_filled(parts: list[Steps]) -> Steps:
    """A part that is not indexed yet looks like the average of the others, so that it attracts no find."""
    joined = Steps.joined(parts)
    for name in joined.streams.keys() & {MOTION, APPEARANCE}:
        known = np.repeat([name in part.streams for part in parts], [len(part) for part in parts])
        if not known.all():
            joined.streams[name][~known] = joined.streams[name][known].mean(axis=0, dtype=np.float32)
    return joined
