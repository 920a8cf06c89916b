"""An answer replaces only what its author saw or named."""

import pytest

import nextclip
from nextclip import Action
from nextclip.values.requests.answers import AnnotateRequest, Answer
from tests.support.answers import acts, spans, standing, task_for

LEFT, RIGHT = (0, 0, 50, 50), (200, 0, 50, 50)


@pytest.fixture
def reach():
    return nextclip.open


def test_actions_given_for_a_long_video_are_added_and_say_nothing_of_other_frames(project):
    project.annotate_video("long.mp4", "fall", acts((10, 40), (300, 330)), annotator="ann")
    receipt = project.annotate_video("long.mp4", "fall", acts((100, 130)), annotator="bob")
    project.annotate_video("long.mp4", "fall", acts((130, 150)), annotator="bob")

    assert standing(project) == [(10, 40), (100, 130), (130, 150), (300, 330)]
    assert [(w.watched_start, w.watched_end) for w in project.watched()] == [(10, 40), (100, 150), (300, 330)]
    assert receipt.annotations[0].added and (receipt.replaced, receipt.summary) == ((), "")
    assert project.status().labels[0].labelled_clips == 0


def test_an_added_action_leaves_another_actors_and_restates_the_same_ones(project):
    project.annotate_video("long.mp4", "fall", acts((10, 40)))
    project.annotate_video("long.mp4", "fall", acts((10, 40, LEFT)))
    project.annotate_video("long.mp4", "fall", acts((10, 40, RIGHT)))
    assert [action.box for action in project.watched()[0].actions] == [LEFT, RIGHT]


def test_an_added_action_that_overlaps_one_in_the_same_place_joins_it_and_says_so(project):
    project.annotate_video("long.mp4", "fall", acts((10, 40)), annotator="ann")
    receipt = project.annotate_video("long.mp4", "fall", acts((30, 50)), annotator="bob")
    assert standing(project) == [(10, 50)] and receipt.summary.endswith("they count as one: 10:50.")


def test_an_added_action_fills_a_negative_but_never_changes_someone_elses_action(project):
    project.annotate_video("long.mp4", "fall", acts((10, 20), (30, 40)), watched="all", annotator="ann")
    missed = project.annotate_video("long.mp4", "fall", acts((100, 130)), annotator="bob")
    assert missed.summary == "It replaced answer 1 by ann (no fall in 100:130)." and not missed.conflicts

    bridging = project.annotate_video("long.mp4", "fall", acts((15, 35)), annotator="bob")
    assert len(bridging.conflicts) == 1
    assert standing(project) == [(10, 20), (15, 35), (30, 40), (100, 130)]


def test_naming_the_frames_replaces_what_is_there_and_the_receipt_says_so(project):
    project.annotate_video("long.mp4", "fall", acts((10, 40), (300, 330)), annotator="ann")
    receipt = project.annotate_video("long.mp4", "fall", acts((50, 60)), watched=(0, 200), annotator="bob")
    assert [(lost.annotator, spans(lost)) for lost in receipt.replaced] == [("ann", [(10, 40)])]
    assert receipt.summary == "It replaced answer 1 by ann (fall at 10:40)."
    assert standing(project) == [(50, 60), (300, 330)]

    project.annotate_video("long.mp4", "fall", [], watched="all")
    assert [(w.whole_video, w.actions) for w in project.watched()] == [(True, ())]
    assert [answer.replaced for answer in project.annotations()] == [True, True, False]


@pytest.mark.parametrize("video", ["long.mp4", "clip-00.mp4"])
def test_an_empty_answer_without_frames_is_refused_if_it_would_remove_an_action(project, video):
    project.annotate_video(video, "fall", [])
    assert project.watched()[0].whole_video
    project.annotate_video(video, "fall", acts((10, 40)))
    with pytest.raises(nextclip.InvalidArgument, match=r'remove 1 action of fall.*watched="all"'):
        project.annotate_video(video, "fall", [])
    assert standing(project) == [(10, 40)]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [("ann", "ann", [(50, 60)]), ("", "", [(50, 60)]), ("ann", "bob", [(10, 40), (50, 60)])],
)
def test_in_a_short_video_only_ones_own_answer_is_corrected(project, first, second, expected):
    project.annotate_video("clip-00.mp4", "fall", acts((10, 40)), annotator=first)
    project.annotate_video("clip-00.mp4", "fall", acts((50, 60)), annotator=second)
    assert standing(project) == expected
    assert bool(project.conflicts()) == (first != second)


@pytest.mark.parametrize("names", [("ann", "bob"), ("ann", "ann"), ("", "")])
def test_an_answer_from_a_stale_view_is_a_conflict_whoever_gives_it(project, names):
    seen = project.status().version
    project.annotate_video("clip-00.mp4", "hug", acts((10, 50)), annotator=names[0])
    receipt = project.annotate_video(
        "clip-00.mp4", "hug", [], watched=(20, 30), annotator=names[1], based_on=seen
    )

    assert [(action, action.conflict) for action in project.watched()[0].actions] == [(Action(10, 50), True)]
    assert [(c.start_frame, c.end_frame) for c in receipt.conflicts] == [(20, 30)]
    assert "in conflict with answer 1" in receipt.summary


def test_what_came_back_after_a_view_is_unseen_and_what_was_in_it_is_seen(project):
    def say_none(version):
        return project.annotate_video("clip-00.mp4", "hug", [], watched="all", based_on=version)

    with_hug = project.annotate_video("clip-00.mp4", "hug", acts((10, 50))).version
    without_hug = say_none(with_hug)
    project.withdraw(without_hug.annotations)

    stale = say_none(without_hug.version)
    assert stale.conflicts and standing(project) == [(10, 50)]
    project.withdraw(stale.annotations)
    assert not say_none(with_hug).conflicts and standing(project) == []


def test_one_window_has_seen_its_own_answers_and_another_has_not(project):
    def answer(session, *actions):
        answers = (Answer("hug", tuple(acts(*actions))),)
        request = AnnotateRequest(
            answers, video="clip-00.mp4", watched_all=True, based_on=seen, session=session
        )
        return project._backend.call(request)

    seen = project.status().version
    answer("first", (10, 50))
    assert not answer("first", (12, 50)).conflicts
    assert answer("second").conflicts and standing(project) == [(12, 50)]


def test_a_version_that_the_project_never_had_has_seen_nothing(project):
    project.annotate_video("clip-00.mp4", "hug", acts((10, 50)))
    assert project.annotate_video("clip-00.mp4", "hug", [], watched="all", based_on=10**6).conflicts


def test_a_tasks_holder_has_seen_no_answer_but_their_own(project):
    project.annotate_video("long.mp4", "fall", acts((10, 40)), annotator="ann")
    task = task_for(project, "long.mp4", "fall")
    assert not project.annotate(task, acts((10, 40), (90, 99))).conflicts
    assert not project.annotate(task, acts((10, 40))).conflicts
    assert standing(project) == [(10, 40)]
    assert project.annotate(task, []).conflicts and standing(project) == [(10, 40)]


def test_a_repeated_write_gives_the_same_receipt(project):
    project.annotate_video("clip-00.mp4", "fall", acts((10, 40, LEFT)))
    first, again = (
        project.annotate_video("clip-00.mp4", "fall", [], watched="all", request_id="r") for _ in "12"
    )
    assert first == again and first.replaced


def test_restore_is_the_inverse_of_withdraw(project):
    project.annotate_video("clip-00.mp4", "fall", acts((10, 40)), annotator="ann")
    (correction,) = project.annotate_video("clip-00.mp4", "fall", acts((15, 40)), annotator="ann").annotations
    before = project.watched()

    withdrawn = project.withdraw(correction)
    assert withdrawn.summary == "It brought back answer 1 by ann (fall at 10:40)."
    assert [project.restore(correction).count for _ in range(3)] == [1, 0, 0]
    assert project.watched() == before
    assert [answer.withdrawn for answer in project.annotations()] == [False, False]


def test_a_restored_answer_is_in_conflict_with_one_given_meanwhile(project):
    withdrawn = project.withdraw(project.annotate_video("clip-00.mp4", "fall", []).annotations)
    project.annotate_video("clip-00.mp4", "fall", acts((10, 40)))
    assert len(project.restore(withdrawn).conflicts) == 1
    assert standing(project) == [(10, 40)]


def test_a_restored_answer_leaves_an_action_that_came_back_while_it_was_away(project):
    for actions in (acts((10, 40)), [], []):
        project.annotate_video("clip-00.mp4", "fall", actions, watched="all")
    project.withdraw(3)
    project.withdraw(2)
    assert project.restore(3).conflicts and standing(project) == [(10, 40)]


def test_a_restored_answer_that_had_been_replaced_says_that_it_still_is(project):
    for start in (10, 15):
        project.annotate_video("clip-00.mp4", "fall", acts((start, 40)))
    assert project.restore(project.withdraw(1)).summary == "Later answers still replace it."


def write_table(path, *rows):
    path.write_text("\n".join(["video,label,start_frame,end_frame", *rows]))
    return path


def test_an_import_replaces_only_its_own_files_answers_unless_it_is_told_to(project, tmp_path):
    project.annotate_video("long.mp4", "fall", acts((10, 40)), annotator="ann")
    report = project.import_labels(write_table(tmp_path / "a.csv", "long.mp4,fall,100,130"))
    assert (report.conflicts, report.replaced, standing(project)) == (1, 0, [(10, 40), (100, 130)])

    table = write_table(tmp_path / "a.csv", "long.mp4,Fall,105,130")
    assert project.import_labels(table).replaced == 1
    assert standing(project) == [(10, 40), (105, 130)]

    project.import_labels(table, replace=True)
    assert (standing(project), project.conflicts()) == ([(105, 130)], [])


def test_the_answers_of_a_person_a_video_or_an_import_are_withdrawn_and_restored_together(project, tmp_path):
    project.import_labels(write_table(tmp_path / "a.csv", "clip-01.mp4,fall,1,9", "clip-02.mp4,fall,2,9"))
    for number in (3, 4):
        project.annotate_video(f"clip-0{number}.mp4", "fall", acts((number, 9)), annotator="ann")
    project.withdraw(4)

    for which, left in [
        ({"source": "a.csv"}, [3]),
        ({"annotator": "ann"}, [1, 2]),
        ({"video": "clip-01.mp4"}, [2, 3]),
    ]:
        assert project.withdraw_many(**which, dry_run=True).count == 3 - len(left)
        receipt = project.withdraw_many(**which)
        assert [start for start, _ in standing(project)] == left
        project.restore(receipt)
        assert [start for start, _ in standing(project)] == [1, 2, 3]
    with pytest.raises(nextclip.InvalidArgument, match="Say whose"):
        project.withdraw_many(label="fall")
    with pytest.raises(nextclip.NotFound, match="Did you mean 'ann'"):
        project.withdraw_many(annotator="anne")
