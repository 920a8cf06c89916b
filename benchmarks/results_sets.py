"""Labelled sets as projects, and what a simulated annotator's first labels leave in them."""

import itertools
import shutil
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import nextclip
from al_core.evaluation.audits import Footage
from al_core.results.trials import Stretch, Trial, matches
from nextclip.client.local import LocalBackend
from nextclip.coordinator.results.evidence import as_rows
from nextclip.formats.labelled_sets import read_truth
from nextclip.media.decoding import frames
from nextclip.media.generated import write_video
from nextclip.media.scaling import Scaler
from nextclip.operations.results.events import Aim, Listing
from nextclip.runtime.workspace import Workspace
from nextclip.values.settings import load_settings
from tests.support.annotator import seen_in

JOINED = {"ur_fall": 10}  # this many videos make one recording


class Study:
    """A copy of a set's project, with the truth by label and video."""

    def __init__(self, folder: Path, work: Path):
        self.truth = defaultdict(lambda: defaultdict(list))
        for true in read_truth(folder):
            self.truth[true.label][true.video].append(true.action)
        videos, indexed = folder / "videos", work / folder.name
        if folder.name in JOINED:
            videos = self._join(videos, work / f"{folder.name}-joined", JOINED[folder.name])
        with nextclip.open(indexed) as project:
            project.add(videos, refine=True)
        shutil.rmtree(copy := work / f"{folder.name}-copy", ignore_errors=True)
        self.workspace = Workspace(load_settings(project=shutil.copytree(indexed, copy)))
        self.project = nextclip.Project(LocalBackend(self.workspace))
        self.clips = self.project.clips()

    def _join(self, videos, target, each):
        files = np.random.default_rng(0).permutation(sorted(videos.iterdir())).tolist()
        lengths = dict(
            line.split(",")[:2] for line in (videos.parent / "videos.csv").read_text().splitlines()
        )
        target.mkdir(parents=True, exist_ok=True)
        for first in range(0, len(files), each):
            parts, name = files[first : first + each], f"recording-{first // each}.mp4"
            if not (target / name).exists():
                write_video(
                    target / name,
                    (Scaler(f.shown, (320, 240), "rgb24")(f.stored) for p in parts for f in frames(p)),
                )
            for part, offset in zip(
                parts, itertools.accumulate((int(lengths[p.name]) for p in parts), initial=0), strict=False
            ):
                for truth in self.truth.values():
                    for action in truth.pop(part.name, ()):
                        truth[name].append(
                            nextclip.Action(action.start_frame + offset, action.end_frame + offset)
                        )
        return target

    def give(self, label, clip, actions):
        span = clip.start_frame, clip.end_frame
        self.project.annotate_video(clip.name, label, seen_in(clip, actions), watched=span)

    def first_example(self, label, truth, rng):
        showing = [clip for clip in self.clips if seen_in(clip, truth[clip.name])]
        clip = showing[rng.integers(len(showing))]
        self.give(label, clip, truth[clip.name])
        return clip

    def teach_shuffled(self, label, truth, count, rng):
        """Each of some clips gets the answer that belongs to another; a third of those have the action."""
        showing = [clip for clip in self.clips if seen_in(clip, truth[clip.name])]
        for turn, place in enumerate(rng.permutation(len(self.clips))[:count]):
            clip, other = self.clips[place], showing[rng.integers(len(showing))]
            action = seen_in(other, truth[other.name])[0]
            start = min(clip.start_frame + action.start_frame - other.start_frame, clip.end_frame - 2)
            wrong = nextclip.Action(start, start + action.end_frame - action.start_frame)
            self.give(label, clip, [wrong] * (turn % 3 == 0))

    def answer(self, label, truth, count, strategy):
        try:
            tasks = self.project.select(label, count, strategy)
        except nextclip.PoolExhausted:
            return []
        for task in tasks:
            self.project.annotate(task, seen_in(task, truth[task.video]))
        return tasks

    def snapshot(self, label, truth, shuffled=False):
        """After shuffled answers, their clips are taken out of the pool."""
        listing = Listing(self.workspace, label, Aim())
        tally, clips = listing.tally, listing.audit.clips
        totals, stretches = np.zeros((2, len(clips.keys))), []
        for place, clip in enumerate(tally.layout.clips):
            actions, seconds = (
                truth[listing.name(clip.video_id)],
                tally.catalogue.timeline(clip.video_id).seconds,
            )
            totals[0, place] = sum(
                clip.start_frame <= action.start_frame < clip.end_frame for action in actions
            )
            totals[1, place] = sum(
                seconds[a.end_frame] - seconds[a.start_frame] for a in seen_in(clip, actions)
            )
            finds = as_rows(bout for bout in tally.bouts[clip.video_id] if not bout.by_person)
            stretches.append(Stretch(clip.start_frame, clip.end_frame, finds, spans(actions)))
        kept = ~clips.watched if shuffled else np.ones(len(stretches), bool)
        # Where a trial keeps each case's chance of being watched, this one keeps its clip's place.
        trial = Trial.of(
            s._replace(inclusion=place) for place, s in enumerate(itertools.compress(stretches, kept))
        )
        footage = Footage(totals[:, kept], clips.seconds[kept], clips.expected[:, kept])
        return Snapshot(footage, clips.watched[kept], trial)


@dataclass(frozen=True)
class Snapshot:
    footage: Footage
    watched: np.ndarray
    trial: Trial

    def trial_of(self, inclusion):
        """Of the clips whose `inclusion` is above 0."""
        whole = self.trial
        finds, actions = (
            inclusion[whole.find_inclusion.astype(int)],
            inclusion[whole.action_inclusion.astype(int)],
        )
        found, true = finds > 0, actions > 0
        return Trial(
            whole.chances[found], whole.right[found], finds[found], whole.found_at[true], actions[true]
        )


def spans(items):
    return np.array([(item.start_frame, item.end_frame) for item in items], float).reshape(-1, 2)


def judged(events, truth):
    """How many events are right, and how many of the detector's repeat an action that another has."""
    right = repeats = 0
    for video, group in itertools.groupby(events, lambda event: event.video):
        own, true = list(group), spans(truth[video])
        found = np.column_stack([spans(own), [event.score for event in own]])
        matched = matches(found, true)
        taken = true[matched[matched >= 0]]
        for event, match in zip(own, matched, strict=True):
            shared = np.minimum(event.end_frame, taken[:, 1]) - np.maximum(event.start_frame, taken[:, 0])
            right += match >= 0 or event.source == "person"
            repeats += (
                match < 0
                and event.source == "detector"
                and (2 * shared > event.end_frame - event.start_frame).any()
            )
    return right, repeats
