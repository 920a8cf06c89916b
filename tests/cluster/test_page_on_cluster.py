"""The page's flows again, on the cluster's stores."""

import pytest

from tests.nextclip.web.conftest import browser, taught, visit  # noqa: F401
from tests.nextclip.web.test_finds import test_finds_become_labels_only_once_confirmed  # noqa: F401
from tests.nextclip.web.test_labelling import test_start_shows_indexing_and_moving_previews  # noqa: F401
from tests.nextclip.web.test_reviewing import (  # noqa: F401
    test_answers_are_filtered_corrected_withdrawn_and_restored,
)
from tests.support.page import http_server


@pytest.fixture
def store(reach, folder):
    with reach(folder) as project:
        yield project


@pytest.fixture
def server(store, cluster_settings):
    with http_server(None, **cluster_settings) as running:
        yield running
