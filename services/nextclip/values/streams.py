"""The names of the streams. A number in one rises when its files would come out differently."""

from nextclip.values.errors import NotReady

TIMELINE = "timeline-1"
POINTS = "points-1"
MOTION_ONLY = "motion"
PCA_FOLDER = "features/pca"
SHARD_FOLDER = "shards"
"""In the project's cache."""


class DamagedFile(NotReady):
    """A feature file is missing or cannot be read. `indexing.repair` has it made again."""

    def __init__(self, stream: str, name: str) -> None:
        super().__init__(stream, name)
        self.stream, self.name = stream, name

    def __str__(self) -> str:
        return (
            f"The feature file {self.stream}/{self.name} is damaged or missing, and could not be made again."
        )


def steps_stream(model_fingerprint: str | None) -> str:
    """What a project or a saved detector records of its model. The first release's steps are kept here."""
    return f"steps-1-{model_fingerprint or MOTION_ONLY}"


def fingerprint_of(stream: str) -> str:
    return stream.rpartition("-")[2]


def rough_stream(steps: str) -> str:
    return f"rough-1-{fingerprint_of(steps)}"


def full_stream(steps: str) -> str:
    return f"full-1-{fingerprint_of(steps)}"


def words_stream(vocabulary: int) -> str:
    return f"words-{vocabulary}"


def own_stream(content_hash: str) -> str:
    return f"own-1/{content_hash}"
