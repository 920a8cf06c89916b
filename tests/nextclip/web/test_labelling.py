"""Start and Label, as a person uses them."""

import csv
import re

import numpy as np
from playwright.sync_api import expect

import nextclip
from nextclip import Action
from nextclip.media import generated
from nextclip.values.progress import Progress
from tests.support.page import http_server, standing
from tests.support.serving import serve_process, wait_until


def test_a_newcomer_gets_from_serve_to_exported_labels_and_a_detector(visit, tmp_path):
    videos = tmp_path / "videos"
    (bounce,) = dict(generated.write_demo(videos, 4, np.random.default_rng(0)))["clip-00.mp4"]
    (videos / "empty.mp4").touch()
    log = tmp_path / "log"
    with serve_process(log, "serve", videos, "--compute", "threads", cwd=tmp_path):
        (address,) = re.findall(r"http://\S+", log.read_text())
        person = visit(address)
        person(".skipped summary").click()
        expect(person(".skipped")).to_contain_text("empty.mp4: the file is empty")
        person.page.get_by_label("New label").fill("bounce")
        person.press("Enter")
        person(".tile").filter(has_text="clip-00.mp4").locator(".preview").click()
        person.clip()
        person.step_to(bounce.start_frame)
        person.press("i")
        person.step_to(bounce.end_frame - 1)
        person.press("o")
        person.answer("Enter")
        expect(person(".reason")).to_contain_text("bounce")
        rejected = person.answer("n")
        person.go("Report", "Export")
        with person.page.expect_download() as download:
            person.page.get_by_text("Download labels").click()
        with download.value.path().open(encoding="utf-8-sig") as file:
            rows = {row["video"]: (row["start_frame"], row["end_frame"]) for row in csv.DictReader(file)}
        with person.page.expect_download() as download:
            person.page.get_by_text("Download detector").click()
        best = nextclip.Detector(download.value.path()).detect(videos / "clip-00.mp4")[0]
    assert best.start_frame < bounce.end_frame and bounce.start_frame < best.end_frame
    assert rows == {"clip-00.mp4": (str(bounce.start_frame), str(bounce.end_frame)), rejected: ("", "")}


def test_start_shows_indexing_and_moving_previews(visit, server):
    activity = server.projects.open().activity
    activity.progress = Progress("Reading", 1, 4)
    person = visit(server.url)
    expect(person(".step").first).to_contain_text("Reading 25%")
    expect(person("#top .indexing")).to_contain_text("Reading 25%")
    activity.progress = None
    expect(person("#top .indexing")).to_be_hidden()
    expect(person(".step").first).to_contain_text("12 videos, 48 s in all")
    still = person(".flip img").first
    shift = still.evaluate("image => getComputedStyle(image).translate")
    expect(still).not_to_have_css("translate", shift)

    person.page.get_by_label("Filter by video name").fill("-1")
    expect(person(".tile")).to_have_count(2)
    person.press("Escape", "ArrowDown", "ArrowRight")
    second = person(".tile .cut").nth(1).inner_text()
    person.press("m")
    expect(person(".tile")).to_have_count(12)
    expect(person(".tile").first).to_contain_text(second)


def test_start_says_not_here_of_the_labels_that_are_on_and_keeps_its_filter(visit, taught, server):
    taught.annotate_video("clip-07.mp4", "shake", [])
    person = visit(server.url)

    def badges(name):
        return person(".tile").filter(has_text=name).locator(".tag")

    expect(badges("clip-01")).to_have_text(["not here"])
    expect(badges("clip-07")).to_have_count(0)
    person(".chip").get_by_text("shake").click()
    expect(badges("clip-01")).to_have_text(["no bounce"])
    expect(badges("clip-07")).to_have_text(["no shake"])

    person.page.get_by_label("Filter by video name").fill("-07")
    expect(person(".tile")).to_have_count(1)
    person(".tile .preview").click()
    person.clip()
    person.press("n")
    expect(person(".tile .tag")).to_have_text(["not here"])
    expect(person.page.get_by_label("Filter by video name")).to_have_value("-07")


def test_one_key_accepts_rejects_or_skips_and_one_undoes(visit, taught, server):
    person = visit(f"{server.url}/#label")
    person.page.get_by_label("Your name").fill("first")
    person.press("Enter")
    expect(person(".transport")).to_have_attribute("data-state", "playing")
    expect(person(".curves polyline")).to_have_count(1)
    first, last = map(int, re.findall(r"\d+", person(".offered .grow").inner_text()))
    assert len(taught.annotations()) == 5  # a suggestion is no label

    accepted, rejected, skipped = (person.answer(key) for key in "ans")
    person.saved()
    (action,) = standing(taught, accepted)["bounce"]
    assert (action.start_frame, action.end_frame) == (first, last + 1)
    assert (standing(taught, rejected), standing(taught, skipped)) == ({"bounce": ()}, {})
    assert taught.annotations()[-1].annotator == "first"
    assert taught.status().labels[0].unlabelled_clips == 4

    for name in (skipped, rejected, accepted):
        person.answer("u")
        assert person.clip() == name
    person.saved()
    assert taught.status().labels[0].unlabelled_clips == 7
    expect(person(".mark")).to_contain_text(f"{first}\N{EN DASH}{last}")


def test_several_actions_labels_and_a_box_from_the_keyboard_alone(visit, taught, server):
    person = visit(server.url)
    person.page.get_by_label("New label").fill("shake")
    person.press("Enter")
    person.go("Label")
    person.clip()
    for key, frame in [("i", 3), ("o", 12), ("i", 20), ("o", 31), ("l", 31), ("i", 10), ("o", 40)]:
        person.step_to(frame)
        person.press(key)
    person.press("b", "ArrowRight", "ArrowUp", "Shift+ArrowDown", "Enter")
    person.press("ArrowUp", "Delete", "u")
    name = person.answer("Enter")
    person.saved()
    assert standing(taught, name) == {
        "bounce": (Action(3, 13), Action(20, 32)),
        "shake": (Action(10, 41, (108, 79, 107, 81)),),
    }


def test_spans_and_boxes_are_dragged(visit, store, server):
    person = visit(f"{server.url}/#clip?video=clip-00.mp4&label=bounce")

    def drag_frames(start, end):
        person.drag(".lane", ((start + 0.5) / 120, 0.5), ((end + 0.5) / 120, 0.5))

    drag_frames(30, 59)
    drag_frames(45, 55)  # the whole span
    drag_frames(69, 80)  # its end
    person.draw((40, 60, 100, 80))
    person.draw((90, 100, 10, 20))  # from inside: a move
    person.draw((150, 160, 20, 10))  # from its corner
    person.press("Enter")
    person.saved()
    assert standing(store, "clip-00.mp4") == {"bounce": (Action(40, 81, (50, 80, 120, 90)),)}


def test_saying_no_keeps_what_is_known_of_another_label(visit, taught, server):
    for index in range(5, 12):
        taught.annotate_video(f"clip-{index:02}.mp4", "shake", [Action(5, 9)])
    for index in range(5):
        taught.annotate_video(f"clip-{index:02}.mp4", "shake", [])
    person = visit(server.url)
    person(".chip").get_by_text("shake").click()
    person.go("Label")
    name = person.answer("n")
    person.saved()
    assert standing(taught, name) == {"bounce": (), "shake": (Action(5, 9),)}


def test_two_annotators_never_get_the_same_clip(visit, taught, server):
    people = [visit(f"{server.url}/#label") for _ in range(2)]
    answered = []

    def take_turn(person):
        expect(person(".clip-name, .notice h2")).to_be_visible()
        if person(".notice h2").count():
            person.press("r")
        else:
            answered.append(person.clip())
            person.press("n")
            person.saved()
        return len(answered) == 7

    wait_until(lambda: any(take_turn(person) for person in people))
    assert sorted(answered) == [f"clip-{index:02}.mp4" for index in range(5, 12)]
    for person in people:
        expect(person(".notice h2")).to_have_text("No clip is left")


def test_names_stay_text(visit, tmp_path):
    markup = """<img src=x onerror="throw 1">&amp;'#?%"""
    generated.write_clip(tmp_path / f"{markup}.mp4", np.random.default_rng(0), [20])
    generated.write_clip(tmp_path / f"{markup}2.mp4", np.random.default_rng(1), [30])
    with nextclip.open(tmp_path / "project") as project, http_server(tmp_path / "project") as server:
        project.add(tmp_path.glob("*.mp4"))
        project.annotate_video(f"{markup}.mp4", markup, [Action(20, 56, (9, 9, 99, 99))], annotator=markup)
        project.track(f"{markup}.mp4", {0: (9, 9, 99, 99)}, label=markup)
        person = visit(server.url)
        views = {"finds": ".find", "start": ".badges", "label": ".offered", "review": "tbody tr"}
        for view, part in (views | {"track": "tbody tr", "progress": ".tag"}).items():
            person.page.goto(f"{server.url}/#{view}")
            expect(person(f".{view}-view {part}").filter(has_text=markup).first).to_be_visible()
            assert person("img[src=x]").count() == 0
