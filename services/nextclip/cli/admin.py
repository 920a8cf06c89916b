"""The commands for tokens, projects and jobs."""

import math
from typing import Annotated, Literal

import typer

from nextclip.cli.options import JsonOption, ProjectOption, ServerOption, reach
from nextclip.cli.output import counted, note, print_json, print_table, say
from nextclip.values.indexing import IndexState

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
    note(f"Its id is {token.id}. Every call to a server of this project now needs a token.")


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
    if json:
        print_json(names)
    else:
        for name in names:
            say(name)


@jobs.command("list")
def list_jobs(project: ProjectOption = None, server: ServerOption = None, json: JsonOption = False) -> None:
    """List the indexing and the operations under way, and the dead jobs."""
    with reach(project, server) as opened:
        running = [
            operation for operation in opened.operations() if not operation.report and not operation.error
        ]
        dead, indexing = opened.dead_jobs(), opened.indexing()
    rows = [
        *([("index", "", _index_state(indexing))] if indexing.stage else []),
        *(("add", o.id, _share(o.progress.stage, o.progress.done, o.progress.total)) for o in running),
        *((job.kind, job.subject, f"Dead after {job.attempts} attempts. {job.error}") for job in dead),
    ]
    if json:
        print_json({"running": running, "dead": dead, "indexing": indexing})
    elif rows:
        print_table(["job", "id", "state"], rows)
    else:
        say("No operation is under way, and no job is dead.")


def _share(stage: str, done: float, total: float) -> str:
    return f"{stage}: {done / (total or 1):.0%}"


def _index_state(state: IndexState) -> str:
    left = "" if state.seconds_left is None else f", about {math.ceil(state.seconds_left / 60)} min left"
    return f"{_share(state.stage, state.done, state.total)}{left}. {state.problem}".strip()


@jobs.command("cancel")
def cancel_job(
    operation: Annotated[int, typer.Argument(metavar="ID", help="Of an add, from `nextclip jobs list`.")],
    project: ProjectOption = None,
    server: ServerOption = None,
) -> None:
    """Stop an operation. What it has indexed stays."""
    with reach(project, server) as opened:
        say(opened.cancel(operation).error or "It had already finished.")


@jobs.command("retry")
def retry_jobs(project: ProjectOption = None, server: ServerOption = None) -> None:
    """Queue the dead jobs again."""
    with reach(project, server) as opened:
        say(f"Queued {counted(len(opened.retry_dead_jobs()), 'job')} again.")


COMMANDS = {"Operate": {"tokens": tokens, "projects": projects, "jobs": jobs}}
