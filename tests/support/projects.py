import tempfile
from pathlib import Path

from nextclip.operations.admin import backups


def copy_between(source_settings, target_settings):
    with tempfile.TemporaryDirectory() as scratch:
        backups.back_up(source_settings, Path(scratch), lambda _: None)
        backups.restore(target_settings, Path(scratch), lambda _: None)
