"""The ML back end, called as Label Studio calls it."""

import httpx

CONFIG = """<View><Video name="v" value="$video" frameRate="$fps"/>
<TimelineLabels name="t" toName="v"><Label value="bounce"/><Label value="new"/></TimelineLabels></View>"""


def test_each_task_gets_its_suggestions_in_order(served, folder, clips):
    project = served(folder)
    url = f"{project.url}/label-studio/default"
    before = httpx.post(f"{url}/setup", json={"access_token": "secret"}).json()
    for name in ("clip-00.mp4", "clip-01.mp4", "clip-06.mp4"):
        project.annotate_video(name, "bounce", clips[1][name])
    tasks = [{"data": {"video": name, "fps": 30}} for name in ("absent.mp4", "s3://films/clip-03.mp4")]
    nothing, found = httpx.post(
        f"{url}/predict", json={"tasks": tasks, "label_config": CONFIG}, timeout=100
    ).json()["results"]
    best = project.detect("clip-03.mp4", "bounce")[0]
    assert nothing["result"] == []
    assert found["result"][0]["value"]["ranges"] == [{"start": best.start_frame + 1, "end": best.end_frame}]
    assert (
        found["model_version"]
        == httpx.post(f"{url}/setup").json()["model_version"]
        != before["model_version"]
    )
    refused = httpx.post(f"{url}/predict", json={"access_token": "secret"})
    assert (refused.status_code, "secret" in refused.text) == (400, False)


def test_the_quick_calls_wait_for_no_writer(served, folder):
    project = served(folder)
    with project.workspace.database.write():
        for method, call in [("GET", "health"), ("POST", "setup"), ("POST", "webhook")]:
            assert httpx.request(method, f"{project.url}/label-studio/default/{call}", timeout=60).is_success


def test_with_tokens_it_needs_one_and_a_webhook_stores_nothing(served, folder):
    project = served(folder, require_tokens=True)
    url, token = f"{project.url}/label-studio/default", project.create_token("annotator").secret
    assert [
        httpx.post(f"{url}/{call}", auth=("me", "wrong")).status_code for call in ("setup", "predict")
    ] == [401] * 2
    assert httpx.post(f"{url}/setup", auth=("me", token)).is_success
    forged = {
        "action": "ANNOTATION_CREATED",
        "annotation": {"result": []},
        "task": {"data": {"video": "clip-00.mp4"}},
    }
    assert httpx.post(f"{url}/webhook", json=forged).is_success
    assert project.annotations() == []
