import contextlib

from nextclip.store.backups import copy_project
from nextclip.store.deployment import Deployment


def copy_between(source_settings, target_settings):
    with (
        contextlib.closing(Deployment(source_settings)) as source,
        contextlib.closing(Deployment(target_settings)) as target,
    ):
        copy_project(
            source.open("default", create=False), target.open("default", create=True), lambda _: None
        )
