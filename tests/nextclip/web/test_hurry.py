"""Pressing twice, working in two windows, and undoing."""

import pytest
from playwright.sync_api import expect

from nextclip import Action
from tests.support.page import http_server, standing
from tests.support.serving import wait_until


def given(store):
    return [each.video for each in store.annotations()[5:] if not each.withdrawn]


def test_a_second_press_does_not_reach_the_next_clip(visit, taught, server):
    person = visit(f"{server.url}/#label")
    names = []
    for presses in (["n", "n"], ["n", "s"], ["Not here", "Not here"]):
        names.append(person.clip())
        person.press_twice(*presses, until=".clip-name")
    names.append(person.clip())
    person.page.get_by_role("button", name="Not here").click()
    person.clip(other_than=names[-1])
    person.glance()
    person.page.mouse.down(click_count=2)  # the second half of a slow double click
    person.page.mouse.up(click_count=2)
    person.saved()
    assert given(taught) == names
    assert taught.status().labels[0].unlabelled_clips == 3


def test_a_double_click_removes_one_mark(visit, store, server):
    store.annotate_video("clip-07.mp4", "hug", [Action(0, 5), Action(10, 15)])
    person = visit(f"{server.url}/#clip?video=clip-07.mp4&label=hug")
    person.page.get_by_label("Remove").first.dblclick()
    expect(person(".mark .grow")).to_have_text(["10\N{EN DASH}14"])


@pytest.mark.parametrize("duplicated", [False, True])
def test_an_answer_from_a_stale_window_is_a_conflict(visit, taught, server, duplicated):
    first = visit(f"{server.url}/#label")
    name = first.clip()
    second = first.window(f"{server.url}/#clip?video={name}")
    if duplicated:
        second.page.evaluate(
            "kept => Object.assign(sessionStorage, kept)", first.page.evaluate("({...sessionStorage})")
        )
        second.go("Label")
        expect(second(".label-view .editor")).to_be_visible()
    assert second.clip() == name
    second.mark(10, 30)
    second.press("Enter")
    second.saved()

    first.answer("n")
    expect(first(".note").get_by_text("Settle it")).to_be_visible()
    (conflict,) = taught.conflicts()
    assert conflict.video == name
    assert [(action.start_frame, action.end_frame) for action in standing(taught, name)["bounce"]] == [
        (10, 31)
    ]


def test_after_a_reload_the_last_edit_is_undone_and_then_the_last_answer(visit, taught, server):
    person = visit(f"{server.url}/#label")
    answered = person.answer("n")
    person.mark(10, 30)
    person.saved()
    person.page.reload()
    expect(person(".mark")).to_have_count(1)
    person.press("u", "u")
    expect(person(".mark")).to_have_count(0)
    assert given(taught) == [answered]

    person.press("u")
    expect(person("#toast")).to_have_text(f"Undone: {answered}: not here")
    expect(person(".clip-name")).to_have_text(answered)
    person.saved()
    assert given(taught) == []
    person.answer("n")
    person.saved()
    assert (given(taught), taught.conflicts()) == ([answered], [])


def test_a_first_example_is_undone_into_its_own_clip(visit, store, server):
    person = visit(server.url)
    person.name_labels("hug")
    person(".tile").filter(has_text="clip-07.mp4").locator(".preview").click()
    person.mark(10, 30)
    person.answer("Enter")
    person.press("u")
    expect(person(".clip-view .clip-name")).to_have_text("clip-07.mp4")
    expect(person(".mark")).to_contain_text("10\N{EN DASH}30")
    assert store.watched() == []


def test_a_clip_opened_from_start_is_undone_and_not_the_answer_before_it(visit, taught, server):
    person = visit(f"{server.url}/#label")
    answered = person.answer("n")
    before = standing(taught, "clip-00.mp4")
    person.go("Start")
    person(".tile").filter(has_text="clip-00.mp4").locator(".preview").click()
    person.clip()
    person.press("n")
    expect(person(".start-view")).to_be_visible()
    person.go("Label")
    person.clip()
    person.press("u")
    expect(person(".clip-name")).to_have_text("clip-00.mp4")
    assert (standing(taught, "clip-00.mp4"), given(taught)) == (before, [answered])


def test_an_answer_is_undone_while_the_server_is_down(visit, taught, folder):
    with http_server(folder) as server:
        person = visit(f"{server.url}/#label")
        kept = person.answer("n")
        name = person.clip()
        person.saved()
    person.press("n", "u")
    expect(person("#toast")).to_have_text(f"Undone: {name}: not here")
    expect(person(".alert")).to_contain_text("2 changes not saved yet")
    with http_server(folder, http_port=server.address.rpartition(":")[2]):
        person.saved()
        assert person.clip() == name
    assert given(taught) == [kept]


def test_undoing_a_refused_answer_drops_it(visit, taught, server):
    person = visit(f"{server.url}/#label")
    person.page.route(
        "**/Annotate", lambda route: route.fulfill(status=400, json={"message": "No."}), times=1
    )
    name = person.answer("n")
    expect(person(".alert")).to_be_visible()
    person.press("u")
    expect(person(".clip-name")).to_have_text(name)
    person.saved()
    assert len(taught.annotations()) == 5


def test_a_drag_that_outlasts_its_clip_leaves_no_drawing(visit, taught, server):
    person = visit(f"{server.url}/#label")
    person.clip()
    lane = person(".lane").bounding_box()
    person.page.mouse.move(lane["x"] + 5, lane["y"] + 10)
    person.page.mouse.down()
    person.answer("n")
    person.page.mouse.move(lane["x"] + 90, lane["y"] + 10, steps=2)
    person.page.mouse.up()
    person.go("Start")
    expect(person(".tile")).to_have_count(12)
    expect(person(".unsaved")).to_have_count(0)


def test_an_open_tab_sends_what_a_closed_one_left(visit, taught, server):
    staying = visit(f"{server.url}/#export")
    leaving = staying.window(f"{server.url}/#label")
    leaving.page.route("**/Annotate", lambda route: route.abort())
    name = leaving.answer("n")
    leaving.page.close()
    wait_until(lambda: given(taught) == [name])
