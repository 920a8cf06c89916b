"""The list of videos in the page."""

import shutil

from playwright.sync_api import expect

from nextclip import Action


def test_videos_are_listed_removed_and_erased_after_a_question(store, server, visit, clips, tmp_path):
    long_name = f"<b>{'long' * 50}.mp4"
    gone = tmp_path / long_name
    gone.write_bytes((clips[0] / "clip-01.mp4").read_bytes() + b"\0\0\0\x08free")
    store.add(gone)
    shutil.move(gone, tmp_path / "elsewhere.mp4")
    store.annotate_video("clip-03.mp4", "bounce", [Action(5, 30)])
    person = visit(f"{server.url}/#videos")
    page, rows = person.page, person("table.videos tbody tr")

    expect(rows).to_have_count(13)
    expect(rows.filter(has_text=long_name)).to_contain_text("File is gone")
    expect(person(".videos-gone")).to_contain_text("1 video")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_label("clip-02.mp4").check()
    page.get_by_label("clip-03.mp4").check()
    page.get_by_label("Filter by video name").fill("03")  # a tick that is out of sight does not count
    page.get_by_role("button", name="Remove…").click()
    expect(person("dialog[open]")).to_contain_text("1 answer and 0 tracks")
    page.get_by_role("button", name="Remove 1 video").click()
    expect(rows).to_have_count(0)
    assert [video.name for video in store.videos(removed=True) if video.state == "removed"] == ["clip-03.mp4"]

    page.get_by_label("State").select_option("removed")
    page.get_by_role("button", name="Erase…").click()
    expect(person("dialog[open]")).to_contain_text("for good")
    person.press("Enter")  # in a hurry
    person.saved()
    assert len(store.annotations()) == 1
    page.get_by_label("This cannot be undone").check()
    page.get_by_role("button", name="Erase 1 video").click()
    expect(rows).to_have_count(0)
    assert (store.annotations(), len(store.videos(removed=True))) == ([], 12)
