"""One browser for each file of tests, and a fresh profile for each visit."""

import pytest

import nextclip
from tests.support.page import CHROMIUM, Visit, chromium, http_server


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("needs chromium on PATH")
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens an address as a new visitor. A script error, or a request to another host, fails the test."""
    visits = []

    def opened(url):
        visits.append(Visit(browser, url))
        return visits[-1]

    yield opened
    for each in visits:
        each.page.context.close()
    assert [fault for each in visits for fault in each.faults] == []


@pytest.fixture
def store(folder):
    """The test's own view of the project that the page works on."""
    with nextclip.open(folder) as project:
        yield project


@pytest.fixture
def taught(store, clips):
    """That project with its first five clips labelled, two of them with a bounce."""
    for name, actions in list(clips[1].items())[:5]:
        store.annotate_video(name, "bounce", actions, annotator="generator")
    return store


@pytest.fixture
def server(folder):
    with http_server(folder) as running:
        yield running
