"""Conflicts, and second opinions, through `open` and through `connect` alike."""

import pytest

import nextclip
from tests.support.answers import acts, spans, standing, task_for


def disagree(project, video, ann, bob):
    seen = project.status().version
    for name, actions in (("ann", ann), ("bob", bob)):
        project.annotate_video(video, "bounce", actions, watched="all", annotator=name, based_on=seen)


def test_settling_keeps_the_chosen_side_and_can_be_taken_back(project):
    disagree(project, "long.mp4", acts((10, 30), (100, 120), (300, 320)), acts((12, 35), (100, 120)))
    first, second = project.conflicts()
    assert (first.video, first.label, first.start_frame, first.end_frame) == ("long.mp4", "bounce", 10, 35)
    assert [(side.annotator, spans(side)) for side in first.sides] == [
        ("ann", [(10, 30)]),
        ("bob", [(12, 35)]),
    ]
    assert [action.conflict for action in project.watched()[0].actions] == [True, True, False, True]

    receipt = project.settle(first, first.sides[1], annotator="cy")
    assert receipt.summary == "It replaced answer 1 by ann (bounce at 10:30)."
    assert standing(project) == [(12, 35), (100, 120), (300, 320)]
    assert project.conflicts() == [second]
    with pytest.raises(nextclip.NotFound, match="has been settled"):
        project.settle(first, first.sides[0])
    with pytest.raises(nextclip.InvalidArgument, match="answers 1, 2"):
        project.settle(second, 3)

    (again,) = project.withdraw(receipt.annotations).conflicts
    project.settle(again, again.sides)
    project.settle(second, second.sides[1])
    assert standing(project) == [(10, 30), (12, 35), (100, 120)]
    assert project.conflicts() == [] and not any(answer.conflict for answer in project.annotations())


def test_a_conflict_that_has_gained_a_side_cannot_be_settled_from_the_old_list(project):
    disagree(project, "clip-00.mp4", acts((10, 30)), [])
    (listed,) = project.conflicts()
    project.annotate_video("clip-00.mp4", "bounce", acts((10, 25)), annotator="cy")
    with pytest.raises(nextclip.NotFound, match="sides have changed"):
        project.settle(listed, listed.sides[1])


def test_neighbours_who_disagree_about_an_action_across_their_boundary(project):
    first, second = (task_for(project, "long.mp4", "bounce", *which) for which in [(0, "ann"), (200, "bob")])
    project.annotate(first, acts((185, 221)))
    (conflict,) = project.annotate(second, []).conflicts
    assert (conflict.start_frame, conflict.end_frame) == (200, 221)
    for side, expected in zip(conflict.sides, [(185, 221), (185, 200)], strict=True):
        receipt = project.settle(project.conflicts()[0], side)
        assert (standing(project), project.conflicts()) == ([expected], [])
        project.withdraw(receipt.annotations)


def test_an_action_in_conflict_does_not_train(project, clips):
    disagree(project, "clip-00.mp4", clips[1]["clip-00.mp4"], [])
    with pytest.raises(nextclip.NotReady, match="no example"):
        project.detect("clip-03.mp4", "bounce")
    project.settle(project.conflicts()[0], 1)
    assert project.detect("clip-03.mp4", "bounce")


def test_a_share_of_the_clips_goes_blind_to_a_second_person(project):
    project.set_blind_share(0.5)
    for task in project.select("bounce", 50, "random", annotator="ann"):
        project.annotate(task, acts((task.start_frame + 10, task.start_frame + 30)))
    for same_person in ("ann", ""):
        with pytest.raises(nextclip.PoolExhausted):
            project.select("bounce", strategy="random", annotator=same_person)

    blind = project.select("bounce", 50, "random", annotator="bob")
    assert len(blind) == 7 and all(task.blind and not task.suggestions for task in blind)
    project.renew(blind[0])
    agreed, disputed, *others = (task for task in blind if task.video != "long.mp4")
    project.annotate(agreed, acts((10, 30)), based_on=project.status().version)
    project.annotate(disputed, acts((14, 34), (80, 90)), based_on=project.status().version)

    assert {conflict.video for conflict in project.conflicts()} == {disputed.video}
    # Of 240 frames, ann marked 40 and bob 50; they agree on 222.
    chance = (40 * 50 + 200 * 190) / 240**2
    kappa = pytest.approx((222 / 240 - chance) / (1 - chance))
    assert project.labels()[0].agreement == nextclip.Agreement(2, kappa, 2, 3)
    project.release(others[0])
    assert [task.video for task in project.select("bounce", 50, "random", annotator="cy")] == [
        others[0].video
    ]
