"""Gathers the commands, and decides how errors leave the process."""

import importlib
import logging
import os
import pkgutil
import signal
import sys
from typing import Annotated

import typer

from nextclip import cli
from nextclip.cli.interrupts import stop_on
from nextclip.cli.output import note, say
from nextclip.values.errors import NextclipError
from nextclip.values.text import PrintableFormatter

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

_PANELS = ["Start", "Label", "Results", "Exchange", "Measure", "Operate"]


def _register() -> None:
    """A module in this package offers commands as `COMMANDS = {panel: {name: function or group}}`."""
    modules = [
        module.name
        for module in pkgutil.iter_modules(cli.__path__, "nextclip.cli.")
        if module.name != __name__
    ]
    tables = [getattr(importlib.import_module(module), "COMMANDS", {}) for module in modules]
    for panel in _PANELS:
        for name, command in (entry for table in tables for entry in table.get(panel, {}).items()):
            if isinstance(command, typer.Typer):
                app.add_typer(command, name=name, rich_help_panel=panel)
            else:
                app.command(name, rich_help_panel=panel)(command)


_register()


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"nextclip {version('nextclip')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Get a good action detector from few labels: nextclip says which clip to label next."""


def main() -> None:
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # its failures reach us as errors, and are reported once
    # Once a gRPC server exists, its fork handlers abort about one in ten of the processes that Ray starts.
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    to_terminal = logging.StreamHandler()
    to_terminal.setFormatter(PrintableFormatter("%(message)s"))
    logging.basicConfig(handlers=[to_terminal], level=logging.WARNING)
    stop_on(signal.SIGINT)
    try:
        app()
    except NextclipError as error:
        note(f"Error: {error}", "red")
        sys.exit(error.exit_code)
