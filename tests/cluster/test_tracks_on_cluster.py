"""The suite of tracks again, on the cluster's stores."""

from tests.nextclip.test_track_edits import *  # noqa: F403
from tests.nextclip.test_tracks import *  # noqa: F403
