"""Review, as a person uses it."""

from playwright.sync_api import expect

from nextclip import Action
from tests.support.page import standing


def test_answers_are_filtered_corrected_withdrawn_and_restored(visit, taught, server):
    taught.annotate_video("clip-07.mp4", "shake", [Action(5, 50)], annotator="second")
    person = visit(f"{server.url}/#review")
    rows = person("tbody tr")
    expect(rows).to_have_count(6)
    stamp = rows.first.locator("time").get_attribute("datetime")
    assert stamp[:19] == f"{taught.annotations()[-1].create_time:%FT%T}"
    person.page.get_by_label("Answer", exact=True).select_option("With an action")
    expect(rows).to_have_count(3)
    person.page.get_by_label("Annotator").select_option("second")
    expect(rows).to_have_count(1)
    person.page.get_by_label("Annotator").select_option("Anyone")
    person.page.get_by_label("Filter by video name").fill("CLIP-07")
    expect(rows).to_have_count(1)

    rows.get_by_text("Correct").click()
    person.clip()
    person.step_to(19)
    person.press("o", "Enter")
    expect(rows).to_contain_text(["5\N{EN DASH}19"])
    expect(person(".tally")).to_have_text("1 answer")  # not the one that it replaced
    person.go("Start")
    person.go("Review")
    expect(person.page.get_by_label("Filter by video name")).to_have_value("CLIP-07")

    rows.get_by_text("Withdraw").click()
    expect(rows.first.locator(".state")).to_have_text("withdrawn")
    expect(person(".note").last).to_contain_text("second")  # whose answer holds again
    expect(rows).to_have_count(2)
    assert standing(taught, "clip-07.mp4") == {"shake": (Action(5, 50),)}
    rows.get_by_text("Restore").dblclick()
    expect(rows.locator(".state")).to_have_text(["replaced"])
    assert standing(taught, "clip-07.mp4") == {"shake": (Action(5, 20),)}
    assert len(taught.annotations()) == 7


def test_a_restored_answer_does_not_override_a_newer_one(visit, store, server):
    (old,) = store.annotate_video("clip-07.mp4", "hug", [Action(5, 50)], annotator="first").annotations
    store.withdraw(old.id)
    store.annotate_video("clip-07.mp4", "hug", [Action(70, 90)], annotator="second")
    person = visit(f"{server.url}/#review?kind=withdrawn")
    person.page.get_by_text("Restore").click()
    expect(person(".note").get_by_text("Settle it")).to_be_visible()
    assert [(each.start_frame, each.end_frame) for each in store.conflicts()] == [(5, 50), (70, 90)]


def test_a_row_far_down_keeps_its_place_and_the_focus(visit, store, server):
    for start in range(0, 120, 2):
        store.annotate_video("clip-07.mp4", "hug", [], watched=(start, start + 2))
    person = visit(f"{server.url}/#review")
    person.page.get_by_text("Show more").click()
    row = person("tbody tr").nth(55)
    row.get_by_text("Withdraw").hover()
    place, number = row.bounding_box(), row.get_attribute("data-id")

    for _ in range(2):  # too slow to be a double click
        person.glance()
        person.page.mouse.down()
        person.page.mouse.up()
        expect(row.locator(".state")).to_have_text("withdrawn")
        expect(person(".tally")).to_have_text("59 answers")
    assert (row.bounding_box(), row.get_attribute("data-id")) == (place, number)
    row.get_by_text("Restore").click()
    expect(row.get_by_text("Withdraw", exact=True)).to_be_focused()
    assert row.bounding_box() == place

    row.get_by_text("Correct").click()
    person.clip()
    person.press("c")
    expect(row).to_be_in_viewport()

    person.page.goto(f"{server.url}/#review?label=hug")
    expect(person("tbody tr")).to_have_count(50)
    person.page.get_by_label("Choose all that are shown").check()
    person.page.get_by_text("Choose all 60").click()
    expect(person(".bulk")).to_contain_text("60 chosen")
    person.page.get_by_text("Withdraw these").click()
    expect(person(".tally")).to_have_text("0 answers")
    assert store.watched() == []
    person.press("u")
    expect(person(".tally")).to_have_text("60 answers")
    expect(person(".state")).to_have_count(0)


def test_one_action_is_moved_to_another_label_and_back(visit, store, server):
    store.annotate_video("clip-07.mp4", "hug", [Action(5, 20), Action(40, 60)])
    before = standing(store, "clip-07.mp4")
    person = visit(f"{server.url}/#review")
    person.page.get_by_text("Move…").click()
    person("dialog select").select_option(index=1)
    person.page.get_by_label("To the label").fill("kick")
    person.press("Enter")
    expect(person("tbody .tag").filter(has_text="kick")).to_be_visible()
    assert {(each.label, *each.actions) for each in store.watched() if each.actions} == {
        ("hug", Action(5, 20)),
        ("kick", Action(40, 60)),
    }
    person.press("u")
    person.saved()
    assert standing(store, "clip-07.mp4") == before
