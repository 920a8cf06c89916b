"""Which appearance model a project's steps are made with."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from nextclip.indexing.host import Host
from nextclip.media.appearance_model import DEFAULT_MODEL, full_name, load_model
from nextclip.media.models.base import AppearanceModel
from nextclip.store.tables import stream_records, versions
from nextclip.store.tables.stream_records import Choice
from nextclip.values.errors import NotReady
from nextclip.values.progress import OnProgress, report
from nextclip.values.streams import steps_stream

if TYPE_CHECKING:
    from al_core.features.embedder import Embedder


@dataclass(frozen=True)
class Recipe:
    name: str
    model: AppearanceModel | None
    device: str

    def makes(self, steps: str) -> bool:
        return self.model.holds(steps) if self.model else steps == steps_stream(None)

    def embedder(self, threads: int) -> "Embedder | None":
        return self.model.embedder(threads, self.device) if self.model else None


def settle_model(host: Host, on_progress: OnProgress) -> None:
    """A project keeps its model unless this caller has named another. One that fails changes nothing."""
    with host.database.read() as db:
        before = stream_records.choice(db)
    if before.model and not host.wanted_model:
        return
    name = full_name(host.wanted_model or host.settings.model or DEFAULT_MODEL)
    recipe = Recipe(name, load_model(name, on_progress), _device_here(host))
    changes = not recipe.makes(before.steps)
    if changes and recipe.model:
        recipe.model.try_out(host.settings.workers, recipe.device)
    with host.database.write() as db:
        if host.wanted_model or not stream_records.choice(db).model:
            steps = steps_stream(recipe.model.fingerprint if recipe.model else None)
            stream_records.choose(db, model=name, steps=steps if changes else before.steps)
            if changes:
                stream_records.forget_what_was_fitted(db)
                versions.pool_changed(db)
    host.wanted_model = None


def settle_first_model(host: Host) -> None:
    """A project from before there were models has videos, but has chosen none."""
    with host.database.read() as db:
        if stream_records.choice(db).model:
            return
    settle_model(host, report)


def _device_here(host: Host) -> str:
    """On a cluster the setting speaks of Ray's workers."""
    return "auto" if host.settings.ray_address else host.settings.device


def recipe_in_force(host: Host) -> Recipe:
    with host.database.read() as db:
        choice = stream_records.choice(db)
    return load_recipe(choice, host.settings.model, _device_here(host))


def load_recipe(choice: Choice, setting: str | None, device: str) -> Recipe:
    """The model that the project's steps are made with. The `setting` may say where it is kept now."""
    if choice.steps == steps_stream(None):
        return Recipe(choice.model, None, device)
    problem = NotReady(
        f"This project was indexed with {choice.model!r}, whose weights have changed since. Run "
        f"`nextclip add --model {choice.model}` to index its videos again."
    )
    for name in dict.fromkeys(map(full_name, filter(None, [setting, choice.model]))):
        try:
            if (recipe := Recipe(name, load_model(name, report), device)).makes(choice.steps):
                return recipe
        except NotReady as error:
            problem = error
    raise problem
