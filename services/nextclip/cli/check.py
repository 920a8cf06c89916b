"""The command that proves a deployment works from end to end."""

import tempfile
from pathlib import Path

from nextclip.cli.options import ServerOption, local_settings, reach
from nextclip.cli.output import say
from nextclip.values.errors import InvalidArgument, NextclipError

_PROJECT = "check"
_CLIPS = 4


def check(server: ServerOption = None) -> None:
    """Add, select, annotate and detect on generated clips, in a server's project `check`."""
    import numpy as np

    from nextclip.media import generated

    address = server or local_settings(None).server
    if not address:
        raise InvalidArgument("Name the server to check with --server.")
    with reach(None, address) as default:
        default.create_project(_PROJECT)
    with reach(None, f"{address.rstrip('/')}/{_PROJECT}") as project, tempfile.TemporaryDirectory() as folder:
        truth = dict(generated.write_demo(Path(folder), _CLIPS, np.random.default_rng(0)))
        if project.add(folder).skipped:
            raise NextclipError("The server could not index a generated clip.")
        for earlier in project.annotations():
            if not earlier.withdrawn:
                project.withdraw(earlier)
        first = next(iter(truth))
        project.annotate_video(Path(folder, first), generated.LABEL, truth[first], annotator="generator")
        (task,) = project.select(generated.LABEL, annotator="generator")
        project.annotate(task, truth.get(task.video, []))
        if not project.detect(Path(folder, first), generated.LABEL):
            raise NextclipError("The server found nothing in a clip that it was taught.")
    say(f"The server at {address} indexed, ranked, stored and detected.")


COMMANDS = {"Operate": {"check": check}}
