"""The code in the manual of release 0.1.0 still runs, but for the breaks that the changelog lists."""

import shutil
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import nextclip
from tests.support import cvat_stand_in, label_studio
from tests.support.manual import ROOT, run_page
from tests.support.moving_square import write_track_set
from tests.support.processes import program
from tests.test_manual import desk, labelled  # noqa: F401

MANUAL = Path(__file__).parent / "first_release" / "manual"
OPERATOR = "the-operators-own-token"


@pytest.fixture
def run(tmp_path):
    """Runs a page of that manual, without the lines that start in these ways."""

    def run(page, without=(), **options):
        lines = [
            line for line in (MANUAL / page).read_text().splitlines() if not line.startswith(tuple(without))
        ]
        (tmp_path / "page.md").write_text("\n".join(lines))
        (tmp_path / "page.log").unlink(missing_ok=True)  # it tells when the page has ended
        return run_page(tmp_path / "page.md", tmp_path, **options)

    return run


@pytest.mark.usefixtures("desk")
def test_readme(run, tmp_path):
    assert "Box frame" in run("readme.md")
    assert "a.mp4,dunk,40,88" in (tmp_path / "labels.csv").read_text()


@pytest.mark.usefixtures("desk")
def test_guide(run, tmp_path):
    names = sorted(path.name for path in (tmp_path / "videos").iterdir())
    vectors = np.random.default_rng(0).random((len(names), 8)).tolist()
    pq.write_table(pa.table({"video": names, "embedding": vectors}), tmp_path / "vectors.parquet")
    shutil.copy(tmp_path / "labels.csv", tmp_path / "truth.csv")
    run("guide.md", places={" SET ": " . "})
    assert (tmp_path / "drawn/new.detections.mp4").exists()
    with nextclip.open(tmp_path / "work") as project:
        assert [annotation.id for annotation in project.annotations() if annotation.withdrawn] == [2]


@pytest.mark.usefixtures("labelled")
def test_formats_tracking_and_extending(run, tmp_path):
    run("formats.md", places={",0,300": ",0,100"})
    exported = [row.split(",")[:4] for row in (tmp_path / "labels.csv").read_text().splitlines()[1:]]
    # An import no longer replaces a person's answer, so the file's dunk in a.mp4 stands beside that one.
    assert [row[0] for row in exported] == [f"clip-0{number}.mp4" for number in (0, 0, 3, 6, 9)]
    assert ["clip-00.mp4", "dunk", "40", "88"] in exported
    write_track_set(tmp_path / "SET")
    run("tracking.md")
    assert (tmp_path / "curves.png").exists()
    run("extending.md", without=["./run", "buf"])  # those are for the checkout itself


@pytest.mark.usefixtures("labelled")
def test_platforms(run, tmp_path, studio):
    with nextclip.open(tmp_path / "nextclip-project") as project:
        project.export(tmp_path / "finished-task.zip", "cvat")
    with cvat_stand_in.cvat_stand_in() as cvat:
        places = {
            "http://localhost:8080": f"{studio.base_url} --token {label_studio.TOKEN}",
            "http://localhost:8090": f"{cvat.url} -l bounce --ahead 1 --token {cvat_stand_in.TOKEN}",
            "--next 8": "--next 2",
        }
        run("platforms.md", places=places)
        assert len(cvat.tasks) == 1


@pytest.mark.usefixtures("labelled")
def test_grpc_with_the_client_that_its_protos_make(run, tmp_path):
    for name in ("buf", "grpcurl"):
        program(name)
    shutil.copytree(ROOT / "examples", tmp_path / "examples", ignore=shutil.ignore_patterns("node_modules"))
    shutil.copy(MANUAL / "round.js.txt", tmp_path / "examples/node/round.js")
    plugin = Path(program("protoc-gen-es")).resolve()
    packages = next(up for up in plugin.parents if up.name == "node_modules")
    (tmp_path / "examples/node/node_modules").symlink_to(packages)
    assert '"detections"' in run(
        "grpc.md", places={"../../protos": ROOT / "protos/released.binpb"}, before="nextclip serve"
    )
    assert "new.mp4,bounce,50,86" in (tmp_path / "labels.csv").read_text()


@pytest.mark.usefixtures("labelled")
def test_operations(run, tmp_path):
    places = {
        "grpcs://labels.example.com:443": "127.0.0.1:$NEXTCLIP_PORT",
        "THE_OPERATORS_TOKEN": OPERATOR,
    }
    env = {"NEXTCLIP_OPERATOR_TOKEN": OPERATOR}
    run("operations.md", without=["helm"], places=places, env=env, before="nextclip serve")
    with nextclip.open(tmp_path / "nextclip-project") as project:
        assert project.projects() == ["default", "restored", "sports"]
