"""What is stored is what the annotator meant to mark."""

import re

import pytest
from playwright.sync_api import expect

from nextclip import Action
from tests.support.page import standing

CLIP = "clip-07.mp4"


def save(person):
    person.press("Enter")
    person.saved()


def test_a_box_and_an_end_belong_to_the_label_that_is_being_marked(visit, store, server):
    person = visit(server.url)
    person.name_labels("hug", "kick")
    person(".tile").filter(has_text=CLIP).locator(".preview").click()
    person.mark(10, 50)
    person.press("l")
    person.step_to(30)
    person.draw((40, 60, 100, 80))
    person.step_to(45)
    person.press("o")
    save(person)
    assert standing(store, CLIP) == {"hug": (Action(10, 51),), "kick": (Action(30, 46, (40, 60, 100, 80)),)}


@pytest.mark.parametrize(
    ("keys", "spans"),
    [
        ("i40 o55 i5 o15", [(5, 16), (40, 56)]),
        ("i5 o15 o55 i40", [(5, 16), (40, 56)]),
        ("i40 o55 i38 o57", [(38, 58)]),
        ("i40 o55 i38 i5 reload o15", [(5, 16), (38, 56)]),
    ],
)
def test_keys_move_an_action_only_while_it_stays_the_same_one(visit, store, server, keys, spans):
    person = visit(f"{server.url}/#clip?video={CLIP}&label=hug")
    for key in keys.split():
        person.clip()
        if key == "reload":
            person.page.reload()
        else:
            person.step_to(int(key[1:]))
            person.press(key[0])
    save(person)
    assert standing(store, CLIP) == {"hug": tuple(Action(*span) for span in spans)}


def test_accepting_after_adjusting_a_suggestion_stores_only_that_one(visit, taught, server):
    def with_two_suggestions(route):
        response = route.fetch().json()
        response["tasks"][0]["suggestions"] = [
            {"label": "bounce", "start_frame": start, "end_frame": start + 20, "box": None, "score": score}
            for start, score in ((20, 0.9), (70, 0.6))
        ]
        route.fulfill(json=response)

    person = visit(server.url)
    person.page.route("**/Select", with_two_suggestions, times=1)
    person.go("Label")
    person.clip()
    person.press("1", "ArrowRight", "i")
    name = person.answer("a")
    person.saved()
    assert standing(taught, name) == {"bounce": (Action(21, 40),)}


def test_a_stored_action_that_is_deleted_in_label_is_removed(visit, taught, server):
    for index in range(5, 12):
        taught.annotate_video(f"clip-{index:02}.mp4", "bounce", [Action(5, 9)], watched=(0, 20))
    person = visit(f"{server.url}/#label")
    person.clip()
    expect(person(".mark")).to_have_count(1)
    person.press("Delete")
    name = person.answer("n")
    expect(person(".note")).to_contain_text(re.compile("replaced", re.IGNORECASE))
    assert standing(taught, name) == {"bounce": ()}


def test_marks_under_a_mistyped_label_come_back_under_the_right_one(visit, store, server):
    person = visit(server.url)
    person.name_labels("hgu")
    tile = person(".tile").filter(has_text=CLIP).locator(".preview")
    tile.click()
    person.mark(10, 50)
    person.go("Start")
    person(".chip").click()
    person.name_labels("hug")
    tile.click()
    expect(person(".lane")).to_have_count(1)
    expect(person(".mark .tag")).to_have_text("hug")
    save(person)
    assert standing(store, CLIP) == {"hug": (Action(10, 51),)}


def test_an_old_drawing_is_shown_with_what_others_have_stored_since(visit, store, server):
    store.annotate_video(CLIP, "hug", [Action(0, 5)], annotator="other")
    person = visit(f"{server.url}/#clip?video={CLIP}&label=hug")
    person.mark(10, 50)
    store.annotate_video(CLIP, "hug", [Action(80, 90)], annotator="other")
    person.page.reload()
    expect(person(".mark .grow")).to_have_text(["10\N{EN DASH}50", "80\N{EN DASH}89"])
    save(person)
    assert standing(store, CLIP) == {"hug": (Action(10, 51), Action(80, 90))}


def test_an_action_is_moved_to_the_next_label(visit, store, server):
    store.annotate_video(CLIP, "hug", [Action(10, 20)])
    person = visit(server.url)
    person.name_labels("kick")
    person(".tile").filter(has_text=CLIP).locator(".preview").click()
    person.clip()
    person.press("m")
    save(person)
    assert standing(store, CLIP) == {"hug": (), "kick": (Action(10, 20),)}


def test_a_renamed_label_is_not_brought_back_by_an_open_tab(visit, taught, server):
    person = visit(server.url)
    person.name_labels("Bounce")
    person.go("Label")
    person.clip()
    taught.rename_label("bounce", "jump")
    expect(person(".notice h2")).to_have_text("What are you looking for?")
    person.go("Start")
    expect(person(".chip")).to_have_text(["jump"])
