import shutil

import pytest

import nextclip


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
