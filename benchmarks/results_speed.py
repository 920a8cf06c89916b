"""Events and a report against one ranking: `./run python -m benchmarks.results_speed [HOURS]`.

The recordings last an hour each. They are made of the stored motion features of a few generated scenes of 40
seconds, one in twenty of which has a bounce, so they measure speed and never accuracy.
"""

import hashlib
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import nextclip
from benchmarks.timing import heading, row, shown
from nextclip.client.local import LocalBackend
from nextclip.media import generated
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import parts, sources, versions, videos
from nextclip.values.parts import cut_into_parts
from nextclip.values.settings import load_settings
from nextclip.values.timeline import Timeline

SCENE, CLIP, HOUR = 1200, 300, 108_000  # frames
BUSY, QUIET = 3, 3  # scenes


def enlarge(workspace, hours, rng):
    timeline = Timeline.of(generated.WIDTH, generated.HEIGHT, np.arange(HOUR + 1) / 30)
    ids, streams = (
        [hashlib.sha256(b"%d" % hour).hexdigest() for hour in range(hours)],
        workspace.folder.streams,
    )
    with workspace.database.write() as db:
        catalogue, stream = workspace.catalogues.current(db), parts.every(db)[0].steps
        scenes = [catalogue.features(sources.find(db, f"{n}.mp4").id).steps for n in range(BUSY + QUIET)]
        for hour, video_id in enumerate(ids):
            streams.write_timeline(video_id, timeline)
            videos.add(db, video_id, timeline)
            sources.link(db, video_id, sources.NewSource(f"/{hour}", f"day{hour // 24}/{hour}.mp4"))
        parts.plan(db, ((video_id, cut_into_parts(timeline)) for video_id in ids))
        for part in (part for part in parts.every(db) if part.video_id in ids):
            scene = rng.integers(BUSY) if rng.random() < 0.05 else BUSY + rng.integers(QUIET)
            streams.write_steps(stream, part, scenes[scene])
            parts.change(db, part, steps=stream)
            starts = range(part.span.start_frame, part.span.end_frame, CLIP)
            parts.add_clips(db, part, [(start, start + CLIP) * 2 for start in starts])
        versions.pool_changed(db)


def cpu_seconds(action):
    started = time.process_time()
    action()
    return time.process_time() - started


def main(folder, hours):
    rng = np.random.default_rng(0)
    (folder / "videos").mkdir()
    starts = [[450] * (n < BUSY) for n in range(BUSY + QUIET)]
    truth = [generated.write_clip(folder / f"videos/{n}.mp4", rng, at, SCENE) for n, at in enumerate(starts)]
    workspace = Workspace(load_settings(project=folder / "project", model="none"))
    with nextclip.Project(LocalBackend(workspace)) as project:
        project.add(folder / "videos")
        enlarge(workspace, hours, rng)

        def answer_and_rank(scene):
            project.annotate_video(f"{scene}.mp4", "bounce", truth[scene], watched="all")
            project.select("bounce")

        for scene in (0, 1, 3, 4):
            answer_and_rank(scene)
        project.report("bounce")  # compiles what only it needs
        answer_and_rank(2)
        ranking = cpu_seconds(lambda: answer_and_rank(5))
        found = []
        events = cpu_seconds(lambda: found.extend(project.events("bounce")))
        report = cpu_seconds(lambda: project.write_report(folder / "report.html"))
    figures = f"{len(found):,} events {shown(events)}, report {shown(report)}, a ranking {shown(ranking)}"
    row(f"{hours} hours, CPU time", figures, (events + report) / ranking, most=5)


if __name__ == "__main__":
    heading("Events and a report")
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if len(sys.argv) > 1 else 100)
