"""Large pools, made from the videos of a real set. They measure speed, never accuracy."""

import contextlib
import hashlib
import pickle
from collections import defaultdict
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

import nextclip
from al_core.examples import Example, Features
from al_core.features.point_finder import PointFinder
from al_core.features.step_values import APPEARANCE, MOTION, Steps
from al_core.features.working_scale import WorkingClock
from nextclip.formats.labelled_sets import read_truth
from nextclip.indexing.additions import add_paths
from nextclip.indexing.waiting import await_words
from nextclip.media.decoding import frames
from nextclip.media.scaling import Scaler
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import parts, sources, stream_records, versions, videos
from nextclip.values.indexing import AddOptions
from nextclip.values.parts import cut_into_parts
from nextclip.values.settings import load_settings
from nextclip.values.streams import full_stream
from nextclip.values.timeline import Timeline

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT.parent / "shared" / "data"
UCF = DATA / "actions" / "ucf24"
CACHE = ROOT / ".cache" / "benchmarks"
LABEL = "BasketballDunk"


@dataclass(frozen=True)
class Real:
    name: str
    features: Features
    timeline: Timeline
    actions: list[nextclip.Action]

    def example(self) -> Example:
        return Example(
            self.features, ((0, self.features.length),), tuple(map(self.timeline.to_volume, self.actions))
        )


def true_actions(folder: Path, label: str) -> dict[str, list[nextclip.Action]]:
    truth = defaultdict(list)
    for true in read_truth(folder):
        if true.label == label:
            truth[true.video].append(true.action)
    return truth


class Source:
    """The real videos, indexed once with the default model. Those of more than one clip are left out."""

    def __init__(self, folder: Path = UCF, label: str = LABEL) -> None:
        self.folder, self._label = folder, label
        truth = true_actions(folder, label)
        workspace = Workspace(load_settings(project=CACHE / folder.name))
        add_paths(workspace, [folder / "videos"], lambda _: None, AddOptions(refine=True))
        await_words(workspace)
        with contextlib.closing(workspace), workspace.database.read() as db:
            catalogue = workspace.catalogues.current(db)
            self.choice = catalogue.choice
            self.vocabulary = workspace.folder.streams.vocabulary(catalogue.state.vocabulary)
            self.videos = []
            for video in (video for video in videos.every(db) if video.frames <= 300):
                name, features = sources.name_of(db, video.id), catalogue.features(video.id)
                steps = Steps(features.steps.extents, dict(features.steps.streams))
                self.videos.append(
                    Real(name, replace(features, steps=steps), catalogue.timeline(video.id), truth[name])
                )

    def labelled(self, each: int = 8, seed: int = 0) -> list[Real]:
        """So many positives, and as many negatives."""
        order = [self.videos[index] for index in np.random.default_rng(seed).permutation(len(self.videos))]
        return [v for v in order if v.actions][:each] + [v for v in order if not v.actions][:each]

    def refilmed(self) -> list[Features]:
        """The videos, then flipped, cropped and re-timed copies, with words found from their pictures."""
        stored = CACHE / "refilmed.pickle"
        if not stored.exists():
            with ThreadPoolExecutor(2) as threads:
                stored.write_bytes(pickle.dumps(list(threads.map(self._copies, self.videos))))
        by_video = pickle.loads(stored.read_bytes())
        return [video.features for video in self.videos] + [
            c for kind in zip(*by_video, strict=True) for c in kind
        ]

    def _copies(self, video: Real) -> list[Features]:
        size = (video.features.width, video.features.height)
        changes = [
            (lambda picture: picture[:, ::-1], 1.0),
            (lambda picture: picture[24:-8, 10:-32], 1.0),
            (lambda picture: picture[:-24, :31:-1], 0.8),
        ]
        finders = [(PointFinder(*size), WorkingClock()) for _ in changes]
        for frame in frames(self.folder / "videos" / video.name):
            if frame.index == 0:
                scale = Scaler(frame.shown, (320, 240), "gray")
            picture = scale(frame.stored)
            for (change, pace), (finder, clock) in zip(changes, finders, strict=True):
                if (gap := clock.advance(frame.seconds * pace)) is not None:
                    finder.push(
                        cv2.resize(change(picture), size, interpolation=cv2.INTER_AREA), clock.tick, gap
                    )
        copies = []
        for finder, clock in finders:
            finder.finish()
            found = finder.take()
            copies.append(Features(*size, clock.tick + 1, found.points, self.vocabulary.words(found)))
        return copies

    def perturbed(self, number: int) -> Features:
        """A real video with a fifth of its words swapped, its points moved, and noise on its step vectors."""
        real, rng = self.videos[number % len(self.videos)].features, np.random.default_rng(number)
        points, words = real.points.copy(), real.words.copy()
        swapped = rng.random(len(words)) < 0.2
        words[swapped] = rng.integers(0, len(self.vocabulary.hog), (swapped.sum(), 2))
        points[:, :2] = (points[:, :2] + rng.integers(-20, 21, 2)) % (real.width, real.height)
        return replace(
            real,
            points=points,
            words=words,
            steps=Steps(real.steps.extents, _Noisy(real.steps.streams, number)),
        )

    def project(self, clips: int) -> Path:
        """A closed project of perturbed videos, named by their number, with no files behind them."""
        folder = CACHE / f"{self.folder.name}-perturbed-{clips}"
        with (
            contextlib.closing(Workspace(load_settings(project=folder))) as workspace,
            workspace.database.write() as db,
        ):
            if videos.ids(db):
                return folder
            streams = workspace.folder.streams
            streams.write_vocabulary(1, self.vocabulary)
            numbers = {hashlib.sha256(b"%d" % number).hexdigest(): number for number in range(clips)}
            timelines = {
                id_: self.videos[number % len(self.videos)].timeline for id_, number in numbers.items()
            }
            for video_id, timeline in timelines.items():
                streams.write_timeline(video_id, timeline)
                videos.add(db, video_id, timeline)
                sources.link(db, video_id, sources.NewSource(f"/{numbers[video_id]}", str(numbers[video_id])))
            parts.plan(db, ((id_, cut_into_parts(timeline)) for id_, timeline in timelines.items()))
            for part in parts.every(db):
                features, steps = self.perturbed(numbers[part.video_id]), full_stream(self.choice.steps)
                streams.files.write(
                    "words-1", part.file, {"points": features.points, "words": features.words}
                )
                streams.write_steps(steps, part, features.steps)
                parts.change(db, part, steps=steps, points="points-1", words="words-1")
                parts.add_clips(db, part, [(0, part.span.end_frame, 0, features.length)])
            stream_records.choose(db, model=self.choice.model, steps=self.choice.steps)
            versions.set_vocabulary(db, 1, 2**40)
            versions.pool_changed(db)
        return folder

    def truth(self, video: str) -> list[nextclip.Action]:
        return self.videos[int(video) % len(self.videos)].actions

    def teach(self, project: nextclip.Project) -> None:
        for video in self.labelled():
            project.annotate_video(str(self.videos.index(video)), self._label, video.actions)


_NOISE = np.random.default_rng(0).normal(0, 0.3, 2**20).astype(np.float32)


@dataclass(frozen=True)
class _Noisy(Mapping[str, np.ndarray]):
    """Made when asked for, as a project's are read when asked for."""

    real: Mapping[str, np.ndarray]
    seed: int

    def __getitem__(self, name: str) -> np.ndarray:
        values, start = self.real[name], self.seed * 7919 % (len(_NOISE) // 2)
        if name not in (APPEARANCE, MOTION):
            return values
        noise = _NOISE[start : start + values.shape[1]]  # the same on each step, like another scene
        return (values * (1 + noise)).astype(values.dtype)

    def __contains__(self, name: object) -> bool:
        return name in self.real

    def __iter__(self) -> Iterator[str]:
        return iter(self.real)

    def __len__(self) -> int:
        return len(self.real)
