"""Turns one video into its stored streams, here or on a worker of the cluster."""

from dataclasses import dataclass
from typing import NamedTuple

from al_core.features.interest_points import InterestPoints
from nextclip.indexing.parallel import Share
from nextclip.indexing.step_streams import load_recipe
from nextclip.media.analysis import Analysis, analyse
from nextclip.media.files import VideoFile
from nextclip.media.step_sampling import StepSampler
from nextclip.store.files.feature_files import FeatureFiles
from nextclip.store.files.storage import Storage
from nextclip.store.files.streams import Streams
from nextclip.store.files.uploads import Uploads
from nextclip.values.errors import NotReady, UnreadableVideo


class Undecoded(NamedTuple):
    video_id: str
    file: VideoFile | None
    """None for an upload."""


@dataclass(frozen=True)
class Decoder:
    storage: Storage
    model: str
    stream: str
    """Of the steps; it stands for the model's weights."""
    decoding_threads: int
    model_threads: int

    def __call__(self, video: Undecoded, share: Share) -> Analysis:
        recipe = load_recipe(self.model, lambda _: None)
        if recipe.stream != self.stream:
            raise NotReady(
                f"A worker's copy of the model {self.model!r} holds other weights than the coordinator's."
            )
        path = video.file.path if video.file else Uploads(self.storage).find(video.video_id)
        if path is None:
            raise UnreadableVideo("it has not been uploaded")
        streams = Streams(FeatureFiles(self.storage))
        with (
            streams.writing_points(video.video_id) as append,
            streams.writing_steps(self.stream, video.video_id) as steps,
        ):

            def keep(found: InterestPoints, done: float) -> None:
                append(found)
                share(done)

            sampler = StepSampler(recipe.embedder(self.model_threads), steps)
            analysis = analyse(path, keep, self.decoding_threads, sampler)
            if video.file and VideoFile.at(path, video.file.name) != video.file:
                raise UnreadableVideo("it changed while it was read; add it again once it is complete")
        streams.write_timeline(video.video_id, analysis.timeline)
        return analysis
