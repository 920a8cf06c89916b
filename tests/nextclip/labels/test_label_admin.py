"""Looking after labels and leases, through `open` and through `connect` alike."""

import contextlib

import pytest

import nextclip
from nextclip import Action
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import label_names
from nextclip.values.settings import load_settings
from tests.support.answers import acts, standing, task_for


def names(project):
    return [label.name for label in project.labels()]


def test_asking_creates_no_label_and_the_first_answer_spells_it(project):
    skipped, answered = project.select("FALL", 2, "random")
    project.skip(skipped)
    assert names(project) == [] and project.status().labels == ()

    project.annotate_video("long.mp4", "fall", acts((1, 9)))
    project.annotate(answered, {"Fall": []})
    assert project.create_label("Fall ") == "fall" and names(project) == ["fall"]
    assert {stretch.label for stretch in project.watched("FALL")} == {"fall"}
    assert len(project.select(["Fall", "fall"], 50, "random")) == 12


def test_a_rename_takes_answers_tracks_and_open_tasks_with_it(project):
    project.annotate_video("clip-00.mp4", "fal", acts((1, 9)))
    project.track("clip-00.mp4", {5: (10, 10, 40, 40)}, label="fal")
    task, seen = task_for(project, "clip-01.mp4", "fal"), project.status().version

    assert not project.rename_label("fal", "fall").merged
    project.annotate(task, {"fal": acts((2, 9))})
    project.annotate_video("clip-02.mp4", "fal", acts((3, 9)), based_on=seen)

    assert project.labels() == [nextclip.Label("fall", 3, 3, 1, 0, None)]
    for call in (project.watched, project.select):
        with pytest.raises(nextclip.NotFound, match="now called 'fall'"):
            call("fal")
    project.rename_label("fall", "Fall")
    project.create_label("fal")
    assert names(project) == ["Fall", "fal"] and len(standing(project, "fall")) == 3


def test_merging_keeps_the_actions_of_both_and_makes_no_conflict(project):
    project.annotate_video("clip-00.mp4", "kick", acts((5, 9)))
    project.annotate_video("clip-00.mp4", "kick", acts((10, 30), (60, 70)))
    project.annotate_video("clip-00.mp4", "punch", acts((20, 40), (60, 70)))
    project.annotate_video("clip-01.mp4", "punch", acts((1, 9)))
    seen = project.annotate_video("clip-01.mp4", "kick", []).version
    project.skip(project.select(["kick", "punch"], strategy="random")[0])

    with pytest.raises(nextclip.InvalidArgument, match="label 'kick' already"):
        project.rename_label("punch", "Kick", merge=False)
    assert project.rename_label("punch", "Kick").name == "kick"
    assert standing(project) == [(10, 30), (20, 40), (60, 70), (1, 9)]
    assert names(project) == ["kick"] and project.conflicts() == []
    assert project.annotate_video("clip-01.mp4", "kick", [], watched="all", based_on=seen).conflicts


def test_a_deleted_label_is_gone_but_can_be_restored(project):
    project.annotate_video("clip-00.mp4", "typo", acts((1, 9)))
    project.track("clip-00.mp4", {5: (10, 10, 40, 40)}, label="Typo")
    receipt = project.delete_label("typo")
    assert (names(project), project.watched(), project.tracks()) == ([], [], [])
    assert receipt.summary == "It withdrew track-1."
    with pytest.raises(nextclip.NotFound):
        project.delete_label("typo")

    project.restore(receipt)
    assert (names(project), standing(project)) == (["typo"], [(1, 9)])


def test_one_action_moves_to_another_label_and_the_rest_stay(project):
    left, right = Action(10, 40, (0, 0, 50, 50)), Action(5, 60, (200, 0, 50, 50))
    project.annotate_video("clip-00.mp4", "hug", [left, right])
    project.annotate_video("clip-00.mp4", "kick", acts((80, 90)))
    before = project.watched()
    with pytest.raises(nextclip.NotFound, match="it has 5:60, 10:40"):
        project.move_action("clip-00.mp4", "hug", Action(10, 41), "kick")

    receipt = project.move_action("clip-00.mp4", "hug", Action(10, 40), "Kick")
    assert [stretch.actions for stretch in project.watched()] == [(right,), (left, Action(80, 90))]
    project.withdraw(receipt.annotations)
    assert project.watched() == before


def test_an_admin_lists_and_releases_leases(project):
    ann = project.select("fall", 2, "random", annotator="ann")
    project.export(format="cvat", label="fall", next=3)
    project.select("fall", 1, "random")
    assert [lease.annotator for lease in project.leases()] == [*["ann"] * 2, *["exported batch"] * 3, ""]

    assert len(project.release_leases(annotator="exported batch")) == 3
    assert [lease.video for lease in project.release_leases([ann[0].id])] == [ann[0].video]
    with pytest.raises(nextclip.InvalidArgument):
        project.release_leases()
    assert len(project.release_leases(everyone=True)) == 2 and project.leases() == []
    assert project.annotate(ann[0], []).count == 1


def test_a_project_that_holds_two_spellings_keeps_them_apart_until_they_are_merged(folder):
    workspace = Workspace(load_settings(project=folder))
    with contextlib.closing(workspace), workspace.database.write() as db:
        for name in ("Fall", "fall"):
            label_names.make_listed(db, name)
    with nextclip.open(folder) as project:
        project.annotate_video("clip-00.mp4", "Fall", acts((1, 9)))
        project.annotate_video("clip-00.mp4", "fall", acts((20, 29)))
        assert [standing(project, name) for name in names(project)] == [[(1, 9)], [(20, 29)]]
        assert project.rename_label("Fall", "fall").merged
        assert (names(project), standing(project, "Fall")) == (["fall"], [(1, 9), (20, 29)])
