"""The frame on screen is the frame that is stored."""

import base64
from fractions import Fraction

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

import nextclip
from nextclip.media.decoding import frames
from nextclip.media.scaling import Scaler
from tests.support import numbered
from tests.support.firefox import run_in_firefox
from tests.support.page import http_server

UNEVEN = np.random.default_rng(0).choice(
    [2, 5, 17, 33, 40, 70, 400], 70, p=[0.1, 0.1, 0.2, 0.3, 0.15, 0.12, 0.03]
)
VIDEOS = {
    "23.976.mp4": {"lengths": [1001] * 70, "unit": Fraction(1, 24000)},
    "29.97.mp4": {"lengths": [1001] * 420, "unit": Fraction(1, 30000)},
    "variable.mkv": {"lengths": [33, *UNEVEN.tolist()], "unit": Fraction(1, 1000)},
    "rotated.mov": {"lengths": [1] * 70, "unit": Fraction(1, 25), "quarter_turns": 1},
    "late.ts": {"lengths": [1] * 420, "unit": Fraction(1, 25), "codec": "mpeg2video", "first_stamp": 40},
}

# Presses the arrow key for each frame, and returns what the video element then holds, in grey.
# It averages pixels itself, as a canvas that shrinks a picture much leaves most of them out.
STEP_THROUGH = """async ([count, width, height]) => {
  const video = document.querySelector(".picture video"), seen = [];
  const transport = document.querySelector(".transport");
  let changed = () => {};
  new MutationObserver(() => changed()).observe(transport, {attributes: true});
  const fine = Math.ceil(video.videoWidth / width / 2);
  const [across, down] = [width * fine, height * fine];
  const canvas = new OffscreenCanvas(across, down).getContext("2d", {willReadFrequently: true});
  for (let step = 0; step < count; step++) {
    dispatchEvent(new KeyboardEvent("keydown", {key: step ? "ArrowRight" : "Home"}));
    while (transport.dataset.state !== "paused") await new Promise((resolve) => (changed = resolve));
    canvas.drawImage(video, 0, 0, across, down);
    const bytes = canvas.getImageData(0, 0, across, down).data, sums = new Float32Array(width * height);
    for (let y = 0, at = 0; y < down; y++) {
      for (let x = 0; x < across; x++, at += 4) {
        sums[((y / fine) | 0) * width + ((x / fine) | 0)] += bytes[at] + bytes[at + 1] + bytes[at + 2];
      }
    }
    const grey = String.fromCharCode(...sums.map((sum) => Math.round(sum / (3 * fine * fine))));
    seen.push([document.querySelector(".frame-number").textContent, btoa(grey)]);
  }
  return seen;
}"""


def pictures_in(steps, size):
    """Each frame number that the page named, with the picture that went with it."""
    return {
        int(number): np.frombuffer(base64.b64decode(data), np.uint8).reshape(size[::-1])
        for number, data in steps
    }


def step_through(person, count, size):
    return pictures_in(person.page.evaluate(STEP_THROUGH, [count, *size]), size)


def open_clip(person, server, name, frame):
    """Returns the clip, as the server describes it."""
    asked = {"video": name, "frame": frame}
    clip = person.page.request.post(f"{server.url}/api/call/GetClip", data=asked).json()["clip"]
    person.page.goto(f"{server.url}/#clip?video={name}&frame={frame}&label=seen")
    expect(person(".editor")).to_have_attribute("data-clip", str(clip["id"]))
    person.press("Home")
    person.rests_on(clip["start_frame"])
    return clip


def number_on_screen(person):
    shot = person.page.screenshot(clip=person(".picture").bounding_box(), type="jpeg")
    return numbered.number_in(cv2.imdecode(np.frombuffer(shot, np.uint8), cv2.IMREAD_GRAYSCALE))


@pytest.fixture(scope="module")
def numbered_project(tmp_path_factory):
    videos, folder = tmp_path_factory.mktemp("numbered"), tmp_path_factory.mktemp("project")
    for name, traits in VIDEOS.items():
        numbered.write_numbered(videos / name, **traits)
    with nextclip.open(folder) as project, http_server(folder) as server:
        project.add(videos)
        yield project, server


@pytest.mark.parametrize("name", VIDEOS)
def test_each_frame_shows_its_own_number_and_is_stored_under_it(visit, numbered_project, name):
    project, server = numbered_project
    person = visit(server.url)
    clip = open_clip(person, server, name, len(VIDEOS[name]["lengths"]) - 1)
    first, end = clip["start_frame"], clip["end_frame"]
    assert (first > 0) == (end > 300)  # a later clip is cut from the middle of its file

    count = min(end - first, 71)
    pictures = step_through(person, count, (60, 40))
    assert {frame: numbered.number_in(image) for frame, image in pictures.items()} == {
        frame: frame for frame in range(first, first + count)
    }

    person.press("End")
    assert person.rests_on(end - 1) == number_on_screen(person)
    for speed in ["0.25", "4"]:
        person.page.get_by_role("button", name=f"{speed}\N{MULTIPLICATION SIGN}", exact=True).click()
        person.press("Home", "Space")
        expect(person(".frame-number")).not_to_have_text(str(first))
        assert person("video").evaluate("video => video.playbackRate") == float(speed)
        person.press("Space")
        assert person.rests_on() == number_on_screen(person)

    person.step_to(first + 13, first)
    start = number_on_screen(person)
    person.press("i")
    person.drag(".film", (0.5, 0.5), (0.7, 0.5))
    person.rests_on()
    last = number_on_screen(person)
    person.press("o")
    person.draw((30, 50, 120, 80), (numbered.WIDTH, numbered.HEIGHT))
    person.press("Enter")
    person.saved()
    (stored,) = project.annotations(video=name)
    assert stored.actions == (nextclip.Action(start, last + 1, (30, 50, 120, 80)),)
    assert (stored.watched_start, stored.watched_end) == (first, end)


# Pauses after a stall, when the picture has run ahead of the last frame that the page heard of.
# Returns the number and the picture of the first moment at which the page says that it stands still.
PAUSE_WHEN_BUSY = """async () => {
  const transport = document.querySelector(".transport"), video = document.querySelector(".picture video");
  while (video.currentTime < 0.1) await new Promise(requestAnimationFrame);
  for (const until = performance.now() + 200; performance.now() < until; );
  dispatchEvent(new KeyboardEvent("keydown", {key: " "}));
  await new Promise((resolve) => {
    const check = () => transport.dataset.state === "paused" && resolve();
    new MutationObserver(check).observe(transport, {attributes: true});
  });
  const still = document.querySelector(".picture canvas");
  return [Number(document.querySelector(".frame-number").textContent), !still.hidden && still.toDataURL()];
}"""


def number_in_still(picture):
    assert picture, "the page called itself paused before it had the picture"
    content = np.frombuffer(base64.b64decode(picture.partition(",")[2]), np.uint8)
    return numbered.number_in(cv2.imdecode(content, cv2.IMREAD_GRAYSCALE))


def test_after_a_pause_on_a_busy_machine_the_number_is_that_of_the_picture(visit, numbered_project):
    _, server = numbered_project
    person = visit(server.url)
    open_clip(person, server, "29.97.mp4", 0)
    for _ in range(5):
        person.press("Home", "Space")
        number, picture = person.page.evaluate(PAUSE_WHEN_BUSY)
        assert number_in_still(picture) == number


@pytest.mark.parametrize("name", ["29.97.mp4", "variable.mkv"])
def test_firefox_shows_each_frame_under_its_own_number(numbered_project, name, tmp_path):
    script = f"""async () => {{
      const press = (key) => dispatchEvent(new KeyboardEvent("keydown", {{key}}));
      while (!document.querySelector(".picture video")) await new Promise(requestAnimationFrame);
      const steps = await ({STEP_THROUGH})([70, 60, 40]), pauses = [];
      while (pauses.length < 5) {{
        ["Home", " "].forEach(press);
        pauses.push(await ({PAUSE_WHEN_BUSY})());
      }}
      return [steps, pauses];
    }}"""
    folder = numbered_project[1].projects.settings.project
    steps, pauses = run_in_firefox(folder, f"#clip?video={name}&label=seen", script, tmp_path)
    shown = {frame: numbered.number_in(image) for frame, image in pictures_in(steps, (60, 40)).items()}
    assert shown == {frame: frame for frame in range(70)}
    assert [number_in_still(picture) for _, picture in pauses] == [number for number, _ in pauses]


def misplaced(shown, truth):
    """The frames that are clearly more like a neighbour than like themselves."""
    shown = shown - (shown - truth).mean()  # the two conversions to RGB round differently
    errors = np.array([np.square(truth - picture).mean(axis=(1, 2)) for picture in shown])
    return [at for at, row in enumerate(errors) if row[at] > row[max(at - 2, 0) : at + 3].min() * 1.1 + 0.01]


def test_every_frame_of_every_awkward_file_is_the_one_that_was_indexed(visit, shared, tmp_path):
    folder = shared / "formats" / "videos"
    with nextclip.open(tmp_path) as project, http_server(tmp_path) as server:
        project.add(folder)
        person = visit(server.url)
        videos = project.videos()
        assert len(videos) == 11  # the twelfth holds sound only
        for video in videos:
            size, seen = (64, 48), {}
            while len(seen) < video.frames:
                clip = open_clip(person, server, video.name, len(seen))
                shape = person(".picture").bounding_box()
                assert shape["width"] / shape["height"] == pytest.approx(video.width / video.height, 0.01)
                seen |= step_through(person, clip["end_frame"] - clip["start_frame"], size)
            stored = frames(folder / video.name)
            truth = np.array([Scaler(f.shown, size, "rgb24")(f.stored).mean(axis=2) for f in stored])
            shown = np.array([seen[frame] for frame in range(video.frames)], float)
            assert np.abs(shown - truth).mean() < 10, video.name
            assert misplaced(shown, truth) == [], video.name
            if video.name != "edts.mp4":  # which is black throughout
                assert misplaced(shown[1:], truth[:-1]), f"{video.name} could be a frame out unnoticed"
