"""Runs a script in the page in Firefox. Playwright cannot drive Debian's build, so the page reports back."""

import json
import os
import queue
import shutil
import signal
import subprocess
from typing import Annotated

import httpx
import pytest
from fastapi import APIRouter, Body, Response

from tests.support.page import http_server

_PATIENCE_SECONDS = 240
_SETTINGS = {
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # it looks up no name
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}
_REPORT = """const running = ({script})();
const outcome = await running.then((value) => ({{value}}), (error) => ({{error: String(error)}}));
const headers = {{"Content-Type": "application/json"}};
await fetch("outcome", {{method: "POST", headers, body: JSON.stringify(outcome)}});"""


def run_in_firefox(folder, view, script, profile):
    """Serves the project, opens the view, and returns what the async function `script` resolves to."""
    firefox = shutil.which("firefox-esr") or pytest.skip("needs firefox-esr on PATH")
    outcomes, routes = queue.Queue(), APIRouter()

    @routes.get("/probed")
    def page():
        probe = '<script type="module" src="probe.js"></script></head>'
        return Response(httpx.get(server.url).text.replace("</head>", probe), media_type="text/html")

    @routes.get("/probe.js")
    def probe():
        return Response(_REPORT.format(script=script), media_type="text/javascript")

    @routes.post("/outcome")
    def report(outcome: Annotated[dict, Body()]):
        outcomes.put(outcome)

    settings = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _SETTINGS.items())
    (profile / "user.js").write_text("".join(settings))
    with http_server(folder, [routes]) as server:
        command = [firefox, "--headless", "--no-remote", "--profile", profile, f"{server.url}/probed{view}"]
        with subprocess.Popen(
            command, env={**os.environ, "HOME": str(profile)}, start_new_session=True
        ) as browser:
            try:
                outcome = outcomes.get(timeout=_PATIENCE_SECONDS)
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
    assert "error" not in outcome, outcome["error"]
    return outcome["value"]
