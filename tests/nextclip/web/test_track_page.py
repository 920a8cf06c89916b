"""The Track view, and tracks in Label, as a new user in a hurry meets them."""

import re
import shutil

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

import nextclip
from al_core.tracking.boxes import overlap
from nextclip import Action
from nextclip.media.generated import write_video
from tests.support.page import standing

SIZE = (240, 160)
PATHS = "**/call/GetTrackPath"


def ball_box(frame):
    return (20 + frame // 3, round(60 + 40 * np.sin(frame / 40)), 30, 30)


def block_box(frame):
    return (200 - frame // 4, 130, 24, 24)


def scene(frame):
    picture = np.full((SIZE[1], SIZE[0], 3), 60, np.uint8)
    x, y, _, _ = ball_box(frame)
    cv2.rectangle(picture, block_box(frame), (240, 240, 90), -1)
    return cv2.circle(picture, (x + 15, y + 15), 15, (250, 120, 40) if frame < 250 else (90, 140, 250), -1)


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    root = tmp_path_factory.mktemp("ball")
    write_video(root / "long.mp4", map(scene, range(400)))
    write_video(root / "short.mp4", map(scene, range(100)))
    with nextclip.open(root / "project") as project:
        project.add([root / "long.mp4", root / "short.mp4"], progress=False)
    return root / "project"


@pytest.fixture
def folder(filmed, tmp_path):
    return shutil.copytree(filmed, tmp_path / "project")


@pytest.fixture
def ball(store):
    return store.track("short.mp4", {frame: ball_box(frame) for frame in (0, 50, 99)}, label="ball")


@pytest.fixture
def at(visit, server):
    def opened(address, frame=None):
        person = visit(f"{server.url}/#{address}")
        if frame is not None:
            person.rests_on(frame)
            person.glance()
        return person

    return opened


def followed(person):
    """Waits for the tracker's answer, and returns what the page makes of it."""
    advice = person(".reason[data-state=asking], .reason[data-state=enough]")
    return advice.get_attribute("data-state")


def draw(person, box):
    person.glance()
    person.page.keyboard.down("Shift")  # a new box, even from inside the old one
    person.draw(box, SIZE)
    person.page.keyboard.up("Shift")


def point_at(person, x, y):
    area = person(".picture").bounding_box()
    person.page.mouse.move(area["x"] + x * area["width"] / SIZE[0], area["y"] + y * area["height"] / SIZE[1])


def shown_box(person, selector):
    style = person(selector).get_attribute("style")
    shares = [
        float(re.search(rf"{side}: ([\d.]+)%", style)[1]) for side in ("left", "top", "width", "height")
    ]
    return np.multiply(shares, SIZE * 2) / 100


def held_back(person, address):
    """Until the returned function is called, the server does not hear of these requests."""
    waiting = []
    person.page.route(address, lambda route: waiting.append(route))
    return lambda: person.page.unroute(address)


def test_each_box_leads_to_the_frame_that_the_tracker_asks_for_until_it_says_stop(at, store):
    person = at("track")
    person(".tile").filter(has_text="long.mp4").first.locator(".preview").click()
    person.page.get_by_label("Follow it through the whole video").check()
    given, frame = {}, person.rests_on(0)
    while True:
        given[frame] = ball_box(frame)
        draw(person, given[frame])
        expect(person(".key:not(.asked)")).to_have_count(len(given))
        state, (track,) = followed(person), store.tracks()
        if state == "enough":
            break
        frame = person.rests_on(track.next_frame())
    assert len(given) > 1
    assert (track.next_frame(), track.key_frames()) == (None, given)
    expect(person(".path polyline").first).to_be_attached()
    expect(person(".curves polyline")).to_have_count(1)

    person.page.reload()
    expect(person(".reason")).to_contain_text("You can stop")
    person.press("Enter")
    frame = person.rests_on(track.next_frame(force=True))
    person.press("h")
    person.saved()
    assert track.boxes()[frame] is None
    person.press("u")
    expect(person(".key:not(.asked)")).to_have_count(len(given))
    expect(person(".reason")).to_contain_text("You can stop")
    person.press("d")
    expect(person(".track-table tbody")).to_contain_text("finished")
    assert store.get_track(track).key_frames() == given


def test_the_page_never_moves_under_a_drag_and_a_slip_can_be_undone(at, store):
    person = at("track?video=short.mp4", 0)
    release = held_back(person, PATHS)
    draw(person, (16, 56, 44, 44))
    expect(person(".object")).to_have_count(1)
    point_at(person, 60, 100)
    person.page.mouse.down()
    point_at(person, 55, 95)
    release()
    assert followed(person) == "asking"
    person.press("ArrowRight")
    point_at(person, 50, 90)
    person.page.mouse.up()
    person.saved()
    followed(person)
    assert (person.rests_on(), store.tracks()[0].key_frames()) == (0, {0: (16, 56, 34, 34)})

    person.press("u", "u")
    expect(person(".reason")).to_contain_text("draw a box")
    assert store.tracks() == []


def test_a_box_that_is_moved_with_the_keys_stays_on_its_frame(at, ball):
    person = at(f"track?track={ball.id}&frame=20", 20)
    followed(person)
    x, y, w, h = ball.boxes()[20]
    person.press("b", "ArrowRight")
    person.drag(".film", (0.845, 0.5), (0.845, 0.5))
    person.rests_on(84)
    person.press("d")
    person.saved()
    assert ball.key_frames().keys() == {0, 20, 50, 99}
    assert ball.key_frames()[20] == pytest.approx((x + 1, y, w, h))


def test_a_double_click_confirms_nothing_unseen_and_a_stale_window_changes_nothing(at, ball):
    person = at(f"track?track={ball.id}", 0)
    person.page.get_by_role("button", name="Box one more").dblclick()
    frame = person.rests_on(ball.next_frame(force=True))
    person.saved()
    assert ball.key_frames().keys() == {0, 50, 99}

    ball.set_box(frame, ball_box(frame))
    person.press("h")
    expect(person("body")).to_contain_text("has changed since you saw it")
    assert ball.key_frames()[frame] == ball_box(frame)


def test_a_tiny_box_is_moved_to_the_pixel_and_a_zoomed_view_follows_the_object(at, store, ball):
    tiny = store.track("short.mp4", {5: (200, 20, 4, 4)}, frames=(5, 6))
    person = at(f"track?track={tiny.id}", 5)
    followed(person)
    person.drag(".picture", (200.5 / 240, 20.5 / 160), (201.5 / 240, 23.5 / 160))
    person.saved()
    assert tiny.key_frames() == {5: (201, 23, 4, 4)}

    person.press("j")
    expect(person(".box.editable")).to_contain_text("#1 ball")
    before = person(".picture").bounding_box()["width"]
    person.press("z", "z", "End")
    person.rests_on(99)
    stage, box = person(".stage").bounding_box(), person(".box.editable").bounding_box()
    assert person(".picture").bounding_box()["width"] == pytest.approx(4 * before, abs=1)
    for start, size in (("x", "width"), ("y", "height")):
        assert stage[start] < box[start] + box[size] / 2 < stage[start] + stage[size]


def test_a_click_starts_a_second_object_which_is_gone_split_and_joined(at, store, ball):
    person = at("track?video=short.mp4&frame=10", 10)
    expect(person(".box.faint")).to_have_text("#1")
    person.page.get_by_label("What it is").fill("block")
    point_at(person, 210, 142)
    person.page.mouse.down()
    person.page.mouse.up()
    expect(person(".box.editable")).to_have_text("proposed")
    assert len(store.tracks()) == 1
    person.press("Enter")
    followed(person)
    block = store.tracks("block")[0]
    assert overlap(np.array(block.key_frames()[10]), np.array(block_box(10))) > 0.5

    frame = person.rests_on(block.next_frame())
    person.press("g")
    person.saved()
    assert block.boxes()[frame:] == [None] * (100 - frame)

    followed(person)
    person.step_to(30)
    person.page.get_by_role("button", name="Split here").click()
    expect(person(".object")).to_have_count(3)
    person.page.on("dialog", lambda dialog: dialog.accept())
    person.page.get_by_label("Join").select_option("3")
    expect(person(".object")).to_have_count(2)
    person.page.get_by_label("Last frame").fill("59")
    person.press("Enter")
    expect(person(".ends")).to_have_text("059")
    assert [track.info.span for track in store.tracks()] == [(0, 100), (0, 60)]


def test_a_track_plays_its_own_range_across_clips_and_says_when_it_loads(at, store):
    track = store.track("long.mp4", {190: ball_box(190), 260: ball_box(260)}, frames=(190, 261))
    track.finish()
    person = at(f"track?track={track.id}", 190)
    release = held_back(person, "**/call/GetClip")
    person.press("End")
    expect(person(".stage .waiting")).to_have_text("Loading frame 260…")
    release()
    person.rests_on(260)

    person.page.evaluate("""() => {
        const shown = (window.shown = []);
        const note = () => shown.push(Number(document.querySelector(".frame-number").textContent));
        new MutationObserver(note).observe(document.body, {childList: true, subtree: true});
    }""")
    person.press("Space")
    person.page.wait_for_function("() => shown.slice(shown.indexOf(190)).some((n) => n > 250 && n < 260)")
    assert set(person.page.evaluate("shown")) <= set(range(190, 261))


def test_a_frame_without_a_box_asks_for_one_or_for_hidden(at, store):
    track = store.track("short.mp4", {0: ball_box(0), 30: None, 70: None, 99: ball_box(99)}, strategy="even")
    track.set_box(0, (0, 0, 6, 6))  # nothing is there to follow
    wanted = track.next_frame()
    assert track.boxes()[wanted] is None
    person = at(f"track?track={track.id}", wanted)
    expect(person(".reason")).to_contain_text("does not see the object")
    expect(person(".decisions .primary")).to_contain_text("It is hidden here")


def test_an_action_starts_its_track_from_its_own_box_and_the_track_grows_with_it(at, store):
    store.annotate_video("short.mp4", "roll", [Action(20, 41, ball_box(20))])
    person = at("clip?video=short.mp4&label=roll")
    person.clip()
    person.step_to(20)
    person.page.get_by_role("button", name="Track").click()
    expect(person(".box.editable")).to_have_text("proposed")
    person.press("Enter")
    followed(person)
    person.press("d")
    expect(person(".mark")).to_contain_text("Clear track")
    person.step_to(41)
    person.press("o", "Enter")
    person.saved()
    (track,), (action,) = store.tracks(), standing(store, "short.mp4")["roll"]
    assert (track.info.span, track.key_frames()) == ((20, 42), {20: ball_box(20)})
    assert (action.start_frame, action.end_frame, action.track) == (20, 42, track.id)


def test_label_shows_each_frames_box_and_an_answer_outlives_its_track(at, store, ball):
    store.track("short.mp4", {0: block_box(0)})
    store.annotate_video("short.mp4", "roll", [Action(10, 80, track=ball)])
    person, warnings = at("track"), []
    person.page.on("dialog", lambda dialog: (warnings.append(dialog.message), dialog.accept()))
    row = person(".track-table tbody tr").first
    expect(row.locator("img")).to_have_js_property("naturalWidth", 96)
    row.get_by_role("button", name="Withdraw").click()
    expect(row).to_contain_text("withdrawn")
    assert ["gives the boxes of 1 action" in text for text in warnings] == [True]

    person.page.evaluate("location.hash = '#clip?video=short.mp4&label=roll'")
    person.clip()
    for frame in (20, 70):
        person.step_to(frame)
        expect(person(".box.chosen")).to_have_text("roll #1")
        assert shown_box(person, ".box.chosen") == pytest.approx(ball.boxes()[frame], abs=0.1)
    expect(person(".box.faint")).to_have_text("#2")
    expect(person(".corner")).to_have_count(0)
    person.press("o", "Enter")
    person.saved()
    (action,) = standing(store, "short.mp4")["roll"]
    assert (action.end_frame, action.track) == (71, ball.id)
