"""What Label shows when it finds, audits or asks for a second opinion, and what a search leads to."""

from playwright.sync_api import expect

from nextclip import Action
from tests.support.page import standing


def test_find_suggests_and_audit_shows_nothing_of_the_detector(visit, taught, server):
    person = visit(server.url)
    person.go("Find", "One by one")
    assert person.clip() in ("clip-06.mp4", "clip-09.mp4")
    expect(person(".offered")).to_be_visible()
    expect(person("#top [aria-current]")).to_have_text("Find")

    person.go("Audit")
    expect(person(".reason")).to_contain_text("audit")
    expect(person(".suggestion, .suggested, .box, .curves:visible")).to_have_count(0)
    person.press("a")  # there is nothing to accept
    name = person.answer("n")
    person.saved()
    assert [(each.video, each.actions) for each in taught.annotations()[5:]] == [(name, ())]


def test_a_second_opinion_is_given_without_the_first(visit, store, server):
    (task,) = store.select("bounce", count=1, annotator="first")
    store.annotate(task, [Action(5, 9)])
    store.set_blind_share(1)
    person = visit(server.url)
    person.page.get_by_label("Your name").fill("second")
    person.go("Label")
    assert person.clip() == task.video
    expect(person(".mark, .suggestion")).to_have_count(0)
    person.press("n")
    person.saved()
    assert [conflict.video for conflict in store.conflicts()] == [task.video]


def test_the_region_asked_about_is_drawn_where_its_path_is(visit, taught, server):
    def with_region(route):
        response = route.fetch().json()
        path = [[10, [0, 0, 32, 24]], [30, [160, 120, 32, 24]]]
        region = {
            "label": "bounce",
            "start_frame": 10,
            "end_frame": 31,
            "box": [0, 0, 192, 144],
            "path": path,
        }
        response["tasks"][0] |= {"suggestions": [], "region": region}
        route.fulfill(json=response)

    person = visit(server.url)
    person.page.route("**/Select", with_region, times=1)
    person.go("Label")
    person.clip()
    person.step_to(20)
    picture, box = (person(part).bounding_box() for part in (".picture", ".box.dashed"))
    assert round(320 * (box["x"] - picture["x"]) / picture["width"]) == 80


def test_a_match_of_a_search_opens_as_a_suggestion(visit, taught, server):
    person = visit(f"{server.url}/#search?text=ball")
    expect(person(".notice")).to_contain_text("no appearance model")
    (clip,) = taught.clips("clip-07")
    match = {"video": clip.name, "video_id": clip.video_id, "width": 320, "height": 240, "box": None}
    matches = [match | {"start_frame": 20, "end_frame": 50, "score": 0.3}]
    person.page.route("**/Search", lambda route: route.fulfill(json={"matches": matches}))
    person.page.get_by_role("button", name="Search").click()
    person(".tile a").click()
    person.clip()
    assert standing(taught, clip.name) == {}
    person.press("a")
    expect(person.page.get_by_label("What happens")).to_have_value("ball")
    person.saved()
    assert standing(taught, clip.name) == {"bounce": (Action(20, 50),)}
