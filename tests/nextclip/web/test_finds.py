"""The detector's finds, and the files that hold them afterwards."""

import json

from playwright.sync_api import expect

from nextclip import Action
from tests.support.page import standing


def test_finds_become_labels_only_once_confirmed(visit, taught, clips, server):
    person = visit(f"{server.url}/#finds")
    names = person(".find .video-name")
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
    status = taught.status(refresh=True).labels[0]
    assert (status.actions, status.unlabelled_clips) == (4, 5)
    assert not {task.video for task in taught.select("bounce", count=5)} & set(best)
    taught.release_leases(everyone=True)

    person.go("Report", "Export")
    person.page.get_by_label("Format").select_option("activitynet")
    assert actions_in_download(person, "Download labels") == 4

    person.press("u")  # the ticks come back, whichever view is open
    person.go("Find")
    expect(person(".find:has(:checked)")).to_have_count(2)
    assert len(taught.watched()) == 5


def actions_in_download(person, button):
    with person.page.expect_download() as download:
        person.page.get_by_role("button", name=button).click()
    videos = json.loads(download.value.path().read_text())["database"].values()
    return sum(len(video["annotations"]) for video in videos)


def test_a_download_that_would_leave_actions_out_asks_first(visit, taught, server):
    taught.annotate_video("clip-07.mp4", "bounce", [Action(5, 9)], watched=(0, 20))
    person = visit(f"{server.url}/#export")
    person.page.get_by_label("Format").select_option("activitynet")
    for answer, actions in (("Include them", 3), ("Leave them out", 2)):
        person.page.get_by_text("Download labels").click()
        assert actions_in_download(person, answer) == actions
        expect(person(".export-card [role=status]")).to_contain_text(f"with {actions} actions")
        expect(person(".export-card [role=status]")).not_to_contain_text("--")


def test_rejecting_a_stale_tile_is_a_conflict(visit, taught, server):
    person = visit(f"{server.url}/#finds")
    name = person(".find .video-name").first.inner_text()
    taught.annotate_video(name, "bounce", [Action(0, 120)])
    person.press("ArrowRight", "Space", "n")
    expect(person(".note").get_by_text("Settle it")).to_be_visible()
    assert [conflict.video for conflict in taught.conflicts()] == [name]
    assert [(action.start_frame, action.end_frame) for action in standing(taught, name)["bounce"]] == [
        (0, 120)
    ]


def test_an_opened_find_is_shown_and_the_other_ticks_stay(visit, taught, server):
    person = visit(f"{server.url}/#finds")
    tiles = person(".find")
    for index in range(2):
        tiles.nth(index).locator("input").check()
    opened, other = person(".find .video-name").all_inner_texts()[:2]
    frames = tiles.first.locator(".second .quiet").inner_text().removeprefix("Frames ")
    tiles.first.get_by_text("Open").click()
    expect(person(".offered")).to_contain_text(frames)
    person.press("a")
    expect(person(".find:has(:checked) .video-name")).to_have_text([other])
    expect(tiles).to_have_count(6)
    assert len(standing(taught, opened)["bounce"]) == 1
