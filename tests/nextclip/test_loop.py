"""The labelling loop, through `open` and through `connect` alike."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import nextclip
from nextclip import Action
from nextclip.media import generated
from tests.support.serving import wait_until


def teach(project, truth, count=6):
    for name, actions in list(truth.items())[:count]:
        project.annotate_video(name, "bounce", actions)


def test_labelling_selected_clips_gives_a_detector_for_an_unseen_video(project, clips, tmp_path):
    _, truth = clips
    for _ in range(len(truth)):
        (task,) = project.select("bounce")
        project.annotate(task, truth[task.video])
    (action,) = generated.write_clip(tmp_path / "unseen.mp4", np.random.default_rng(7), [60])

    found = project.detect(tmp_path / "unseen.mp4", "bounce")

    shared = min(found[0].end_frame, action.end_frame) - max(found[0].start_frame, action.start_frame)
    whole = max(found[0].end_frame, action.end_frame) - min(found[0].start_frame, action.start_frame)
    assert shared / whole > 0.5
    x, y, w, h = found[0].box
    assert x < action.box.x + action.box.w / 2 < x + w and y < action.box.y + action.box.h / 2 < y + h
    assert [d.score for d in found] == sorted((d.score for d in found), reverse=True)
    assert project.detect(tmp_path / "unseen.mp4", "bounce", min_score=found[0].score) == found[:1]
    assert project.status().videos == len(truth)


@pytest.mark.parametrize("strategy", ["auto", "lookahead", "random"])
def test_a_label_without_examples_says_so(project, strategy):
    (task,) = project.select("new", strategy=strategy)
    assert "no examples yet" in task.reason
    assert task.suggestions == ()
    assert project.labels() == []


def test_a_selection_has_learned_from_the_callers_last_annotation(project, clips):
    teach(project, clips[1])
    (task,) = project.select("bounce")
    receipt = project.annotate(task, [])
    (following,) = project.select("bounce")
    assert following.version >= receipt.version
    assert following.lag == 0
    assert following.video != task.video


def test_a_ranking_is_computed_as_soon_as_an_annotation_lands(project, clips):
    (task,) = project.select("bounce")
    receipt = project.annotate(task, clips[1][task.video])
    wait_until(lambda: project.status().pending_rankings == 0)
    assert project.select("bounce", wait=False)[0].version == receipt.version


def test_a_suggestion_can_be_sent_back_to_confirm_it(project, clips):
    teach(project, clips[1])
    task = next(task for task in project.select("bounce", 6) if clips[1][task.video])
    best = task.suggestions[0]
    (stored,) = project.annotate(task, [best]).annotations
    assert stored.actions == (Action(best.start_frame, best.end_frame, best.box),)


def test_callers_at_the_same_moment_never_get_the_same_clip(project):
    together = threading.Barrier(6)

    def take(number):
        together.wait()
        return project.select("bounce" if number % 2 else "other", 2, annotator=f"annotator {number}")

    with ThreadPoolExecutor(6) as threads:
        videos = [task.video for tasks in threads.map(take, range(6)) for task in tasks]
    assert len(videos) == len(set(videos)) == 12


def test_an_exhausted_pool_says_whether_clips_are_leased_or_done(project):
    tasks = project.select("bounce", 50)
    assert len(tasks) == 12
    with pytest.raises(nextclip.PoolExhausted, match="leased"):
        project.select("bounce")
    project.release(tasks[3])
    tasks[3] = project.select("bounce")[0]
    for task in tasks:
        project.annotate(task, [])
    with pytest.raises(nextclip.PoolExhausted, match="labelled or skipped"):
        project.select("bounce")


def test_selecting_past_the_stored_head_of_a_ranking_computes_another(project, monkeypatch):
    monkeypatch.setattr("nextclip.coordinator.ranker.MOST_TASKS", 3)
    assert len({task.video for _ in range(6) for task in project.select("bounce", 2)}) == 12


def test_a_skipped_clip_is_not_a_negative_and_comes_back_only_for_other_labels(project):
    (task,) = project.select("bounce")
    project.skip(task)
    assert project.watched() == []
    rest = project.select("bounce", 50)
    assert len(rest) == 11
    assert [other.video for other in project.select("other", 50)] == [task.video]


def test_one_task_can_ask_about_several_labels(project):
    (task,) = project.select(["bounce", "shake"], annotator="first")
    with pytest.raises(nextclip.InvalidArgument, match="Say which"):
        project.annotate(task, [])
    project.annotate(task, {"bounce": [Action(1, 9)], "shake": []})
    assert [(a.label, a.actions, a.annotator) for a in project.annotations()] == [
        ("bounce", (Action(1, 9),), "first"),
        ("shake", (), "first"),
    ]


def test_a_late_answer_is_stored_and_flagged_only_if_it_conflicts(reach, folder):
    with reach(folder, lease_seconds=0.05) as project:
        late = {task.video: task for task in project.select("bounce", 12)}
        wait_until(lambda: project.status().leased_clips == 0)
        agreed, disputed = project.select("bounce", 2)
        project.annotate(agreed, [Action(5, 20)])
        project.annotate(disputed, [Action(5, 20)])
        project.annotate(late[agreed.video], [Action(5, 20)])
        project.annotate(late[disputed.video], [])
        assert [a.conflict for a in project.annotations()] == [False, False, False, True]


def test_a_repeated_request_id_writes_once(project):
    tasks = project.select("bounce", 2, request_id="pick")
    receipt = project.annotate(tasks[0], [Action(3, 30)], request_id="answer")
    before = project.status()

    assert project.select("bounce", 2, request_id="pick") == tasks
    assert project.annotate(tasks[0], [Action(3, 30)], request_id="answer") == receipt
    with pytest.raises(nextclip.RequestReused):
        project.annotate(tasks[0], [Action(3, 31)], request_id="answer")
    assert (project.status().version, project.status().leased_clips) == (before.version, 1)
    assert len(project.annotations()) == 1


def test_a_wrong_annotation_can_be_corrected_and_withdrawn(project):
    first = project.annotate_video("clip-00.mp4", "bounce", [Action(10, 20), Action(60, 70)]).annotations[0]
    second = project.annotate_video("clip-00.mp4", "bounce", [Action(12, 25)], watched=(0, 50)).annotations[0]
    assert project.watched()[0].actions == (Action(12, 25), Action(60, 70))

    project.withdraw(second)
    assert project.watched()[0].actions == first.actions
    project.withdraw(first.id)
    assert project.watched() == []
    assert [a.withdrawn for a in project.annotations()] == [True, True]
    assert project.status().labels[0].unlabelled_clips == 12


def test_only_watched_frames_count_and_only_for_the_label_asked_about(project):
    project.annotate_video("clip-01.mp4", "bounce", [], watched=(0, 40))
    project.annotate_video("clip-02.mp4", "shake", [])
    bounce, shake = project.status().labels
    assert (bounce.labelled_clips, bounce.unlabelled_clips, shake.labelled_clips) == (0, 12, 1)
    assert bounce.seconds_watched == pytest.approx(40 / 30)


def test_an_action_cut_by_a_clip_boundary_trains_exports_and_is_found_as_one(project, clips, tmp_path):
    (action,) = generated.write_clip(tmp_path / "long.mp4", np.random.default_rng(3), [185], frames=400)
    project.add(tmp_path / "long.mp4")
    halves = sorted(
        (t for t in project.select("bounce", 50) if t.video == "long.mp4"), key=lambda t: t.start_frame
    )
    assert [(task.start_frame, task.end_frame) for task in halves] == [(0, 200), (200, 400)]
    project.annotate(halves[1], [Action(200, action.end_frame)])
    project.annotate(halves[0], [Action(185, 200)])

    assert [stretch.actions for stretch in project.watched()] == [(Action(185, 221),)]
    teach(project, clips[1])
    best = project.detect("long.mp4", "bounce")[0]
    assert best.start_frame < 195 and best.end_frame > 210


BAD_CALLS = {
    "span": (lambda p, t: p.annotate(t, [Action(100, 121)]), nextclip.OutsideVideo, "span 100:121.*0:120"),
    "negative frame": (lambda p, t: p.annotate(t, [Action(-1, 5)]), nextclip.OutsideVideo, "span -1:5"),
    "box": (lambda p, t: p.annotate(t, [Action(0, 9, (300, 10, 90, 90))]), nextclip.OutsideVideo, "320x240"),
    "unwatched": (
        lambda p, t: p.annotate(t, [Action(0, 9)], watched=(50, 90)),
        nextclip.OutsideVideo,
        "watched",
    ),
    "task": (lambda p, t: p.annotate("task-0", []), nextclip.NotFound, "no task 'task-0'"),
    "other label": (lambda p, t: p.annotate(t, {"bounse": []}), nextclip.InvalidArgument, "not 'bounse'"),
    "not actions": (lambda p, t: p.annotate(t, [(1, 5)]), nextclip.InvalidArgument, "nextclip.Action"),
    "video": (lambda p, t: p.annotate_video("clip-1.mp4", "x", []), nextclip.NotFound, "Did you mean"),
    "empty label": (lambda p, t: p.annotate_video(t.video, " ", []), nextclip.InvalidArgument, "empty"),
    "strategy": (
        lambda p, t: p.select("x", strategy="lookahed"),
        nextclip.InvalidArgument,
        "mean 'lookahead'",
    ),
    "count": (lambda p, t: p.select("x", 0), nextclip.InvalidArgument, "at least 1"),
    "huge count": (lambda p, t: p.select("x", 10**6), nextclip.LimitExceeded, "limit of 200"),
    "annotation": (lambda p, t: p.withdraw(99), nextclip.NotFound, "no annotation 99"),
    "no example": (lambda p, t: p.detect(t.video, "bounce"), nextclip.NotReady, "no example"),
    "label": (lambda p, t: p.detect(t.video, "bounse"), nextclip.NotFound, "mean 'bounce'"),
}


def test_each_bad_call_names_its_cause_and_changes_nothing(project):
    project.create_label("bounce")
    (task,) = project.select("bounce")
    before = project.status()
    for name, (call, error, message) in BAD_CALLS.items():
        with pytest.raises(error, match=message):
            call(project, task)
        assert project.status() == before, name
    assert project.annotations() == []


def test_a_ranking_that_fails_is_reported_and_tried_again_on_the_next_call(project, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("nextclip.coordinator.ranker.load_strategy", lambda name: 1 / 0)
        with pytest.raises(nextclip.NextclipError, match="ZeroDivisionError"):
            project.select("bounce")
    assert len(project.select("bounce")) == 1


def test_lists_come_whole_across_pages(project, monkeypatch):
    monkeypatch.setattr("nextclip.client.calls.LARGEST_PAGE", 2)
    for number in range(5):
        project.annotate_video(f"clip-0{number}.mp4", "bounce", [])
    assert [a.id for a in project.annotations()] == [1, 2, 3, 4, 5]
    assert [stretch.video for stretch in project.watched()] == [f"clip-0{number}.mp4" for number in range(5)]
    assert len(project.videos()) == 12
