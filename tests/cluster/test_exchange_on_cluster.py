"""Import and export again, on the cluster's stores."""

from tests.nextclip.formats.conftest import other, save  # noqa: F401
from tests.nextclip.formats.test_round_trips import (  # noqa: F401
    test_a_file_too_large_for_a_message_travels_in_parts,
    test_a_repeat_changes_nothing_and_never_undoes_a_correction,
    test_actions_and_negatives_round_trip,
    test_one_bad_row_stores_nothing,
)
