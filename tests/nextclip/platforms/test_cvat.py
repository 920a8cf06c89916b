"""The loop against a stand-in for CVAT that is held to its schema, and the sync on a platform that fails."""

import itertools
import logging
import threading

import pytest

import nextclip
from tests.support.cvat_stand_in import TOKEN, cvat_stand_in
from tests.support.exchange import labels_of

CORNERS = [[10, 20, 40, 60], [30, 20, 60, 60], [0, 0, 1, 1]]
SHAPES = [
    {"type": "rectangle", "frame": frame, "points": points, "outside": frame == 50, "rotation": 0.0}
    for frame, points in zip([30, 40, 50], CORNERS, strict=True)
]
TRACK = {"label_id": 3, "frame": 30, "shapes": SHAPES}


@pytest.fixture
def cvat():
    with cvat_stand_in() as server:
        yield server


def video_of(cvat, task_id):
    return cvat.tasks[task_id]["name"].split()[2]


def test_a_task_carries_the_likely_suggestions_which_are_no_answer(cvat, served, folder, clips):
    project = served(folder)
    for name in ("clip-00.mp4", "clip-01.mp4", "clip-02.mp4", "clip-06.mp4"):
        project.annotate_video(name, "bounce", clips[1][name])
    project.link("cvat", cvat.url, TOKEN, ahead=8)
    assert project.sync() == project.sync() == [""]
    assert len(project.annotations()) == 4
    drawn = {video_of(cvat, number): task["annotations"]["tracks"] for number, task in cvat.tasks.items()}
    for name in ("clip-03.mp4", "clip-09.mp4"):
        best, shapes = project.detect(name, "bounce")[0], drawn[name][0]["shapes"]
        assert (shapes[0]["frame"], shapes[0]["outside"]) == (best.start_frame, False)
        assert (shapes[-1]["frame"], shapes[-1]["outside"]) == (best.end_frame, True)
    cvat.check()


def test_the_loop_keeps_to_cvats_schema(cvat, served, folder, clips):
    project = served(folder)
    project.annotate_video("clip-00.mp4", "bounce", clips[1]["clip-00.mp4"])
    project.link("cvat", cvat.url, TOKEN)
    assert project.sync() == [""]

    cvat.complete(1, tracks=[TRACK])
    cvat.complete(2, tracks=[])
    cvat.complete(3, tracks=[], tags=[{"label_id": 3, "frame": 5}])
    project.sync()
    answers = [
        (video_of(cvat, 1), "bounce", 0, 120, [(30, 50, (10, 20, 50, 40))]),
        (video_of(cvat, 2), "bounce", 0, 120, []),
    ]
    assert labels_of(project)[1:] == sorted(answers)
    assert "Task 3 was not read: it has a tag" in project.links()[0].problem

    cvat.complete(1, "in progress", tracks=[])
    del cvat.tasks[2]
    project.sync()
    assert labels_of(project)[1:] == sorted(answers)
    assert len(cvat.check()) == 11


@pytest.mark.parametrize(
    ("about", "named", "shares"),
    [
        ({}, ["bob", "ann"], [2, 2]),
        ({"assignee": {"id": 22, "username": "bob"}}, [], [0, 4]),
        ({"organization_id": 5}, [], [2, 2]),
    ],
)
def test_tasks_are_shared_among_the_annotators(cvat, served, folder, about, named, shares):
    project, cvat.project = served(folder), about
    project.link("cvat", cvat.url, TOKEN, "bounce", ahead=4, assignees=named)
    assert project.sync() == [""]
    assert [len(cvat.seen_by(name)) for name in ("ann", "bob")] == shares
    assert "PATCH /api/jobs/{id}" in cvat.check()
    with pytest.raises(nextclip.InvalidArgument, match="no user 'eve'"):
        project.link("cvat", cvat.url, TOKEN, "bounce", assignees="eve")


def test_a_job_in_validation_is_an_answer_until_it_is_rejected(cvat, served, folder):
    project = served(folder)
    project.link("cvat", cvat.url, TOKEN, "bounce", ahead=1)
    project.sync()
    cvat.complete(1, "in progress", tracks=[TRACK])
    cvat.move(1, "validation")
    project.sync()
    assert labels_of(project) == [(video_of(cvat, 1), "bounce", 0, 120, [(30, 50, (10, 20, 50, 40))])]
    assert list(cvat.tasks) == [1, 2]
    cvat.complete(1, "rejected")
    project.sync()
    assert labels_of(project) == []


def test_an_answer_that_differs_from_one_given_meanwhile_is_a_conflict(cvat, served, folder):
    project = served(folder)
    project.link("cvat", cvat.url, TOKEN, "bounce", ahead=1)
    project.sync()
    project.annotate_video(video_of(cvat, 1), "bounce", [nextclip.Action(70, 90)], annotator="ann")
    cvat.complete(1, tracks=[])
    project.sync()
    (conflict,) = project.conflicts()
    assert [(side.annotator, len(side.actions)) for side in conflict.sides] == [("ann", 1), ("cvat", 0)]


def test_a_link_goes_on_under_a_labels_new_name(cvat, served, folder):
    project = served(folder)
    project.link("cvat", cvat.url, TOKEN, "bounce", ahead=1)
    project.annotate_video("clip-00.mp4", "bounce", [nextclip.Action(70, 90)])
    project.sync()
    project.rename_label("bounce", "hop")
    cvat.complete(1, tracks=[TRACK])
    assert project.sync() == [""]
    assert [annotation.label for annotation in project.annotations()] == ["hop", "hop"]
    assert list(cvat.tasks) == [1, 2]


def test_erasing_a_video_deletes_its_task_even_after_an_outage(cvat, served, folder):
    project = served(folder)
    project.link("cvat", cvat.url, TOKEN, "bounce", ahead=2)
    project.sync()
    first, second = video_of(cvat, 1), video_of(cvat, 2)
    cvat.complete(1, tracks=[TRACK])
    project.sync()
    project.remove_videos([first], erase=True)
    assert list(cvat.tasks) == [2, 3]
    cvat.fault = lambda *_: True
    assert "still holds tasks" in str(project.remove_videos([second], erase=True))
    cvat.fault = lambda *_: False
    assert project.sync() == [""]
    assert not {first, second} & {video_of(cvat, number) for number in cvat.tasks}


def test_a_slow_import_queue_gets_each_clip_once(cvat, served, folder, monkeypatch):
    monkeypatch.setattr("nextclip.connectors.cvat._PATIENCE_SECONDS", 0)
    project, cvat.queue_is_stuck = served(folder), True
    project.link("cvat", cvat.url, TOKEN, "bounce", ahead=2, assignees="ann")
    assert project.sync() == project.sync() == project.sync() == [""]
    assert (cvat.made, cvat.seen_by("ann")) == (2, [])
    cvat.queue_is_stuck = False
    project.sync()
    assert (cvat.made, cvat.seen_by("ann"), project.links()[0].waiting) == (2, [1, 2], 2)


def test_the_token_is_in_no_file_in_clear_and_is_useless_without_its_key(cvat, served, folder):
    project = served(folder)
    project.link("cvat", cvat.url, TOKEN, "bounce")
    assert not [file for file in folder.rglob("*") if file.is_file() and TOKEN.encode() in file.read_bytes()]
    (folder / "links.key").unlink()
    cvat.calls.clear()
    assert "Link it again" in project.sync()[0]
    assert cvat.calls == []
    project.link("cvat", cvat.url, TOKEN, "bounce")
    assert project.sync() == [""]


def test_a_failure_at_any_call_loses_nothing_and_sends_nothing_twice(cvat, served, folder, caplog):
    caplog.set_level(logging.DEBUG)
    project = served(folder)
    project.link("cvat", f"{cvat.url}/projects/7", TOKEN, ahead=1)
    for answered in range(2):
        for failing in itertools.count():  # each pass gets one step further
            moments = itertools.count()
            cvat.fault = lambda *_: next(moments) == failing  # noqa: B023
            if (problem := project.sync()[0]) == "":
                break
            assert "503" in problem
            assert TOKEN not in problem + project.links()[0].problem
        assert failing > 10
        assert len(project.annotations()) == answered
        assert len({task["name"] for task in cvat.tasks.values()}) == len(cvat.tasks) == answered + 1
        cvat.complete(max(cvat.tasks), tracks=[TRACK])
    assert TOKEN not in caplog.text
    assert "DELETE /api/tasks/{id}" in cvat.check()


def test_a_slow_or_absent_platform_only_delays_the_sync(served, folder, monkeypatch):
    project, release = served(folder), threading.Event()
    with cvat_stand_in() as cvat:
        project.link("cvat", cvat.url, TOKEN, "bounce", ahead=1)
        project.sync()
        cvat.complete(1, tracks=[TRACK])
        with monkeypatch.context() as impatient:
            impatient.setattr("nextclip.connectors.platform.TIMEOUT_SECONDS", 0.05)
            cvat.fault = lambda *_: not release.wait()
            assert "does not answer" in project.sync()[0]
        release.set()
        assert project.sync() == [""]
    assert "does not answer" in project.sync()[0]
    assert len(project.annotations()) == 1


def test_links_are_checked_and_never_show_the_token(cvat, project):
    with pytest.raises(nextclip.Unavailable, match="refuses the token"):
        project.link("cvat", f"{cvat.url}/projects/7", "wrong")
    with pytest.raises(nextclip.InvalidArgument, match="Did you mean 'bounce'"):
        project.link("cvat", f"{cvat.url}/projects/7", TOKEN, "bonce")
    with pytest.raises(nextclip.InvalidArgument, match="no user, password or query"):
        project.link("cvat", cvat.url.replace("//", "//me:secret@"), TOKEN)
    assert project.links() == []
    links = [project.link("cvat", cvat.url, TOKEN, "bounce", ahead=ahead) for ahead in (1, 5)]
    assert project.links() == links[1:]
    assert sum(call[0] == "POST" for call in cvat.calls) == 1
    assert TOKEN not in repr(links)
