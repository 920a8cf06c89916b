"""Each answer carries the name, and goes under the token, of the person who gave it."""

from playwright.sync_api import expect

from tests.support.page import http_server


def sign_in(person, secret):
    person.page.get_by_label("Token").fill(secret)
    person.press("Enter")


def given(store):
    return [(each.video, each.annotator) for each in store.annotations()[5:]]


def test_each_window_keeps_its_own_name(visit, taught, server):
    first = visit(f"{server.url}/#label")
    first.page.get_by_label("Your name").fill("first")
    second = first.window(f"{server.url}/#label")
    expect(second.page.get_by_label("Your name")).to_have_value("first")
    second.page.get_by_label("Your name").fill("second")
    first.page.reload()
    answered = []
    for person, name in ((first, "first"), (second, "second")):
        person.press("Escape")
        answered.append((person.answer("n"), name))
        person.saved()
    assert given(taught) == answered


def test_work_outlives_a_lost_session_and_is_sent_under_the_same_token(visit, taught, folder):
    token = taught.create_token("annotator", name="first").secret
    with http_server(folder, require_tokens=True) as server:
        person = visit(f"{server.url}/#label".replace("127.0.0.1", "labels.test"))
        sign_in(person, "wrong")
        expect(person(".problem")).to_contain_text("token")
        asked = "([path, options]) => fetch(`api/${path}`, options).then(({status}) => status)"
        post = {"method": "POST", "body": "{}", "headers": {"Content-Type": "application/json"}}
        for request in (["call/ListClips", post], ["preview.jpg?video=clip-00.mp4&start=0&end=9", {}]):
            assert person.page.evaluate(asked, request) == 401
        sign_in(person, token)
        name = person.clip()
        assert person.page.evaluate("document.cookie") == ""
        assert person.page.evaluate(asked, ["call/ListTokens", post]) == 403

        person.page.route("**/Annotate", lambda route: route.abort())
        person.press("n")
        expect(person(".alert")).to_contain_text("1 change not saved yet")
        person.page.context.clear_cookies()
        expect(person(".sign-in")).to_be_visible()
        person.page.unroute("**/Annotate")
        sign_in(person, token)
        person.saved()
    assert given(taught) == [(name, "first")]


def test_a_revoked_sign_in_says_so_and_its_work_is_not_sent_under_the_next(visit, taught, folder):
    first, second = (taught.create_token("annotator", name=name) for name in ("first", "second"))
    with http_server(folder, require_tokens=True) as server:
        person = visit(f"{server.url}/#label")
        sign_in(person, first.secret)
        unsent = person.clip()
        person.page.route("**/Annotate", lambda route: route.abort())
        person.press("n")
        taught.revoke_token(first.id)
        expect(person(".sign-in .hint")).to_contain_text("revoked")
        person.page.unroute("**/Annotate")

        sign_in(person, second.secret)
        expect(person(".alert")).to_contain_text(f"{unsent}: not here. first did this under another sign-in")
        person.press("u")
        expect(person("#toast")).to_have_text("There is nothing to undo.")
        name = person.answer("n")
        person.saved()
    assert given(taught) == [(name, "second")]
