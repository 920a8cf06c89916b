import contextlib

import pytest

from nextclip.values.settings import load_settings
from tests.support.cluster import Cluster
from tests.support.projects import copy_between
from tests.support.serving import serving


@pytest.fixture(scope="package")
def servers():
    """PostgreSQL, NATS and SeaweedFS, for tests that do them no harm."""
    with Cluster() as cluster, pytest.MonkeyPatch.context() as patch:
        cluster.start_postgres()
        cluster.start_nats()
        cluster.start_s3()
        for name, value in cluster.s3_env.items():
            patch.setenv(name, value)
        yield cluster


@pytest.fixture
def cluster_settings(servers):
    """Of a deployment with nothing in it yet."""
    return {
        "database_url": servers.new_database(),
        "storage_url": servers.new_bucket(),
        "queue_url": servers.queue_url,
    }


@pytest.fixture(params=["laptop", "cluster"])
def column(request, tmp_path):
    """The same, once for each kind of deployment."""
    given = (
        request.getfixturevalue("cluster_settings")
        if request.param == "cluster"
        else {"project": tmp_path / "laptop"}
    )
    return load_settings(**given)


@pytest.fixture
def reach(cluster_settings):
    """Makes the suites that are imported here run on PostgreSQL, S3 and NATS."""
    moved = set()

    @contextlib.contextmanager
    def moved_to_the_cluster(folder, **settings):
        if folder.exists() and folder not in moved:
            moved.add(folder)
            copy_between(load_settings(project=folder), load_settings(**cluster_settings))
        with serving(None, **cluster_settings, **settings) as client:
            yield client

    return moved_to_the_cluster
