"""Review and the finds, as a person uses them."""

from playwright.sync_api import expect

from nextclip import Action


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
