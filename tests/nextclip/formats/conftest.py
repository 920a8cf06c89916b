import shutil

import pytest

import nextclip
from tests.support.exchange import add_imaginary


@pytest.fixture
def local(folder):
    with nextclip.open(folder) as project:
        yield project


@pytest.fixture
def other(indexed, tmp_path):
    """A second project with the same videos and no labels."""
    with nextclip.open(shutil.copytree(indexed, tmp_path / "other")) as project:
        yield project


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def _unfilmed_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unfilmed")
    add_imaginary(folder, ["a.mp4", "b.mp4"], 120)
    add_imaginary(folder, ["long.mp4"], 108_000)
    return folder


@pytest.fixture
def unfilmed(_unfilmed_folder, tmp_path):
    """A project whose videos have no files: a.mp4 and b.mp4 of 4 seconds, and long.mp4 of an hour."""
    with nextclip.open(shutil.copytree(_unfilmed_folder, tmp_path / "unfilmed")) as project:
        yield project


@pytest.fixture
def unfilmed_too(_unfilmed_folder, tmp_path):
    with nextclip.open(shutil.copytree(_unfilmed_folder, tmp_path / "unfilmed too")) as project:
        yield project


@pytest.fixture
def load(unfilmed, save):
    return lambda name, *lines, **options: unfilmed.import_labels(
        save(name, "\n".join(lines) + "\n"), **options
    )
