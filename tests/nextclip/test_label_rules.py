"""Zones and exclusive labels, as users reach them."""

import json

import pytest
from typer.testing import CliRunner

import nextclip
from nextclip import Action, Box, LabelRules
from nextclip.cli.main import app


def teach(project, truth, *labels):
    for name in list(truth)[:7]:
        for label in labels:
            project.annotate_video(name, label, truth[name])


def test_a_zone_keeps_the_detector_to_it_until_it_is_cleared(project, clips):
    teach(project, clips[1], "bounce")
    (true,) = clips[1]["clip-09.mp4"]
    before = project.detect("clip-09.mp4", "bounce")

    project.set_zone("bounce", (0, 0, 0.45, 1))

    assert project.label_rules() == [LabelRules("bounce", Box(0, 0, 0.45, 1))]
    assert true.box.x > 0.5 * 320 and before[0].score > 0.5
    assert all(found.score < 0.5 for found in project.detect("clip-09.mp4", "bounce"))
    project.set_zone("bounce", None)
    assert project.label_rules() == [] and project.detect("clip-09.mp4", "bounce") == before


def test_exclusive_labels_never_claim_one_frame_even_in_a_saved_detector(project, clips, tmp_path):
    teach(project, clips[1], "bounce")
    for name in list(clips[1])[:7]:
        project.annotate_video(
            name, "settle", [Action(a.end_frame - 16, a.end_frame + 8) for a in clips[1][name]]
        )

    def shared():
        one, other = (project.detect("clip-09.mp4", label)[0] for label in ("bounce", "settle"))
        return min(one.end_frame, other.end_frame) - max(one.start_frame, other.start_frame)

    assert shared() > 0
    project.set_exclusive(["bounce", "settle"])
    assert shared() <= 0
    project.save_detector(tmp_path / "d.npz", ["settle"])
    saved = nextclip.Detector(tmp_path / "d.npz").detect(clips[0] / "clip-09.mp4")
    assert saved[0] == project.detect("clip-09.mp4", "settle")[0]


def test_rules_follow_a_renamed_label_and_go_with_a_deleted_one(project):
    for label in "abc":
        project.create_label(label)
    project.set_exclusive("abc"[at] for at in range(3))

    project.rename_label("a", "z")
    project.delete_label("b")

    assert project.label_rules() == [LabelRules("c", None, ("z",)), LabelRules("z", None, ("c",))]
    project.set_exclusive(["z"], release=True)
    assert project.label_rules() == []


def test_bad_rules_are_refused_with_the_reason(project):
    project.create_label("a")

    with pytest.raises(nextclip.InvalidArgument, match="as shares of it"):
        project.set_zone("a", (10, 10, 100, 100))
    with pytest.raises(nextclip.InvalidArgument, match="at least two"):
        project.set_exclusive(["a", "A"])
    with pytest.raises(nextclip.NotFound, match="no label 'b'"):
        project.set_exclusive(["a", "b"])


def test_the_commands_set_and_list_them(folder):
    def run(*arguments):
        return CliRunner().invoke(app, [*arguments, "-p", str(folder)], catch_exceptions=False).stdout

    for label in "ab":
        run("labels", "create", label)
    run("exclusive", "a", "b")

    assert "(0, 0, 0.5, 1)" in run("zone", "a", "0,0,0.5,1")
    assert json.loads(run("zone", "a", "--clear", "--json"))[0] == {
        "label": "a",
        "zone": None,
        "excludes": ["b"],
    }
