"""The loop against a real Label Studio. The annotator is simulated, in its API and once in its page."""

import json
import logging
import subprocess
from fractions import Fraction

import numpy as np
import pytest

from nextclip import Action
from nextclip.media import generated
from tests.support.exchange import labels_of
from tests.support.label_studio import PASSWORD, TOKEN, USER, under_sub_path
from tests.support.page import CHROMIUM, chromium
from tests.support.serving import COMMAND, wait_until

pytestmark = pytest.mark.timeout(900)
VIDEO = '<Video name="v" value="$film" frameRate="25" timelineHeight="150"/><Text name="n" value="$note"/>'
TIMELINE = f'<View><TimelineLabels name="t" toName="v"><Label value="bounce"/></TimelineLabels>{VIDEO}</View>'
LABELS = '<Labels name="l" toName="v"><Label value="bounce"/></Labels>'
BOXES = f'<View>{LABELS}{VIDEO}<VideoRectangle name="r" toName="v"/></View>'


def new_project(studio, config):
    number = studio.post("/api/projects/", json={"title": "test", "label_config": config}).json()["id"]
    return number, f"{studio.base_url}/projects/{number}/data?tab=1"


def tasks_in(studio, number):
    return studio.get("/api/tasks/", params={"project": number, "fields": "all"}).json()["tasks"]


def await_back_end(studio, project, number):
    wait_until(lambda: project.links()[0].sync_time)
    wait_until(lambda: studio.get("/api/webhooks/", params={"project": number}).json())


def span(start, end, tool="t", video="v"):
    value = {"ranges": [{"start": start, "end": end}], "timelinelabels": ["bounce"]}
    return {"id": f"s{start}", "from_name": tool, "to_name": video, "type": "timelinelabels", "value": value}


def answer(studio, task, *regions, **more):
    return (
        studio.post(f"/api/tasks/{task['id']}/annotations/", json={"result": regions, **more})
        .raise_for_status()
        .json()["id"]
    )


def test_clips_play_when_it_is_served_under_a_sub_path(studio, served, folder):
    project = served(folder)
    with under_sub_path(studio, "/tools/studio") as origin:
        number = project.link(
            "label-studio", f"{origin}/tools/studio", TOKEN, "bounce", ahead=1
        ).remote_project
        assert project.sync() == [""]
        (task,) = tasks_in(studio, number)
        assert studio.get(origin + task["data"]["video"]).headers["content-type"] == "video/mp4"


def test_erasing_a_video_deletes_its_task_and_its_clip(studio, served, folder):
    project, (number, url) = served(folder), new_project(studio, TIMELINE)
    project.link("label-studio", url, TOKEN, ahead=2)
    project.sync()
    erased, kept = tasks_in(studio, number)
    project.remove_videos([erased["data"]["name"]], erase=True)
    assert [task["id"] for task in tasks_in(studio, number)] == [kept["id"]]
    assert [studio.get(task["data"]["film"]).is_success for task in (erased, kept)] == [False, True]


def test_ten_rounds_by_webhook(studio, served, folder, clips, caplog):
    caplog.set_level(logging.DEBUG)
    project, truth = served(folder, running=True), clips[1]
    project.annotate_video("clip-00.mp4", "bounce", truth["clip-00.mp4"])
    number = project.link("label-studio", str(studio.base_url), TOKEN, ahead=2).remote_project
    await_back_end(studio, project, number)
    order = []
    for done in range(1, 11):
        wait_until(lambda: project.links()[0].waiting == min(2, 12 - done))  # noqa: B023
        task = studio.get(f"/api/projects/{number}/next/").json()
        assert task["predictions"][0]["model_version"].startswith("nextclip")
        assert task["data"]["fps"] == 30
        order.append(task["id"])
        answer(
            studio,
            task,
            *(span(a.start_frame + 1, a.end_frame, "actions", "video") for a in truth[task["data"]["name"]]),
        )
        wait_until(lambda: project.links()[0].answered == done)  # noqa: B023

    assert order == sorted(order)
    assert len(labels_of(project)) == 11
    for video, _, start, end, actions in labels_of(project)[1:]:
        assert (start, end, actions) == (0, 120, [(a.start_frame, a.end_frame, None) for a in truth[video]])
    assert project.annotations()[-1].annotator == USER
    assert any(
        p["result"]
        for task in tasks_in(studio, number)
        for p in task["predictions"]
        if p["model_version"] != "nextclip"
    )
    assert TOKEN not in caplog.text


def test_polling_learns_changes_deletions_and_skips(studio, served, folder):
    project, (number, url) = served(folder), new_project(studio, TIMELINE)
    project.link("label-studio", url, TOKEN)
    assert project.sync() == [""]
    first, second, third = tasks_in(studio, number)
    made = answer(studio, first, span(26, 50))
    answer(studio, second, was_cancelled=True)
    studio.delete(f"/api/tasks/{third['id']}/")
    project.sync()
    name = first["data"]["name"]
    assert labels_of(project) == [(name, "bounce", 0, 120, [(30, 60, None)])]  # 25 ticks a second, 30 frames
    (link,) = project.links()
    assert (link.waiting, link.answered, link.skipped, project.status().leased_clips) == (3, 1, 1, 3)

    studio.patch(f"/api/annotations/{made}/", json={"result": []})
    project.sync()
    assert labels_of(project) == [(name, "bounce", 0, 120, [])]
    project.annotate_video(name, "bounce", [Action(1, 2)], watched=(0, 10))
    version = project.status().version
    project.sync()
    assert project.status().version == version

    studio.delete(f"/api/annotations/{made}/")
    project.sync()
    assert labels_of(project) == [(name, "bounce", 0, 10, [(1, 2, None)])]
    project.unlink(link)
    assert (project.links(), project.status().leased_clips) == ([], 0)


def test_boxes_in_the_teams_own_tasks_are_learned_and_suggested(studio, served, folder, clips):
    project, (number, url) = served(folder, running=True), new_project(studio, BOXES)
    for name in ("clip-00.mp4", "clip-01.mp4", "clip-06.mp4"):
        project.annotate_video(name, "bounce", clips[1][name])
    films = [
        {"note": "", "film": f"/data/local-files/?d=films/{name}.mp4"}
        for name in ("unknown", "clip-02", "clip-03")
    ]
    studio.post(f"/api/projects/{number}/import", json=films)
    unknown, own, unlabelled = tasks_in(studio, number)
    keys = [
        {"frame": 26, "enabled": True, "x": 10, "y": 20},
        {"frame": 50, "enabled": False, "x": 30, "y": 20},
    ]
    value = {
        "labels": ["bounce"],
        "sequence": [{**key, "width": 10, "height": 25, "rotation": 0} for key in keys],
    }
    for task in (unknown, own):
        answer(
            studio,
            task,
            {"id": "a", "from_name": "r", "to_name": "v", "type": "videorectangle", "value": value},
        )
    project.link("label-studio", url, TOKEN, ahead=1)
    await_back_end(studio, project, number)
    assert ("clip-02.mp4", "bounce", 0, 120, [(30, 60, (32, 48, 96, 60))]) in labels_of(project)
    assert "films/unknown.mp4" in project.links()[0].problem

    chosen = {"selectedItems": {"all": False, "included": [unlabelled["id"]]}}
    studio.post(
        "/api/dm/actions", params={"id": "retrieve_tasks_predictions", "project": number}, json=chosen
    )
    (predicted,) = studio.get("/api/predictions/", params={"task": unlabelled["id"]}).json()
    first, last = predicted["result"][0]["value"]["sequence"]
    best = project.detect("clip-03.mp4", "bounce")[0]
    assert (first["frame"] - 1, last["frame"]) == pytest.approx(
        (best.start_frame / 1.2, best.end_frame / 1.2), abs=1
    )
    assert (first["x"], first["height"], last["enabled"]) == pytest.approx(
        (best.box.x / 3.2, best.box.h / 2.4, False)
    )


def test_the_commands_link_with_a_personal_token_and_an_export_imports_the_same(studio, folder, tmp_path):
    def run(*arguments):
        done = subprocess.run([*COMMAND, *arguments, "--project", folder], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    personal = studio.post("/api/token/").raise_for_status().json()["token"]
    number, url = new_project(studio, TIMELINE)
    assert f"/projects/{number}" in run("link", "label-studio", url, "--token", personal, "--ahead", "2")
    first, second = tasks_in(studio, number)
    answer(studio, first, span(26, 50))
    answer(studio, second)
    run("sync")
    export = studio.get(f"/api/projects/{number}/export", params={"exportType": "JSON"})
    (tmp_path / "export.json").write_bytes(export.content)
    assert "1 action, 1 negative in 2 videos" in (report := run("import", tmp_path / "export.json"))
    assert "Stored 0 new; 2 unchanged" in report


def test_our_export_passes_through_label_studio_unchanged(studio, served, folder, tmp_path):
    project = served(folder)
    project.annotate_video("clip-00.mp4", "bounce", [Action(3, 9, (1.5, 2, 30, 40)), Action(50, 120)])
    project.annotate_video("clip-01.mp4", "bounce", [])
    project.track(
        "clip-02.mp4", {4: (1, 2, 30, 40), 5: None, 6: (3, 4, 30, 40)}, label="bounce", frames=(4, 7)
    )
    tools = '<TimelineLabels name="actions" toName="video"><Label value="bounce"/></TimelineLabels>'
    tools += '<Labels name="l" toName="video"><Label value="bounce"/></Labels>'
    tools += '<VideoRectangle name="box" toName="video"/>'
    number, _ = new_project(
        studio, f'<View>{tools}<Video name="video" value="$video" frameRate="$fps"/></View>'
    )
    studio.post(
        f"/api/projects/{number}/import", json=json.loads(project.export(format="label-studio").content)
    ).raise_for_status()
    (tmp_path / "back.json").write_bytes(studio.get(f"/api/projects/{number}/export?exportType=JSON").content)
    report = project.import_labels(tmp_path / "back.json")
    assert (report.actions, report.negatives, report.key_frames, report.stored, report.notes) == (
        2,
        1,
        3,
        0,
        (),
    )


_NUMBER_ABOVE = """last => {
  const canvas = document.querySelector('.lsf-video-canvas__view canvas');
  if (!canvas) return null;
  const row = canvas.getContext('2d').getImageData(0, canvas.height >> 1, canvas.width, 1).data;
  const lit = [...Array(canvas.width).keys()].filter(x => row[4 * x + 2] > 200);
  const isSet = bit => row[4 * Math.round(lit[0] + (bit + 0.5) * lit.length / 10)] > 128;
  const number = [...Array(10).keys()].reduce((sum, bit) => sum + isSet(bit) * 2 ** bit, 0);
  return number > last ? number : null;
}"""


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
def test_the_frames_on_label_studios_screen_are_the_frames_stored(studio, served, tmp_path):
    def numbered(frame):  # ten stripes on blue, white for each bit that is set
        picture = np.full((180, 320, 3), (0, 0, 255), np.uint8)
        picture[:, np.repeat([bool(frame >> bit & 1) for bit in range(10)], 32)] = 255
        return picture

    generated.write_video(tmp_path / "numbered.mp4", map(numbered, range(500)), Fraction(30000, 1001))
    project, (number, url) = served(tmp_path / "project"), new_project(studio, TIMELINE)
    project.add(tmp_path / "numbered.mp4")
    project.link("label-studio", url, TOKEN, ahead=10)
    project.sync()
    task = max(tasks_in(studio, number), key=lambda task: task["data"]["nextclip"]["clip"])
    assert task["data"]["nextclip"]["clip"][0] > 0

    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1400, "height": 1000})
        page.set_default_timeout(180_000)
        page.route(
            lambda address: not address.startswith(("http://127.0.0.1:", "blob:", "data:")),
            lambda route: route.abort(),
        )
        page.goto(f"{studio.base_url}/user/login/?next=/projects/{number}/data%3Ftask={task['id']}")
        page.fill("#email", USER)
        page.fill("#password", PASSWORD)
        page.press("#password", "Enter")
        seen = [0]  # for each of Label Studio's frames from 1 on, the number in the picture
        while len(seen) <= 18:
            seen.append(page.wait_for_function(_NUMBER_ABOVE, arg=seen[-1]).json_value())
            page.click(".lsf-frames-control")
            page.fill(".lsf-frames-control input", str(len(seen)))
            page.keyboard.press("Enter")
        page.click(".lsf-label")
        timeline = page.locator(".lsf-timeline-frames__scroll").bounding_box()
        left, middle = timeline["x"] + 150, timeline["y"] + timeline["height"] / 2
        page.mouse.move(left + 16 * 6.5, middle)
        page.mouse.down()
        page.mouse.move(left + 16 * 16.5, middle, steps=5)
        page.mouse.up()
        with page.expect_response(
            lambda reply: reply.request.method == "POST" and "/annotations" in reply.url
        ) as saved:
            page.get_by_role("button", name="Submit current annotation").click()
        assert saved.value.json()["result"][0]["value"]["ranges"] == [{"start": 7, "end": 17}]

    project.sync()
    start, end = task["data"]["nextclip"]["clip"]
    assert seen[1] == start
    assert labels_of(project) == [("numbered.mp4", "bounce", start, end, [(seen[7], seen[18], None)])]
