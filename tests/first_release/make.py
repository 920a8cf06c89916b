"""Makes `written.tar.xz`: what release 0.1.0 (commit 907887f) stores for five generated clips.

    git worktree add ../first 907887f
    PYTHONPATH=$PWD/../first:$PWD/../first/services python tests/first_release/make.py

It needs PostgreSQL's programs. The archive holds the clips, a project, its back-up, the same project as
a dump of PostgreSQL, a detector file, and `said.json`, which is what that release read back. The paths of
the clips are then changed to start with /recordings. The result is never made again by a later release.
"""

import contextlib
import dataclasses
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

import nextclip
from nextclip import Action
from nextclip.media import generated
from tests.support.cluster import Cluster
from tests.support.processes import program

ARCHIVE = Path(__file__).with_name("written.tar.xz").absolute()
BOUNCES = {"a.mp4": [10], "b.mp4": [], "cam2/c.mp4": [20], "café d.mp4": [], "e.mp4": [15]}


def fill(project, truth):
    project.add("recordings")
    project.annotate_video("a.mp4", "bounce", [Action(0, 20)], annotator="first")
    project.annotate_video("a.mp4", "bounce", truth["a.mp4"], annotator="first")  # replaces that
    project.annotate_video("b.mp4", "bounce", [], annotator="second")
    project.withdraw(project.annotate_video("b.mp4", "bounce", [Action(5, 9)]).annotations[0])
    project.annotate_video("café d.mp4", "shake", [Action(12, 30)], watched=(10, 40), annotator="second")
    project.annotate_video("e.mp4", "bounce", truth["e.mp4"])
    generated.write_clip(Path("recordings/e.mp4"), np.random.default_rng(9), [], 60)
    project.add("recordings")  # so that one video is replaced

    track = project.track("cam2/c.mp4", {20: (90, 100, 40, 40)}, label="ball", frames=(20, 56))
    track.set_box(40, (80, 90, 40, 40))
    track.set_box(40, (85, 95, 40, 40))
    track.set_box(55, None)
    project.annotate_video("cam2/c.mp4", "bounce", [Action(20, 50, track=track)], annotator="first")
    project.track("b.mp4", {0: (10, 10, 30, 30)}, label="block").withdraw()

    answered, skipped = project.select("bounce", 2, annotator="third")
    project.annotate(answered, [])
    project.skip(skipped)
    project.save_detector("bounce.npz", labels=["bounce"])

    names = [video.name for video in project.videos() if video.path]
    vectors = np.random.default_rng(1).random((len(names), 4)).tolist()
    pq.write_table(pa.table({"video": names, "embedding": vectors}), "vectors.parquet")
    project.add_embeddings("vectors.parquet")
    revoked, kept = project.create_token("admin", "gone"), project.create_token("annotator", "vendor")
    project.revoke_token(revoked.id)
    return {"skipped": skipped.video, "token": kept.secret, "revoked_token": revoked.secret}


def read_back(project):
    project.export("labels.csv")
    return {
        "videos": [[video.name, video.id, video.frames] for video in project.videos()],
        "annotations": project.annotations(),
        "watched": project.watched(),
        "key_frames": {track.id: list(track.key_frames().items()) for track in project.tracks()},
        "detection": nextclip.Detector("bounce.npz").detect("recordings/cam2/c.mp4")[0],
    }


def plain(value):
    return dataclasses.asdict(value) if dataclasses.is_dataclass(value) else value.isoformat()


def command(*arguments, **settings):
    env = {f"NEXTCLIP_{name.upper()}": value for name, value in settings.items()}
    subprocess.run([sys.executable, "-m", "nextclip", *arguments], env=os.environ | env, check=True)


def dump_from_postgres():
    with Cluster() as cluster, tempfile.TemporaryDirectory() as storage:
        cluster.start_postgres()
        url = cluster.new_database()
        command("restore", "back-up", database_url=url, storage_url=storage)
        dump = subprocess.check_output([program("pg_dump"), "--inserts", "--no-owner", url], text=True)
    Path("postgresql.sql").write_text(re.sub(r"^(--|\\).*\n", "", dump, flags=re.MULTILINE))


def ownerless(entry):
    return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


def main():
    truth, rng = {}, np.random.default_rng(0)
    Path("recordings/cam2").mkdir(parents=True)
    for name, bounces in BOUNCES.items():
        truth[name] = generated.write_clip(Path("recordings", name), rng, bounces, 60)
    with nextclip.open("project", model="none") as project:
        said = fill(project, truth) | read_back(project)
    Path("said.json").write_text(json.dumps(said, default=plain, indent=1))
    command("backup", "back-up", "--project", "project")
    for folder in ("project", "back-up"):
        with contextlib.closing(sqlite3.connect(f"{folder}/nextclip.db", isolation_level=None)) as db:
            db.execute("UPDATE sources SET path = replace(path, ?, '')", [str(Path.cwd())])
            db.execute("VACUUM")
    dump_from_postgres()
    shutil.rmtree("project/cache", ignore_errors=True)
    with tarfile.open(ARCHIVE, "w:xz") as archive:
        for path in sorted(Path().iterdir()):
            archive.add(path, filter=ownerless)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        main()
