"""Conflicts, labels and leases in the page."""

from playwright.sync_api import expect

from tests.support.answers import acts, standing


def disagree(store, video):
    store.annotate_video(video, "hug", acts((10, 50, (20, 20, 90, 90))), annotator="ann")
    store.annotate_video(video, "hug", acts((30, 70)), annotator="<b>bob</b>")


def button(at, name):
    return at.page.get_by_role("button", name=name, exact=True)


def test_conflicts_are_shown_side_by_side_and_settled_with_one_key(visit, server, store):
    for number in range(3):
        disagree(store, f"clip-0{number}.mp4")
    at = visit(f"{server.url}#conflicts")
    expect(at(".side h2")).to_have_text(["ann", "<b>bob</b>"])
    expect(at(".side .says")).to_have_text(["10–49 with a box", "30–69"])  # noqa: RUF001
    expect(at(".side-frame")).to_contain_text("frame")

    at.press_twice("2", "2", until=".conflict h2")
    expect(at(".bar")).to_contain_text("2 conflicts")
    expect(at(".conflict h2").first).to_have_text("clip-01.mp4")
    assert [conflict.video for conflict in store.conflicts()] == ["clip-01.mp4", "clip-02.mp4"]
    assert standing(store)[0] == (30, 70)

    at.press("U")
    expect(at(".conflict h2").first).to_have_text("clip-00.mp4")
    at.press("B")
    expect(at(".bar")).to_contain_text("2 conflicts")
    assert standing(store)[:2] == [(10, 50), (30, 70)]


def test_a_conflict_that_someone_else_has_settled_is_not_settled_again(visit, server, store):
    disagree(store, "clip-00.mp4")
    at = visit(f"{server.url}#conflicts")
    expect(at(".side")).to_have_count(2)
    store.settle(store.conflicts()[0], 1)
    at.press("2")
    expect(at(".conflict-body")).to_contain_text("No conflicts")
    assert standing(store) == [(10, 50)]


def test_labels_are_created_merged_and_deleted(visit, server, store):
    store.annotate_video("clip-00.mp4", "fal", acts((1, 9)))
    store.annotate_video("clip-00.mp4", "fall", acts((20, 29)))
    at = visit(f"{server.url}#labels")
    button(at, "Rename or merge").first.click()
    at.page.get_by_label("New name for fal").fill("Fall")
    button(at, "Merge into fall").click()
    expect(at("tbody .tag")).to_have_text(["fall"])
    assert standing(store) == [(1, 9), (20, 29)]

    at.page.get_by_label("New label").fill("hug")
    at.press("Enter")
    expect(at("tbody .tag")).to_have_text(["fall", "hug"])
    button(at, "Delete").first.dblclick()
    expect(at("tbody")).to_contain_text("2 answers with 2 actions")
    button(at, "Delete fall").click()
    expect(at("tbody .tag")).to_have_text(["hug"])
    at.press("U")
    expect(at("tbody .tag")).to_have_text(["fall", "hug"])
    assert standing(store) == [(1, 9), (20, 29)]


def test_the_blind_share_is_set_and_a_persons_answers_are_withdrawn(visit, server, store):
    at = visit(f"{server.url}#labels")
    expect(at.page.get_by_label("Share of clips")).to_have_value("0")
    at.page.get_by_label("Share of clips").fill("100")
    button(at, "Save").click()
    expect(at("#toast")).to_contain_text("100% of the clips")
    for name in ("ann", "bob"):
        store.annotate(store.select("hug", strategy="random", annotator=name)[0], acts((10, 50)))

    at.page.reload()
    expect(at("tbody")).to_contain_text("kappa 1.00 by frame, 1 of 1 action matched, in 1 clip")
    at.page.get_by_label("By this person").select_option("bob")
    button(at, "Count them").click()
    button(at, "Withdraw 1 answer").click()
    expect(at("tbody")).not_to_contain_text("kappa")
    assert [answer.withdrawn for answer in store.annotations()] == [False, True]


def test_a_batch_is_released_whole(visit, server, store):
    store.export(format="cvat", label="hug", next=5)
    store.select("hug", annotator="ann")
    at = visit(f"{server.url}#leases")
    expect(at("tbody tr").first).to_contain_text("exported batch")
    button(at, "Release").first.click()
    expect(at("tbody tr")).to_have_count(1)
    assert [lease.annotator for lease in store.leases()] == ["ann"]
