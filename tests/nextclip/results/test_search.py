"""Looking through the pool without changing it."""

import pytest

import nextclip

FIRST = "day1/cam_20240501_130000.mp4"


def test_an_example_finds_its_like_and_leaves_no_trace(reach, days_folder, days):
    with reach(days_folder) as project:
        matches = project.search(video=FIRST, frames=(60, 96), count=3)
        assert {match.video[:4] for match in project.search(video=FIRST, folder="day2")} == {"day2"}
        status = project.status()
        with pytest.raises(nextclip.NotReady, match="by example"):
            project.search("a ball bounces")
        with pytest.raises(nextclip.InvalidArgument, match="either"):
            project.search()
    assert (status.leased_clips, status.labels) == (0, ())
    assert [match.score for match in matches] == sorted((match.score for match in matches), reverse=True)
    for match in matches:
        assert any(
            a.start_frame < match.end_frame and match.start_frame < a.end_frame for a in days[1][match.video]
        )
        assert (
            match.start_seconds == pytest.approx(match.start_frame / 30)
            and match.end_frame - match.start_frame < 100
        )


def test_scores_peak_at_the_actions_at_any_zoom(study):
    scores = study.scores(FIRST, "bounce")
    assert len(scores) == 720 and scores[78] > 0.5 > scores[200]
    assert study.scores(FIRST, "bounce", points=3) == [max(scores[at : at + 240]) for at in (0, 240, 480)]
    assert study.scores(FIRST, "nothing") == []
