"""The rules for answers and labels again, on PostgreSQL."""

from nextclip.values.settings import load_settings
from tests.nextclip.labels.test_conflicts import (  # noqa: F401
    test_a_share_of_the_clips_goes_blind_to_a_second_person,
    test_settling_keeps_the_chosen_side_and_can_be_taken_back,
)
from tests.nextclip.labels.test_label_admin import (  # noqa: F401
    test_a_deleted_label_is_gone_but_can_be_restored,
    test_an_admin_lists_and_releases_leases,
    test_merging_keeps_the_actions_of_both_and_makes_no_conflict,
)
from tests.nextclip.labels.test_team import run_team
from tests.support.answers import folder, indexed_with_long_video  # noqa: F401
from tests.support.projects import copy_between


def test_no_action_leaves_the_export_unseen(folder, cluster_settings, tmp_path):  # noqa: F811
    copy_between(load_settings(project=folder), load_settings(**cluster_settings))
    run_team(load_settings(**cluster_settings), tmp_path, examples=8)
