"""Fixtures that many suites use. Generated clips need no outside data; real ones skip without it."""

import os
import shutil
from pathlib import Path

os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")  # as `main` does, before gRPC is imported

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import nextclip
from nextclip.media import generated
from tests.support import label_studio
from tests.support.serving import serving

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# Only the tests of the appearance stream name a model, so that the others need no download.
os.environ["NEXTCLIP_MODEL"] = "none"
os.environ["NEXTCLIP_WARM_UP"] = "false"  # or each server would start a process that compiles

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With `--dist loadgroup`, the tests that share a slow server, or a file, go to one process."""
    for item in items:
        group = "cluster" if item.path.parent.name == "cluster" else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group("studio" if "studio" in item.fixturenames else group))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("REQUIRE_ALL_TESTS"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped here: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the real videos in ../shared/data")
    return SHARED


@pytest.fixture(scope="session")
def clips(tmp_path_factory):
    """A folder of 12 generated clips, and each one's bounces. Every third has one."""
    folder = tmp_path_factory.mktemp("generated") / "clips"
    return folder, dict(generated.write_demo(folder, 12, np.random.default_rng(0)))


@pytest.fixture(scope="session")
def indexed(clips, tmp_path_factory):
    """A closed project that holds those clips, to be copied."""
    folder = tmp_path_factory.mktemp("indexed")
    with nextclip.open(folder) as project:
        project.add(clips[0])
    return folder


@pytest.fixture
def folder(indexed, tmp_path):
    """This test's own copy of that project."""
    return Path(shutil.copytree(indexed, tmp_path / "project"))


@pytest.fixture(params=["open", "connect"])
def reach(request):
    """Opens a project's folder: once in process, and once through a gRPC server."""
    return nextclip.open if request.param == "open" else serving


@pytest.fixture
def project(reach, folder):
    with reach(folder) as opened:
        yield opened


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    with label_studio.label_studio(tmp_path_factory.mktemp("label-studio")) as api:
        yield api
