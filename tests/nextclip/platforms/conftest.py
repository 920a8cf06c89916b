import contextlib

import pytest

import nextclip
from nextclip.client.local import LocalBackend
from nextclip.platforms.service import Platforms
from nextclip.platforms.sync import sync_all
from nextclip.runtime.projects import Projects
from nextclip.values.settings import load_settings
from nextclip.web.server import HttpServer


@pytest.fixture
def served():
    """Opens a project with its HTTP routes up. With `running`, its links sync on webhooks alone."""
    with contextlib.ExitStack() as stack:

        def start(folder, running=False, **settings):
            projects = stack.enter_context(
                contextlib.closing(
                    Projects(load_settings(project=folder, http_port=0, compute="threads", **settings))
                )
            )
            platforms = Platforms(projects, poll_seconds=3600)
            server = HttpServer(projects, [platforms.router])
            stack.callback(server.stop)
            stack.callback(platforms.stop)
            server.start()
            if running:
                platforms.start(server.url)
            project = nextclip.Project(LocalBackend(projects.open()))
            project.url, project.workspace = server.url, projects.open()
            project.sync = lambda: sync_all(projects.open())
            return project

        yield start
