"""Audits, held-out recordings, `find`, and the advice that rests on them."""

import numpy as np
import pytest

import nextclip
from nextclip.media import generated
from nextclip.values.status import Interval
from tests.support.annotator import answer, seen_in

FIRST = "day1/cam_20240501_130000.mp4"


def place(task):
    return task.video, task.start_frame


def estimate(project):
    return project.status(refresh=True).labels[0].estimate


def test_an_audit_hides_suggestions_stores_its_chances_and_ends_at_the_truth(study, days):
    before = study.report("bounce")
    assert (before.audited_clips, before.count.low) == (0, 3) and before.count.high >= 8
    tasks = answer(study, "bounce", days[1], 99, "audit")
    assert len(tasks) == 9 and {(task.suggestions, task.strategy) for task in tasks} == {((), "audit")}
    report = study.report("bounce")
    assert report.count == Interval(8, 8, 8) and report.recall == report.precision == Interval(1, 1, 1)
    assert (report.seconds.low, report.seconds.high) == pytest.approx((8 * 1.2, 8 * 1.2))
    assert len(report.draws) >= 8 and all(0 < draw.chance <= 1 for draw in report.draws)
    assert [(event.cut, event.end_frame - event.start_frame) for event in study.events("bounce")] == [
        (False, 36)
    ] * 8


def test_a_draw_that_is_given_back_comes_again_and_one_that_is_skipped_stays_in_doubt(
    reach, days_folder, days
):
    with reach(days_folder) as project:
        first, second = project.select("bounce", 2, "audit")
        project.release(first)
        again = project.select("bounce", 1, "audit", request_id="once")
        assert project.select("bounce", 1, "audit", request_id="once") == again
        assert place(again[0]) == place(first) != place(second)
        project.skip(first)
        project.release(second)
        project.release(again[0])
        assert len(answer(project, "bounce", days[1], 99, "audit")) == 11
        report = project.report("bounce")
    assert report.count.low <= 8 <= report.count.high > report.count.low
    assert "worst case for 1 clip" in report.method


def test_an_action_that_may_have_begun_earlier_has_the_clip_before_asked_for(study, days):
    name = "day1/cam_20240501_140000.mp4"
    tasks = {task.start_frame: task for task in study.select("bounce", 3, "audit", folder=name)}
    study.annotate(tasks[240], seen_in(tasks[240], days[1][name]))
    for start in (0, 480):
        study.release(tasks[start])
    assert study.report("bounce").count.low == 3
    assert place(study.select("bounce", 1, "audit")[0]) == (name, 0)


def test_new_footage_widens_the_interval_until_it_is_audited_too(study, days, tmp_path):
    answer(study, "bounce", days[1], 99, "audit")
    truth = {"new.mp4": generated.write_clip(tmp_path / "new.mp4", np.random.default_rng(2), [20, 70])}
    study.add(tmp_path / "new.mp4")
    count = study.report("bounce").count
    assert count.low == 8 and count.high >= 10
    answer(study, "bounce", truth, 1, "audit")
    assert study.report("bounce").count == Interval(10, 10, 10)


def test_held_out_recordings_do_not_train_and_are_what_the_quality_rests_on(study, days):
    held = [name for name in days[1] if "day2" in name]
    assert study.hold_out(["day2"]) == study.hold_out() == held
    before = study.detect(FIRST, "bounce")
    assert all("day1" in task.video for task in study.select("bounce", 3))
    assert "held-out" not in estimate(study).basis
    for name in held:
        study.annotate_video(name, "bounce", days[1][name], watched="all")
    assert study.detect(FIRST, "bounce") == before
    now = estimate(study)
    assert now.basis == "3 actions in 2 held-out recordings" and not now.enough
    assert now.quality.low < 0.5 < now.quality.value == now.average_precision
    assert study.hold_out("day2", release=True) == []
    assert study.detect(FIRST, "bounce") != before


def test_labels_alone_never_bring_the_advice_to_stop(study, days):
    for _ in range(8):
        answer(study, "bounce", days[1], 1)
        now = estimate(study)
        assert not now.enough and now.advice.startswith("Keep going")
    assert "not a random sample" in now.basis
    milestones = study.effort("bounce").milestones
    assert len(milestones) > 1 and milestones[-1].quality == now.quality


def test_find_hands_out_the_actions_first_and_bounds_the_rest(folder, clips):
    with nextclip.open(folder) as project:
        for name in ("clip-00.mp4", "clip-01.mp4", "clip-03.mp4"):
            project.annotate_video(name, "bounce", clips[1][name])
        assert {task.video for task in answer(project, "bounce", clips[1], 2, "find")} == {
            "clip-06.mp4",
            "clip-09.mp4",
        }
        unbounded = estimate(project).left
        answer(project, "bounce", clips[1], 6, "find")
        left = estimate(project).left
    assert left.value < 0.5 and left.high <= 1 < unbounded.high


def test_confirmed_finds_are_no_longer_left_nor_served(study, days):
    before = estimate(study).left.value
    confirmed = [(name, action) for name, actions in days[1].items() for action in actions if name != FIRST]
    for name, action in confirmed:
        study.annotate_video(name, "bounce", [action], watched=(action.start_frame, action.end_frame))
    assert before > 2 > 0.5 > estimate(study).left.value
    assert all(found.score < 0.5 for find in study.finds("bounce") for found in find.detections)
    for task in study.select("bounce", 3):
        assert not any(
            task.video == name and task.start_frame <= a.start_frame and a.end_frame <= task.end_frame
            for name, a in confirmed
        )


@pytest.mark.parametrize("strategy", ["auto", "find", "audit", "random"])
def test_a_folder_limits_any_strategy(study, strategy):
    assert [task.video[:4] for task in study.select("bounce", 20, strategy, folder="day2")] == ["day2"] * 6
    with pytest.raises(nextclip.PoolExhausted, match="day2"):
        study.select("bounce", 1, strategy, folder="day2")
    with pytest.raises(nextclip.NotFound):
        study.select("bounce", 1, strategy, folder="day3")
