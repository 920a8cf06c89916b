"""Progress, the timeline of a recording, and the report, in a browser."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.nextclip.web.conftest import browser, visit  # noqa: F401
from tests.support.annotator import answer
from tests.support.page import http_server

FIRST = "day1/cam_20240501_130000.mp4"


@pytest.fixture
def page(study, days_folder, visit):  # noqa: F811
    with http_server(days_folder) as server:
        yield lambda address: visit(f"{server.url}#{address}")


def test_progress_names_the_next_step_draws_quality_and_holds_out(study, days, page):
    for _ in range(7):
        answer(study, "bounce", days[1], 1)
        estimate = study.status(refresh=True).labels[0].estimate
    person = page("progress")
    expect(person(".next-step")).to_have_text(estimate.advice)
    expect(person(".label-progress .primary")).to_contain_text(estimate.next_step, ignore_case=True)
    assert len(person(".quality polyline").get_attribute("points").split()) == len(
        study.effort("bounce").milestones
    )
    person(".hold-out input").fill("day2")
    person.press("Enter")
    expect(person(".hold-out .video-name")).to_have_count(2)
    assert len(study.hold_out()) == 2


def test_a_recording_zooms_and_plays_from_any_point_into_the_next_clip(page):
    person = page(f"events?video={FIRST}")
    expect(person(".event-list tr")).to_have_count(3)
    expect(person(".recording-lanes .scores")).to_be_attached()
    lanes = person(".recording-lanes")
    lanes.click(position={"x": lanes.bounding_box()["width"] * 470 / 720, "y": 50})
    person.page.wait_for_function("() => document.querySelector('.recording video').dataset.frame > 485")
    person.press("Space", "+", "+")
    expect(person(".shown-part")).to_have_attribute("style", re.compile("width: 25%"))


def test_the_report_is_shown_and_downloaded(study, page):
    person = page("report")
    count = study.report("bounce").count
    expect(person(".statistic").first).to_have_text(f"True count{count.value:.0f}3 to {count.high:.0f}")
    expect(person(".report .hint")).to_contain_text("Not audited")
    with person.page.expect_download() as download:
        person("text=Download report").click()
    assert "report.html" in zipfile.ZipFile(download.value.path()).namelist()
