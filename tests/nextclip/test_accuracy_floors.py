"""The default model on real video, through the client. The floors lie a little under what is measured."""

import csv

import numpy as np
import pytest

import nextclip
from al_core.evaluation.detection_metrics import average_precision
from al_core.ranking import roc_auc
from nextclip import Action
from nextclip.media.appearance_model import DEFAULT_MODEL

pytestmark = pytest.mark.timeout(900)


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def truth_of(folder, video, label):
    own = [row for row in rows(folder / "truth.csv") if (row["video"], row["label"]) == (video, label)]
    return [Action(int(row["start_frame"]), int(row["end_frame"])) for row in own]


def indexed(tmp_path, folder, names):
    project = nextclip.open(tmp_path, model=DEFAULT_MODEL)
    project.add([folder / "videos" / name for name in names], refine=True)
    return project


def test_two_examples_of_each_action_rank_clips_of_other_films(shared, tmp_path):
    folder, labels = shared / "actions" / "jhmdb", ("catch", "climb_stairs", "golf", "pullup", "shoot_bow")
    taught, tested = (
        [f"{label}_{at:02}.mp4" for label in labels for at in some] for some in ((0, 8), (17, 26, 35))
    )
    with indexed(tmp_path, folder, taught + tested) as project:
        for name in taught:
            for label in labels:
                project.annotate_video(name, label, truth_of(folder, name, label))

        scores = np.array([[project.detect(name, label)[0].score for name in tested] for label in labels])
        by_words = [project.search(label.replace("_", " "), count=1)[0].video for label in labels]

    assert sum(map(str.startswith, by_words, labels)) >= 4
    shows = np.array([[name.startswith(label) for name in tested] for label in labels])
    assert np.mean([average_precision(*pair, 3) for pair in zip(scores, shows, strict=True)]) > 0.85
    assert scores[shows].mean() > 0.3 and scores[~shows].mean() < 0.1


def test_spans_alone_find_small_cyclists_and_carts_among_walkers(shared, tmp_path):
    folder = shared / "actions" / "ucsd_ped1"
    taught, tested = ([f"ped1_{at:02}.mp4" for at in some] for some in ((1, 2, 8, 17), (19, 22, 32)))
    with indexed(tmp_path, folder, taught + tested) as project:
        for name in taught:
            project.annotate_video(name, "anomaly", truth_of(folder, name, "anomaly"))

        found = {name: project.detect(name, "anomaly", limit=40) for name in tested}

    def best(name, frame):
        return next((one for one in found[name] if one.start_frame <= frame < one.end_frame), None)

    frames = [(name, frame) for name in tested for frame in range(200)]
    truth = {name: truth_of(folder, name, "anomaly") for name in tested}
    shows = [any(a.start_frame <= frame < a.end_frame for a in truth[name]) for name, frame in frames]
    scores = [one.score if (one := best(*place)) else 0 for place in frames]
    on_actor = {}
    for row in (row for row in rows(folder / "actors.csv") if row["video"] in tested):
        place, (x, y, w, h) = (row["video"], int(row["frame"])), (float(row[side]) for side in "xywh")
        box = (one := best(*place)) and one.box_at(place[1])
        hit = bool(box) and 0 <= box.x + box.w / 2 - x <= w and 0 <= box.y + box.h / 2 - y <= h
        on_actor[place] = on_actor.get(place, False) or hit
    assert roc_auc(np.array(scores), np.array(shows)) > 0.9
    assert np.mean(list(on_actor.values())) > 0.85
