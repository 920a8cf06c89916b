"""The contract. The clients that know nothing else are run with the manual."""

import shutil
import subprocess

from tests.support.manual import ROOT
from tests.support.processes import program


def run(*command, cwd=ROOT, status=0):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def test_the_protos_pass_lint_with_everything_documented():
    assert run(program("buf"), "lint") == ""


def test_nothing_breaks_the_released_contract_and_a_break_would_show(tmp_path):
    breaking = [program("buf"), "breaking", "--against", ROOT / "protos/released.binpb"]
    assert run(*breaking) == ""
    shutil.copytree(ROOT / "protos", tmp_path / "protos")
    shutil.copy(ROOT / "buf.yaml", tmp_path)
    values = tmp_path / "protos/nextclip/v1/values.proto"
    values.write_text(values.read_text().replace("double x = 1", "int32 x = 1"))
    assert '"Box" changed type' in run(*breaking, cwd=tmp_path, status=100)
