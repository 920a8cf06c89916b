"""The commands for tokens, projects, jobs and back-ups."""

import contextlib
from pathlib import Path
from typing import Annotated, Literal

import typer

from nextclip.cli.options import JsonOption, ProjectOption, ServerOption, local_settings, reach
from nextclip.cli.output import counted, note, print_json, print_table, say, working

tokens = typer.Typer(no_args_is_help=True, help="Make, list and revoke a project's tokens.")
projects = typer.Typer(no_args_is_help=True, help="Make and list the projects that share a deployment.")
jobs = typer.Typer(no_args_is_help=True, help="See long operations, and jobs that have failed.")


@tokens.command("create")
def create_token(
    role: Annotated[
        Literal["annotator", "admin"], typer.Argument(help="An admin also adds videos and makes tokens.")
    ],
    name: Annotated[str, typer.Option(help="Who or what it is for.", show_default=False)] = "",
    project: ProjectOption = None,
    server: ServerOption = None,
    json: JsonOption = False,
) -> None:
    """Print a new token. It is stored only as a hash, so keep it."""
    with reach(project, server, create=True) as opened:
        token = opened.create_token(role, name)
    print_json(token) if json else say(token.secret)
    note(f"Its id is {token.id}.")


@tokens.command("list")
def list_tokens(project: ProjectOption = None, server: ServerOption = None, json: JsonOption = False) -> None:
    """List the tokens, without their secrets."""
    with reach(project, server) as opened:
        found = opened.tokens()
    rows = ((token.id, token.role, token.name, f"{token.create_time:%Y-%m-%d}") for token in found)
    print_json(found) if json else print_table(["id", "role", "name", "made"], rows)


@tokens.command("revoke")
def revoke_token(token_id: str, project: ProjectOption = None, server: ServerOption = None) -> None:
    """End the token with this id."""
    with reach(project, server) as opened:
        opened.revoke_token(token_id)
    say(f"Revoked {token_id}.")


@projects.command("create")
def create_project(name: str, project: ProjectOption = None, server: ServerOption = None) -> None:
    """Make an empty project."""
    with reach(project, server, create=True) as opened:
        opened.create_project(name)
    say(f"Reach it with --server {server or 'HOST:PORT'}/{name}, or set NEXTCLIP_PROJECT_NAME={name}.")


@projects.command("list")
def list_projects(
    project: ProjectOption = None, server: ServerOption = None, json: JsonOption = False
) -> None:
    """List the projects."""
    with reach(project, server) as opened:
        names = opened.projects()
    print_json(names) if json else say("\n".join(names))


@jobs.command("list")
def list_jobs(project: ProjectOption = None, server: ServerOption = None, json: JsonOption = False) -> None:
    """List the operations under way and the dead jobs."""
    with reach(project, server) as opened:
        running = [
            operation for operation in opened.operations() if not operation.report and not operation.error
        ]
        dead = opened.dead_jobs()
    rows = [
        *(
            ("add", o.id, f"{o.progress.stage}: {o.progress.done / (o.progress.total or 1):.0%}")
            for o in running
        ),
        *((job.kind, job.subject, f"Dead after {job.attempts} attempts. {job.error}") for job in dead),
    ]
    if json:
        print_json({"running": running, "dead": dead})
    elif rows:
        print_table(["job", "id", "state"], rows)
    else:
        say("No operation is under way, and no job is dead.")


@jobs.command("retry")
def retry_jobs(project: ProjectOption = None, server: ServerOption = None) -> None:
    """Queue the dead jobs again."""
    with reach(project, server) as opened:
        say(f"Queued {counted(len(opened.retry_dead_jobs()), 'job')} again.")


def backup(
    folder: Annotated[Path, typer.Argument(help="A new folder. It opens as a project of its own.")],
    project: ProjectOption = None,
) -> None:
    """Copy a project, videos and all, as it stands at one moment. It may be in use meanwhile."""
    _copy(folder, project, restoring=False)


def restore(
    folder: Annotated[Path, typer.Argument(help="A back-up, or any project's folder.")],
    project: ProjectOption = None,
) -> None:
    """Copy a project's folder into an empty project: to restore it, or to move it to a cluster."""
    _copy(folder, project, restoring=True)


def _copy(folder: Path, project: Path | None, restoring: bool) -> None:
    from nextclip.store.backups import copy_project
    from nextclip.store.deployment import Deployment
    from nextclip.values.settings import DEFAULT_PROJECT

    live = local_settings(project)
    ends = [(live, live.project_name), (local_settings(folder), DEFAULT_PROJECT)][:: -1 if restoring else 1]
    with contextlib.ExitStack() as opened, working("Copying") as show:
        source, target = (
            opened.enter_context(
                contextlib.closing(
                    opened.enter_context(contextlib.closing(Deployment(settings))).open(name, create)
                )
            )
            for (settings, name), create in zip(ends, (False, True), strict=True)
        )
        missing = copy_project(source, target, show)
    for name in missing:
        note(
            f"The file of {name} was not found. Its labels were copied; add it again to watch it.",
            "yellow",
        )
    say(f"Copied the project {'from' if restoring else 'to'} {folder}.")


COMMANDS = {
    "Operate": {"tokens": tokens, "projects": projects, "jobs": jobs, "backup": backup, "restore": restore}
}
