"""The pool's clips and their previews, outside the page."""

import av
import pytest
from typer.testing import CliRunner

from nextclip import Action, InvalidArgument, Known, OutsideVideo
from nextclip.cli.main import app


def test_a_clip_tells_what_is_known_of_it_and_as_of_when(project):
    project.annotate_video("clip-07.mp4", "hug", [Action(5, 9)], watched=(0, 20))
    receipt = project.annotate_video("clip-07.mp4", "hug", [Action(50, 60)], watched=(40, 70))
    assert [clip.name for clip in project.clips("CLIP-1")] == ["clip-10.mp4", "clip-11.mp4"]
    clip = project.clip("clip-07.mp4", 100)
    assert clip.known == (Known("hug", False, (Action(5, 9), Action(50, 60))),)
    assert (clip.version, len(clip.times), clip.times[-1]) == (receipt.version, 121, 4000)
    with pytest.raises(OutsideVideo, match="0:120"):
        project.clip("clip-07.mp4", 120)


def test_a_preview_is_of_the_kind_that_its_name_says(project, tmp_path):
    project.save_preview(tmp_path / "part.MP4", "clip-07.mp4", 10, 25)
    with av.open(tmp_path / "part.MP4") as written:
        assert len(list(written.decode(video=0))) == 15
    with pytest.raises(InvalidArgument, match="mp4 or jpg, not 'gif'"):
        project.save_preview(tmp_path / "part.gif", "clip-07.mp4", 10, 25)


def test_the_commands_list_clips_and_write_a_preview(folder, tmp_path):
    def run(*words):
        return CliRunner().invoke(app, [*words, "--project", str(folder)], catch_exceptions=False).stdout

    run("annotate", "clip-07.mp4", "5:9", "--label", "hug")
    assert run("clips", "07").splitlines()[-1].split() == ["clip-07.mp4", "0:120", "hug", "5:9"]
    run("preview", "clip-07.mp4", "0:32", str(tmp_path / "stills.jpg"))
    assert (tmp_path / "stills.jpg").read_bytes().startswith(b"\xff\xd8")
