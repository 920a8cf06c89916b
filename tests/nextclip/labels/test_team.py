import contextlib

from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from nextclip.runtime.workspace import Workspace
from nextclip.values.settings import load_settings
from tests.support.team import Team


def run_team(project_settings, scratch, examples):
    with contextlib.closing(Workspace(project_settings)) as workspace:
        size = settings(max_examples=examples, stateful_step_count=40)
        run_state_machine_as_test(lambda: Team(workspace, scratch), settings=size)


def test_no_action_leaves_the_export_unless_someone_who_saw_or_named_it_removed_it(folder, tmp_path):
    run_team(load_settings(project=folder), tmp_path, examples=25)
