"""The page's server, and Chromium to drive it."""

import contextlib
import os
import re
import shutil
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from nextclip.runtime.projects import Projects
from nextclip.values.settings import load_settings
from nextclip.web.server import HttpServer

_PATIENCE = 1000 * int(os.environ.get("PAGE_PATIENCE_SECONDS", "120"))
expect.set_options(timeout=_PATIENCE)

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

# The second comes as soon as another clip is on screen, however slow the machine is.
_TWICE = """async ([first, second, until]) => {
  const name = () => document.querySelector(until)?.textContent;
  const buttons = () => [...document.querySelectorAll(".decisions button")];
  const press = (what) => what.length === 1
    ? dispatchEvent(new KeyboardEvent("keydown", {key: what}))
    : buttons().find((button) => button.textContent.startsWith(what)).click();
  const before = name();
  await new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if ([before, undefined].includes(name())) return;
      observer.disconnect();
      resolve(press(second));
    });
    observer.observe(document.body, {childList: true, subtree: true});
    press(first);
  });
}"""


@contextlib.contextmanager
def http_server(folder, routers=(), **settings):
    """Yields the server, with its `projects`."""
    settings = load_settings(**{"project": folder, "http_port": 0, **settings})
    with contextlib.closing(Projects(settings)) as projects:
        server = HttpServer(projects, routers)
        server.projects = projects
        server.start()
        try:
            yield server
        finally:
            server.stop()


@contextlib.contextmanager
def chromium():
    """It looks up no name, and takes every name under .test for this machine."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)


def standing(project, video):
    """The actions that hold in the video, by label."""
    return {stretch.label: stretch.actions for stretch in project.watched() if stretch.video == video}


class Visit:
    """One person at the page, at a laptop's size."""

    def __init__(self, browser, url, faults=None):
        """Given the `faults` of another visit, `browser` is that visit's context."""
        context = browser.new_context(viewport={"width": 1280, "height": 720}) if faults is None else browser
        self.page = context.new_page()
        self.page.set_default_timeout(_PATIENCE)
        self.faults = [] if faults is None else faults
        own = urlsplit(url).netloc

        def check(request):
            if urlsplit(request.url.removeprefix("blob:")).netloc not in (own, ""):
                self.faults.append(f"It asked for {request.url}")

        self.page.on("request", check)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.goto(url)

    def __call__(self, selector):
        return self.page.locator(selector)

    def press(self, *keys):
        """Each key but those that move the picture waits until the page has been seen, as a person's does."""
        for key in keys:
            if not re.search("Arrow|Home|End", key):
                self.glance()
            self.page.keyboard.press(key)

    def press_twice(self, first, second, until):
        """Keys or buttons. The second is pressed the instant that the text of `until` changes."""
        self.glance()
        self.page.evaluate(_TWICE, [first, second, until])

    def glance(self):
        self.page.wait_for_function("() => !document.body.ariaDisabled")

    def window(self, url):
        """Another window of the same browser, which shares its cookies and its storage."""
        return Visit(self.page.context, url, self.faults)

    def go(self, section, tab=None):
        self("#top nav").get_by_text(section).click()
        if tab:
            self("nav.segments").get_by_text(tab).click()

    def name_labels(self, *labels):
        """In Start."""
        for label in labels:
            self.page.get_by_label("New label").fill(label)
            self.press("Enter")

    def clip(self, other_than=None):
        """The name of the clip on screen, once there is one."""
        expect(self(".clip-name")).not_to_have_text(other_than or "")
        return self(".clip-name").inner_text()

    def answer(self, key):
        """Presses the key and waits for the next clip. Returns the name of the one answered."""
        name = self.clip()
        self.press(key)
        self.clip(other_than=name)
        return name

    def step_to(self, frame, first=0):
        tens, ones = divmod(frame - first, 10)
        self.press("Home", *["Shift+ArrowRight"] * tens, *["ArrowRight"] * ones)
        self.rests_on(frame)

    def mark(self, first, last):
        """With the keys, in a clip that starts at frame 0."""
        self.clip()
        for key, frame in (("i", first), ("o", last)):
            self.step_to(frame)
            self.press(key)

    def rests_on(self, frame=None):
        """Waits until the picture stands still. Returns the frame that the page says it is."""
        if frame is not None:
            expect(self(".frame-number")).to_have_text(str(frame))
        expect(self(".transport")).to_have_attribute("data-state", "paused")
        return int(self(".frame-number").inner_text())

    def drag(self, selector, start, end):
        """From one point of the element to another, each given in shares of its width and height."""
        area = self(selector).bounding_box()
        for (x, y), then in ((start, self.page.mouse.down), (end, self.page.mouse.up)):
            self.page.mouse.move(area["x"] + x * area["width"], area["y"] + y * area["height"], steps=2)
            then()

    def draw(self, box, size=(320, 240)):
        (x, y, w, h), (width, height) = box, size
        self.drag(".picture", (x / width, y / height), ((x + w) / width, (y + h) / height))

    def saved(self):
        expect(self(".saving")).to_have_text("All saved")
