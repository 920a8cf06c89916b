"""Runs the code blocks of a page of the manual, in order, as a reader would type them."""

import os
import re
import shlex
import sys
from pathlib import Path

from tests.support.processes import Server, free_port
from tests.support.serving import wait_until

ROOT = Path(__file__).resolve().parents[2]
PAGES = ["README.md", *sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/*.md"))]

NOT_RUN = {
    "./run pytest": "it is this run",
    ".ci/run": "it is this run",
    "docker ": "there is no Docker engine",
    "helm test": "no pod runs; test_helm.py runs its container as a process",
    "npm install": ".ci/install-exchange has done it",
}

# A server is left running, as in a second terminal; TASK is the id that was printed last; and a
# benchmark is only imported.
_SHELL = r"""
set -eo pipefail
nextclip() {
    if [ "$1" = serve ]; then
        command nextclip "$@" --compute threads > serve.log 2>&1 &
        until grep -q '^Serving' serve.log; do kill -0 $! || { cat serve.log; return 1; }; sleep 0.1; done
    else
        command nextclip "${@/#TASK/$(grep -oE 'task-[0-9a-f]{12}' said.log | tail -n 1)}" | tee -a said.log
    fi
}
benchmark() { (cd "$CHECKOUT" && python -c "import benchmarks.$1"); }
touch said.log serve.log
"""


def script_of(page):
    parts = []
    for language, code in re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.M):
        assert language in ("sh", "python", "csv", ""), f"{page} has a block that is not run: {language}"
        if language == "python":
            parts.append(f"python -c {shlex.quote(code)}")
        elif language == "csv":
            parts.append(f"printf %s {shlex.quote(code)} > shown.csv; nextclip import shown.csv --dry-run")
        elif language == "sh":
            lines = [line for line in code.splitlines() if not line.startswith(tuple(NOT_RUN))]
            parts += [re.sub(r"^\./run (python -m benchmarks\.)?", _without_run, line) for line in lines]
    return "\n".join(parts)


def _without_run(match):
    return "benchmark " if match[1] else ""


def run_page(page, folder, env=None, places=None, before=""):
    """`places` maps what the page says to where that is here. Returns all that was printed."""
    port, script = free_port(), f"{_SHELL}{before}\n{script_of(page)}"
    for said, here in {"localhost:50051": f"127.0.0.1:{port}", **(places or {})}.items():
        script = script.replace(said, str(here))
    path = os.pathsep.join([str(Path(sys.executable).parent), str(ROOT / ".tools/bin"), os.environ["PATH"]])
    env = {
        "PATH": path,
        "CHECKOUT": str(ROOT),
        "NEXTCLIP_PORT": str(port),
        "NEXTCLIP_HTTP_PORT": "0",
        **(env or {}),
    }
    # The shell stays, so that its servers can be found and ended.
    ending = "trap 'echo \"The page ended with $?.\"; sleep 600' EXIT\n"
    shell = Server(folder / "page.log", ["bash", "-c", ending + script], None, env).start()
    try:
        wait_until(lambda: "The page ended with" in shell.log.read_text(), 280)
        said = shell.log.read_text()
    finally:
        shell.kill()
    assert "The page ended with 0." in said, said[-3000:]
    return said
