"""Zones and exclusive labels in the page."""

import pytest
from playwright.sync_api import expect


def test_a_zone_is_drawn_and_labels_are_made_exclusive(visit, taught, server):
    taught.create_label("shake")
    person = visit(f"{server.url}/#labels")
    expect(person(".zone-frame img")).not_to_have_js_property("naturalWidth", 0)
    person(".zone-frame").scroll_into_view_if_needed()
    frame, mouse = person(".zone-frame").bounding_box(), person.page.mouse

    mouse.move(frame["x"] + 0.1 * frame["width"], frame["y"] + 0.2 * frame["height"])
    mouse.down()
    mouse.move(frame["x"] + 0.6 * frame["width"], frame["y"] + 0.9 * frame["height"], steps=3)
    mouse.up()
    expect(person.page.get_by_text("Kept bounce to a zone")).to_be_visible()
    expect(person(".label-rules input[type=checkbox]")).to_have_count(2)
    for box in person(".label-rules input[type=checkbox]").all():
        box.check()
    person.page.get_by_role("button", name="Make exclusive").click()

    expect(person.page.get_by_role("button", name="Release")).to_be_visible()
    bounce, shake = taught.label_rules()
    assert bounce.zone == pytest.approx((0.1, 0.2, 0.5, 0.7), abs=0.01)
    assert (bounce.excludes, shake.excludes, shake.zone) == (("shake",), ("bounce",), None)
