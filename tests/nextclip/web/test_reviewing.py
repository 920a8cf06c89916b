"""Review, Progress and Track, as a person uses them."""

import cv2
import numpy as np
from playwright.sync_api import expect

from nextclip import Action
from nextclip.media.generated import write_video


def test_answers_are_filtered_corrected_withdrawn_and_restored(visit, taught, server):
    taught.annotate_video("clip-07.mp4", "shake", [Action(5, 50)], annotator="second")
    person = visit(f"{server.url}/#review")
    rows = person("tbody tr")
    expect(rows).to_have_count(6)
    assert (
        rows.first.locator("time").get_attribute("datetime")[:19]
        == f"{taught.annotations()[-1].create_time:%FT%T}"
    )
    person.page.get_by_label("Answer", exact=True).select_option("With an action")
    expect(rows).to_have_count(3)
    person.page.get_by_label("Annotator").select_option("second")
    expect(rows).to_have_count(1)

    rows.get_by_text("Correct").click()
    person.clip()
    person.step_to(19)
    person.press("o", "Enter")
    expect(rows.locator(".state")).to_have_text("replaced")
    assert [stretch.actions for stretch in taught.watched("shake")] == [(Action(5, 20),)]

    person.page.get_by_label("Annotator").select_option("Anyone")
    person.page.get_by_label("Filter by name").fill("CLIP-07")
    expect(rows).to_have_count(2)
    rows.first.get_by_text("Withdraw").click()
    expect(rows).to_have_count(1)
    assert [stretch.actions for stretch in taught.watched("shake")] == [(Action(5, 50),)]
    person.page.get_by_label("Answer", exact=True).select_option("Withdrawn")
    rows.get_by_text("Restore").click()
    person.saved()
    assert [stretch.actions for stretch in taught.watched("shake")] == [(Action(5, 20),)]


def test_finds_become_labels_only_once_confirmed(visit, taught, clips, server):
    person = visit(f"{server.url}/#finds")
    names = person(".find label .cut")
    expect(names).to_have_count(7)
    person.press("c")
    assert len(taught.annotations()) == 5
    best = names.all_inner_texts()[:2]
    assert sorted(best) == ["clip-06.mp4", "clip-09.mp4"]

    person.press("ArrowRight", "Space", "ArrowRight", "Space", "c")
    expect(names).to_have_count(5)
    for name, confirmed in zip(best, taught.annotations()[5:], strict=True):
        (action,), (true,) = confirmed.actions, clips[1][name]
        assert action.start_frame < true.end_frame and true.start_frame < action.end_frame
        assert (confirmed.watched_start, confirmed.watched_end) == (action.start_frame, action.end_frame)

    person.press("u")
    expect(names).to_have_count(7)
    assert len(taught.watched()) == 5


def test_progress_gives_each_labels_figures_and_vote_space(visit, taught, server):
    person = visit(f"{server.url}/#progress")
    expect(person(".advice")).to_contain_text("Keep going")
    expect(person(".advice")).to_have_text(taught.status().labels[0].estimate.advice)
    figures = person(".figure").all_inner_texts()
    assert figures[0] == "5\nof 12 clips labelled"
    assert figures[1].endswith("on 20 s of video")
    assert figures[2].startswith("2\nfound")
    assert figures[4] == "2 of 5 answers had it"
    expect(person(".vote-space")).to_have_count(2)
    with_action, without = (
        max(side.locator("circle").evaluate_all("dots => dots.map(dot => dot.r.baseVal.value)"), default=0)
        for side in person(".vote-space").all()
    )
    assert with_action > without


def ball_box(frame):
    """It rolls on slowly, but jumps to the other side at frame 250."""
    return (20 + frame // 5, 30, 30, 30) if frame < 250 else (120 + frame // 8, 110, 30, 30)


def rolling_ball(frame):
    picture = np.full((160, 240, 3), 60, np.uint8)
    x, y, _, _ = ball_box(frame)
    return cv2.circle(picture, (x + 15, y + 15), 15, (250, 120, 40) if frame < 250 else (90, 140, 250), -1)


def test_each_box_leads_to_the_frame_that_the_tracker_asks_for_until_it_says_stop(
    visit, store, server, tmp_path
):
    write_video(tmp_path / "long.mp4", map(rolling_ball, range(400)))
    store.add(tmp_path / "long.mp4")
    person = visit(f"{server.url}/#track")
    person(".tile").filter(has_text="long.mp4").first.locator(".preview").click()
    person.page.get_by_label("Follow it through the whole video").check()
    given, advice = {}, person(".reason[data-state=asking], .reason[data-state=enough]")
    frame = person.rests_on(0)
    while True:
        given[frame] = ball_box(frame)
        person.page.keyboard.down("Shift")  # a new box, even from inside the old one
        person.draw(given[frame], (240, 160))
        person.page.keyboard.up("Shift")
        expect(person(".key:not(.asked)")).to_have_count(len(given))
        state, (track,) = advice.get_attribute("data-state"), store.tracks()
        if state == "enough":
            break
        frame = person.rests_on(track.next_frame())
    assert track.next_frame() is None
    assert len(given) > 1
    assert {key.frame: key.box for key in track.info.key_frames} == given
    expect(person(".path polyline").first).to_be_attached()
    expect(person(".curves polyline")).to_have_count(1)

    person.drag(".film", (0.101, 0.5), (0.101, 0.5))
    person.rests_on(40)
    person.drag(".film", (0.901, 0.5), (0.901, 0.5))  # in another clip
    person.rests_on(360)

    person.page.reload()
    expect(advice).to_contain_text("You can stop")
    person.press("Enter")
    frame = person.rests_on(track.next_frame(force=True))
    person.press("h")
    person.saved()
    assert track.boxes()[frame] is None
    person.press("u")
    person.saved()
    assert len(store.tracks()[0].info.key_frames) == len(given)


def test_an_action_takes_its_boxes_from_a_track(visit, store, server):
    person = visit(f"{server.url}/#clip?video=clip-00.mp4&label=bounce")
    person.clip()
    person.step_to(40)
    person.press("o")
    person.step_to(20)
    person.press("i", "t")
    expect(person(".track-view .frame-number")).to_have_text("20")
    person.press("b", "ArrowRight", "Enter")
    expect(person(".path polyline").first).to_be_attached()
    person.press("d")
    expect(person(".mark")).to_contain_text("Clear track")
    person.press("Enter")
    person.saved()
    (track,), (annotation,) = store.tracks(), store.annotations()
    assert (track.info.start_frame, track.info.end_frame) == (20, 41)
    assert [(action.start_frame, action.end_frame, action.track) for action in annotation.actions] == [
        (20, 41, track.info.id)
    ]
