"""Drawn work outlives reloads, leases and servers; other sites and strangers stay out."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from nextclip import Action
from nextclip.values.errors import NotReady
from tests.support.page import http_server
from tests.support.serving import wait_until

DRAWN = Action(10, 31, (40, 60, 100, 80))


def draw(person):
    name = person.clip()
    person.step_to(10)
    person.press("i")
    person.step_to(30)
    person.press("o")
    person.draw(DRAWN.box)
    return name


def answers(store):
    return [(each.video, each.actions) for each in store.annotations()[5:]]


def test_a_reload_keeps_the_clip_and_what_is_drawn(visit, taught, server):
    person = visit(f"{server.url}/#label")
    name = draw(person)
    person.page.reload()
    assert person.answer("Enter") == name
    person.saved()
    assert answers(taught) == [(name, (DRAWN,))]


def test_a_closed_tab_gives_its_clips_back_and_leaves_its_drawing_for_the_next(visit, taught, server):
    person = visit(f"{server.url}/#label")
    name = draw(person)
    expect(person(".curves polyline")).to_be_attached()
    closed, person.page = person.page, person.page.context.new_page()
    wait_until(lambda: taught.status().leased_clips == 2)
    closed.close(run_before_unload=True)
    wait_until(lambda: taught.status().leased_clips == 0)
    person.page.goto(server.url)
    person(".unsaved").get_by_text(name).click()
    person.clip()
    person.press("Enter")
    person.saved()
    assert answers(taught) == [(name, (DRAWN,))]


def test_an_answer_is_stored_though_its_lease_ran_out(visit, taught, server):
    person = visit(f"{server.url}/#label")
    name = draw(person)
    taught.release_leases(everyone=True)
    taught.annotate_video(name, "bounce", [], annotator="other")
    person.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(person.page.get_by_text("This clip has gone to someone else")).to_be_visible()
    person.answer("Enter")
    person.go("Review")
    expect(person("tbody tr").first.locator(".state")).to_have_text("conflict")
    assert answers(taught) == [(name, ()), (name, (DRAWN,))]


def test_a_save_waits_visibly_for_a_restarted_server(visit, taught, folder):
    with http_server(folder) as server:
        person = visit(f"{server.url}/#label")
        name = draw(person)
    person.press("Enter")
    expect(person(".alert")).to_contain_text("1 change not saved yet")
    with http_server(folder, http_port=server.address.rpartition(":")[2]):
        person.saved()
        expect(person(".alert")).to_have_count(0)
        person.clip(other_than=name)
    assert answers(taught) == [(name, (DRAWN,))]


def test_a_save_whose_receipt_is_lost_survives_a_reload_and_is_stored_once(visit, taught, server):
    person = visit(f"{server.url}/#label")
    name = draw(person)
    person.page.route("**/api/call/Annotate", lambda route: (route.fetch(), route.abort()), times=1)
    with person.page.expect_event("requestfailed", lambda request: request.url.endswith("/Annotate")):
        person.press("Enter")
    person.page.reload()
    person.clip(other_than=name)
    person.saved()
    assert answers(taught) == [(name, (DRAWN,))]


def test_a_refused_save_keeps_its_drawing(visit, taught, server):
    person = visit(f"{server.url}/#label")
    name = draw(person)
    refusal = {"status": 400, "json": {"message": "The reason."}}
    person.page.route("**/api/call/Annotate", lambda route: route.fulfill(**refusal), times=1)
    person.answer("Enter")
    expect(person(".alert")).to_contain_text(
        f"Not saved: {name}: bounce, frames 10\N{EN DASH}30. The reason."
    )
    person.page.reload()
    person(".alert").get_by_text("Open").click()
    expect(person(".clip-view .mark")).to_have_count(1)
    person.press("Enter")
    person.saved()
    assert answers(taught) == [(name, (DRAWN,))]


def test_a_clip_whose_file_is_gone_can_only_be_skipped(visit, taught, server, monkeypatch):
    def gone(_):
        raise NotReady("The file has moved or changed.")

    monkeypatch.setattr(server.projects.open().folder, "video_file", gone)
    person = visit(f"{server.url}/#label")
    expect(person(".notice")).to_contain_text("The file has moved or changed.")
    person.press("n", "s")
    person.saved()
    assert (answers(taught), taught.status().labels[0].unlabelled_clips) == ([], 6)


class BlankPage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()


# Whatever a script can try: none may answer with the project's content.
REACH_ACROSS = """async (url) => {
  const body = JSON.stringify({video: "clip-07.mp4", answers: [{label: "bounce", actions: []}]});
  const unasked = {method: "POST", mode: "no-cors", body: new Blob([body])};
  await fetch(`${url}/api/call/Annotate`, unasked).catch(() => {});
  const picture = Object.assign(new Image(), {src: `${url}/api/preview.jpg?video=clip-07.mp4&start=0&end=9`});
  const attempts = [fetch(`${url}/api/session`), picture.decode()];
  return (await Promise.allSettled(attempts)).map(({status}) => status);
}"""


def test_another_site_in_the_same_browser_can_neither_read_nor_write(visit, taught, server):
    person = visit(server.url)
    expect(person(".tile")).to_have_count(12)
    with ThreadingHTTPServer(("127.0.0.1", 0), BlankPage) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        other = person.page.context.new_page()
        for host in ("127.0.0.1", "other.test"):
            other.goto(f"http://{host}:{site.server_port}")
            assert other.evaluate(REACH_ACROSS, server.url) == ["rejected", "rejected"]
        site.shutdown()
    assert other.goto(f"{server.url}/api/session".replace("127.0.0.1", "other.test")).status == 403
    assert answers(taught) == []
