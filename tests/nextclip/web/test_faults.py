"""Drawn work outlives reloads, leases and servers; other sites and strangers stay out."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from nextclip import Action
from nextclip.store.tables import tasks
from nextclip.values.errors import NotReady
from tests.support.page import http_server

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


def test_a_closed_tab_leaves_its_drawing_for_the_next(visit, taught, server):
    person = visit(f"{server.url}/#label")
    name = draw(person)
    closed, person.page = person.page, person.page.context.new_page()
    closed.close()
    person.page.goto(server.url)
    person(".unsaved").get_by_text(name).click()
    person.clip()
    person.press("Enter")
    person.saved()
    assert answers(taught) == [(name, (DRAWN,))]


def test_an_answer_is_stored_though_its_lease_ran_out(visit, taught, server):
    person = visit(f"{server.url}/#label")
    name = draw(person)
    with server.projects.open().database.write() as db:
        task = person.page.evaluate(
            "Object.entries(sessionStorage).find(([key]) => key.endsWith('/turn'))[1]"
        )
        tasks.renew(db, tasks.get(db, re.search(r"task-\w+", task)[0]), seconds=-1)
    taught.annotate_video(name, "bounce", [], annotator="other")
    person.page.reload()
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
    person.page.route("**/api/annotate", lambda route: (route.fetch(), route.abort()), times=1)
    with person.page.expect_event("requestfailed", lambda request: request.url.endswith("/annotate")):
        person.press("Enter")
    person.page.reload()
    person.clip(other_than=name)
    person.saved()
    assert answers(taught) == [(name, (DRAWN,))]


def test_a_refused_save_keeps_its_drawing(visit, taught, server):
    person = visit(f"{server.url}/#label")
    name = draw(person)
    refusal = {"status": 400, "json": {"message": "The reason."}}
    person.page.route("**/api/annotate", lambda route: route.fulfill(**refusal), times=1)
    person.answer("Enter")
    expect(person(".alert")).to_contain_text(f"The answer for {name} was not saved. The reason.")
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
  const body = JSON.stringify({video: "clip-07.mp4", actions: {bounce: []}, request_id: "foreign"});
  const unasked = {method: "POST", mode: "no-cors", body: new Blob([body])};
  await fetch(`${url}/api/annotate`, unasked).catch(() => {});
  const picture = Object.assign(new Image(), {src: `${url}/api/preview.jpg?video=clip-07.mp4&start=0&end=9`});
  const attempts = [fetch(`${url}/api/clips`), picture.decode()];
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
    assert other.goto(f"{server.url}/api/clips".replace("127.0.0.1", "other.test")).status == 403
    assert answers(taught) == []


def test_with_tokens_the_page_signs_in_and_keeps_work_through_a_lost_session(visit, taught, folder):
    token = taught.create_token("annotator").secret
    with http_server(folder, require_tokens=True) as server:
        person = visit(f"{server.url}/#label".replace("127.0.0.1", "labels.test"))

        def sign_in(secret):
            person.page.get_by_label("Token").fill(secret)
            person.press("Enter")

        sign_in("wrong")
        expect(person(".problem")).to_contain_text("The token is not one of project 'default'")
        for path in ("clips", "preview.jpg?video=clip-00.mp4&start=0&end=9", "export?format=csv", "tracks"):
            assert person.page.evaluate(f"fetch('api/{path}').then(({{status}}) => status)") == 401
        sign_in(token)
        name = draw(person)
        assert person.page.evaluate("document.cookie") == ""
        person.page.context.clear_cookies()
        person.press("Enter")
        sign_in(token)
        person.clip()
        if person.clip() == name:  # the session's end was noticed before the key
            person.answer("Enter")
        person.saved()
    assert answers(taught) == [(name, (DRAWN,))]
