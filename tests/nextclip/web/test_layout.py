"""The controls stay in the window, whatever its size and however long the names."""

import numpy as np
import pytest
from playwright.sync_api import expect

import nextclip
from nextclip import Action
from nextclip.media import generated
from tests.support.page import http_server

LONG = "a_recording_with_a_very_long_name_" * 5
SIDEWAYS = """() => [document.documentElement, document.querySelector(".view")]
  .map((element) => element.scrollWidth - element.clientWidth)"""


@pytest.fixture(scope="module")
def crowded(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("crowded")
    for index in range(8):
        generated.write_clip(folder / f"{LONG}{index}.mp4", np.random.default_rng(index), [20])
    with nextclip.open(folder / "project") as project, http_server(folder / "project") as server:
        project.add(folder.glob("*.mp4"))
        project.annotate_video(f"{LONG}0.mp4", LONG, [Action(20, 56)], annotator=LONG)
        yield server


@pytest.mark.parametrize("size", [(1280, 720), (900, 560)])
def test_the_controls_stay_in_sight(visit, crowded, size):
    person = visit(f"{crowded.url}/#finds")
    person.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))

    def in_sight(selector):
        for element in person(selector).all():
            expect(element).to_be_in_viewport(ratio=0.98)
        assert person(selector).count() > 0
        assert person.page.evaluate(SIDEWAYS) == [0, 0]

    person(".find").last.scroll_into_view_if_needed()
    in_sight(".bar button, #top a:visible, #top input")
    person.go("Review")
    expect(person("tbody tr")).to_have_count(1)
    in_sight(".slots > *")
    assert person("tbody tr").bounding_box()["height"] < 80

    person.go("Start")
    person.name_labels(*(f"label {index}" for index in range(5)))
    person(".tile .preview").first.click()
    expect(person(".lane")).to_have_count(6)
    in_sight(".lane, .decisions button:visible, .transport button")
