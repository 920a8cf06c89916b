"""Keeps every video's motion and appearance streams in line with the project's model."""

import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING

from nextclip.indexing.host import Host
from nextclip.indexing.parallel import Share, in_parallel
from nextclip.media.appearance_model import DEFAULT_MODEL, AppearanceModel, full_name, load_model
from nextclip.store.files.streams import steps_stream
from nextclip.store.tables import rankings, stream_records, versions, videos
from nextclip.values.errors import NotReady, UnreadableVideo
from nextclip.values.progress import OnProgress

if TYPE_CHECKING:
    from al_core.features.steps import Embedder

_log = logging.getLogger("nextclip")


@dataclass(frozen=True)
class Recipe:
    name: str
    model: AppearanceModel | None
    stream: str

    def embedder(self, threads: int) -> "Embedder | None":
        return self.model.embedder(threads) if self.model else None


def load_recipe(name: str, on_progress: OnProgress) -> Recipe:
    model = load_model(name, on_progress)
    return Recipe(name, model, steps_stream(model.fingerprint if model else None))


def settle_model(host: Host, on_progress: OnProgress) -> Recipe:
    """The project keeps its model unless the settings name another. Nothing changes if that cannot be had."""
    with host.database.read() as db:
        before = stream_records.choice(db)
    name = full_name(host.settings.model or before.model or DEFAULT_MODEL)
    recipe = load_recipe(name, on_progress)
    if (name, recipe.stream) != (before.model, before.steps):
        with host.database.write() as db:
            stream_records.choose(db, model=name, steps=recipe.stream)
    return recipe


def recipe_in_force(host: Host) -> Recipe:
    """The model that the project's streams were made with. The settings may say where it is kept now."""
    with host.database.read() as db:
        choice = stream_records.choice(db)
    if choice.steps == steps_stream(None):
        return Recipe(choice.model, None, choice.steps)
    name = full_name(host.settings.model or choice.model)
    recipe = load_recipe(name, lambda _: None)
    if recipe.stream != choice.steps:
        raise NotReady(
            f"This project was indexed with {choice.model!r}, and {name!r} does not hold those weights. "
            "Run `nextclip add` to index its videos again with it."
        )
    return recipe


def catch_up(host: Host) -> None:
    """Finish what an older release, or an interrupted change of model, left without streams."""
    with host.database.read() as db:
        count = len(stream_records.behind(db))
    if count:
        _log.warning(
            "Indexing %d videos for the learned detector, once. `nextclip add` shows progress.", count
        )
        fill_in_streams(host, settle_model(host, lambda _: None), lambda _: None, lost_too=False)


def fill_in_streams(host: Host, recipe: Recipe, on_progress: OnProgress, lost_too: bool) -> None:
    """A video whose file is gone keeps its labels, but the learned detector cannot use it."""
    with host.database.holding("steps"):
        with host.database.read() as db:
            behind = set(stream_records.behind(db, lost_too))
            sizes = {video.id: video.frames for video in videos.every(db) if video.id in behind}
        if not sizes:
            return
        from nextclip.media.analysis import analyse_steps  # OpenCV and Numba are slow to import

        embedder = recipe.embedder(host.settings.workers)

        def extract(video_id: str, share: Share) -> None:
            try:
                path = host.folder.video_file(video_id)
            except NotReady as error:
                raise UnreadableVideo(str(error)) from error
            with host.folder.streams.writing_steps(recipe.stream, video_id) as append:
                analyse_steps(path, embedder, append, share)

        for video_id, failure in in_parallel(host, "Adding streams", sizes, extract, on_progress):
            if failure:
                _log.warning("The learned detector has to leave a video out. %s", failure)
            with host.database.write(durable=False) as db:
                stream_records.record(db, video_id, steps=recipe.stream, lost=bool(failure))
                versions.pool_changed(db)
        with host.database.write() as db:
            rankings.ask_for_stale(db)
    host.jobs_added()
