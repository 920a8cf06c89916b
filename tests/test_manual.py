"""Every command and snippet of the README and the docs, on generated clips."""

import re
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import nextclip
from nextclip.media import generated
from tests.support import cvat_stand_in, label_studio
from tests.support.exchange import labels_of
from tests.support.manual import PAGES, ROOT, run_page, script_of
from tests.support.moving_square import write_track_set
from tests.support.processes import program

NAMES = ["a.mp4", "b.mp4", "c.mp4"]

CHECKED = {"docs/operations.md"}  # by cluster/test_helm.py
"""The pages that have a test of their own."""


def checks(*pages):
    """The test gets `run`, which runs the page's code, and fails unless it calls that."""
    CHECKED.update(pages)
    return pytest.mark.parametrize("run", pages, indirect=True)


@pytest.fixture
def run(request):
    ran = []

    def run(folder, **options):
        ran.append(folder)
        return run_page(request.param, folder, **options)

    yield run
    assert ran, f"{request.param} was not run"


@pytest.fixture
def desk(clips, tmp_path):
    """The files that the pages speak of."""
    names = dict(zip(clips[1], [*NAMES, *list(clips[1])[3:]], strict=True))
    for folder in ("videos", "new-videos"):
        (tmp_path / folder).mkdir()
    for old, new in names.items():
        shutil.copy(clips[0] / old, tmp_path / "videos" / new)
    generated.write_clip(tmp_path / "new.mp4", np.random.default_rng(5), [50])
    shutil.copy(tmp_path / "new.mp4", tmp_path / "new-videos")
    rows = [
        f"{names[old]},dunk,{a.start_frame},{a.end_frame}\n" for old, found in clips[1].items() for a in found
    ]
    (tmp_path / "labels.csv").write_text("".join(["video,label,start_frame,end_frame\n", *rows]))
    return tmp_path


@pytest.fixture(scope="module")
def grpc_tools():
    return [program(name) for name in ("buf", "grpcurl", "protoc-gen-es")]


@pytest.fixture
def labelled(desk, folder):
    """With those videos in the default project, and one example."""
    with nextclip.open(shutil.move(folder, desk / "nextclip-project")) as project:
        project.add(desk / "videos")
        project.annotate_video("a.mp4", "dunk", [nextclip.Action(40, 88)])
    return desk


@checks("README.md")
def test_readme(run, desk):
    assert "Box frame" in run(desk)
    with nextclip.open(desk / "nextclip-project") as project:
        assert [list(track.key_frames()) for track in project.tracks("player")] == [[40, 80]]
        assert [len(stretch.actions) for stretch in project.watched()] == [1, 0]
    assert "a.mp4,dunk,40,88" in (desk / "events.csv").read_text()
    assert "dunk" in (desk / "dunks.html").read_text()
    assert zipfile.ZipFile(desk / "tracks.zip").namelist()


@checks("docs/guide.md")
def test_guide(run, desk):
    names = sorted(path.name for path in (desk / "videos").iterdir())
    vectors = np.random.default_rng(0).random((len(names), 8)).tolist()
    pq.write_table(pa.table({"video": names, "embedding": vectors}), desk / "vectors.parquet")
    shutil.copy(desk / "labels.csv", desk / "truth.csv")
    said = run(desk, places={" SET ": " . "})
    assert "Stored the embeddings of 12 videos" in said
    assert (desk / "drawn/new.detections.mp4").exists()
    assert list(desk.glob("nextclip-simulation/*/curves.png"))


@checks("docs/formats.md")
def test_formats(run, labelled):
    said = run(labelled, places={",0,300": ",0,100"})
    assert "Dry run: would store 3 new" in said
    rows = (labelled / "labels.csv").read_text().splitlines()
    assert len(rows) == 6  # the example disagrees with the project's dunk, so both are there


@checks("docs/platforms.md")
def test_platforms(run, labelled, studio):
    with nextclip.open(labelled / "nextclip-project") as project:
        project.export(labelled / "finished-task.zip", "cvat")
    with cvat_stand_in.cvat_stand_in() as cvat:
        places = {
            "http://localhost:8080": f"{studio.base_url} --token {label_studio.TOKEN}",
            "http://localhost:8090": f"{cvat.url} -l bounce --ahead 1 --token {cvat_stand_in.TOKEN}",
            "--next 8": "--next 2",
        }
        said = run(labelled, places=places)
        assert len(cvat.tasks) == 1
    assert said.count("Label at http://127.0.0.1") == 2 and (labelled / "batch.zip").exists()


@checks("docs/grpc.md")
def test_grpc(grpc_tools, run, labelled):
    for folder in ("examples", "protos"):
        shutil.copytree(ROOT / folder, labelled / folder, ignore=shutil.ignore_patterns("node_modules"))
    shutil.copy(ROOT / "buf.yaml", labelled)
    packages = next(
        up for up in Path(program("protoc-gen-es")).resolve().parents if up.name == "node_modules"
    )
    (labelled / "examples/node/node_modules").symlink_to(packages)

    said = run(labelled, before="nextclip serve")

    assert '"status": "SERVING"' in said and '"detections"' in said
    rows = (labelled / "labels.csv").read_text().splitlines()
    negative, positive = (row for row in rows if ",bounce," in row)
    assert re.fullmatch(r"(clip-\d\d|[abc])\.mp4,bounce,{8}", negative)
    assert positive == "new.mp4,bounce,50,86,,,,,,"
    answered, following = re.findall(r"^(\S+\.mp4) 0:120 ", said, re.MULTILINE)  # from round.js
    assert following != answered
    with nextclip.open(labelled / "nextclip-project") as project:
        assert (answered, "bounce", 0, 120, [(40, 76, None)]) in labels_of(project)
        answers = sorted(actions for _, label, _, _, actions in labels_of(project) if label == "bounce")
        assert (answers, project.status().leased_clips) == ([[], [(40, 76, None)], [(50, 86, None)]], 0)


@checks("docs/tracking.md")
def test_tracking(run, tmp_path):
    write_track_set(tmp_path / "SET")
    assert "clicks needed" in run(tmp_path)
    assert (tmp_path / "curves.png").exists()


@checks("docs/extending.md")
def test_extending_and_that_the_generated_messages_are_current(grpc_tools, run, tmp_path):
    messages = "services/nextclip/v1"
    for folder in ("protos", messages):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "buf.yaml", tmp_path)
    run(tmp_path)
    for file in (ROOT / messages).glob("*_pb2.py*"):
        assert file.read_text() == (tmp_path / messages / file.name).read_text()


@pytest.mark.parametrize("page", [page for page in PAGES if script_of(page) and page not in CHECKED])
def test_the_code_of_every_other_page_runs_to_its_end(page, labelled):
    run_page(page, labelled)


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", (ROOT / page).read_text()):
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
