"""The contract, and clients that know nothing but the contract."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np

import nextclip
from nextclip.media import generated
from tests.support.exchange import labels_of, tool
from tests.support.serving import grpc_server

ROOT = Path(__file__).resolve().parents[3]


def run(*command, cwd=ROOT, status=0):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def test_the_protos_pass_lint_with_everything_documented():
    assert run(tool("buf"), "lint") == ""


def test_nothing_breaks_the_released_contract_and_a_break_would_show(tmp_path):
    breaking = [tool("buf"), "breaking", "--against", ROOT / "protos/released.binpb"]
    assert run(*breaking) == ""
    shutil.copytree(ROOT / "protos", tmp_path / "protos")
    shutil.copy(ROOT / "buf.yaml", tmp_path)
    values = tmp_path / "protos/nextclip/v1/values.proto"
    values.write_text(values.read_text().replace("double x = 1", "int32 x = 1"))
    assert '"Box" changed type' in run(*breaking, cwd=tmp_path, status=100)


def test_the_walk_through_with_grpcurl_works_as_written(folder, tmp_path):
    tool("grpcurl")
    generated.write_clip(tmp_path / "new.mp4", np.random.default_rng(5), [50])
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/grpc.md").read_text(), re.DOTALL))
    with grpc_server(folder) as server:
        output = run("bash", "-eu", "-c", f"SERVER={server.address}\n{script}", cwd=tmp_path)
    assert '"status": "SERVING"' in output
    assert '"detections"' in output
    negative, positive = (tmp_path / "labels.csv").read_text().splitlines()[1:]
    assert re.fullmatch(r"clip-\d\d\.mp4,bounce,{8}", negative)
    assert positive == "new.mp4,bounce,50,86,,,,,,"


def test_the_javascript_client_is_generated_and_labels_a_clip(folder, tmp_path):
    example = shutil.copytree(
        ROOT / "examples/node", tmp_path / "node", ignore=shutil.ignore_patterns("node_modules")
    )
    packages = next(
        path for path in Path(tool("protoc-gen-es")).resolve().parents if path.name == "node_modules"
    )
    (example / "node_modules").symlink_to(packages)
    run(tool("buf"), "generate", ROOT / "protos", cwd=example)
    with grpc_server(folder) as server, nextclip.connect(server.address) as project:
        first, second = run(
            tool("node"), "round.js", server.address, "bounce", "40:76", cwd=example
        ).splitlines()
        assert labels_of(project) == [(first.split()[0], "bounce", 0, 120, [(40, 76, None)])]
        assert (second.split()[0] != first.split()[0], project.status().leased_clips) == (True, 0)
