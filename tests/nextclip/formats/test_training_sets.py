"""Clips in class folders, as a PyTorch loader takes them."""

import csv
from collections import Counter

import av
import numpy as np
import pytest

import nextclip
from nextclip import Action
from nextclip.formats.library import Footage
from nextclip.formats.sheets import Entry, Sheet
from nextclip.operations.exchange.splits import assign, shares_in
from nextclip.store.tables.videos import VideoRow
from tests.support.numbered import number_in
from tests.support.recordings import record


def test_a_loader_gets_each_action_and_only_watched_negatives(tmp_path):
    torch = pytest.importorskip("torch")
    files = [record(tmp_path / f"{at}.mp4", numbers=range(100 * at, 100 * at + 60)) for at in range(4)]
    with nextclip.open(tmp_path / "project") as project:
        project.add(files)
        for file in files:
            project.annotate_video(file.name, "fall/trip", [Action(10, 18)], watched=(0, 50))
            project.annotate_video(file.name, "wave", [Action(20, 28)], watched=(20, 60))
        project.export(tmp_path / "set", "clips", split="75/25")
        with pytest.raises(nextclip.InvalidArgument, match="there already"):
            project.export(tmp_path / "set", "clips")
        files[0].unlink()
        assert "The clips of 0.mp4 were left out" in project.export(format="clips").notes[0]

    class Clips(torch.utils.data.Dataset):
        def __init__(self, root):
            self.classes = sorted(folder.name for folder in root.iterdir())
            self.files = sorted(root.glob("*/*.mp4"))

        def __len__(self):
            return len(self.files)

        def __getitem__(self, at):
            with av.open(self.files[at]) as container:
                pictures = [frame.to_ndarray(format="gray") for frame in container.decode(video=0)]
            return torch.from_numpy(np.stack(pictures[:4])), self.classes.index(self.files[at].parent.name)

    videos = {}
    for split, count in (("train", 3), ("val", 1)):
        clips = Clips(tmp_path / "set" / split)
        assert clips.classes == ["background", "fall_trip", "wave"]
        ((pictures, classes),) = torch.utils.data.DataLoader(clips, batch_size=20, shuffle=True)
        assert Counter(classes.tolist()) == {0: 2 * count, 1: count, 2: count}
        firsts = [number_in(clip[0].numpy()) for clip in pictures]
        for first, kind in zip(firsts, classes.tolist(), strict=True):
            assert first % 100 in [(28, 36, 44), (10,), (20,)][kind]
        videos[split] = {first // 100 for first in firsts}
    assert not videos["train"] & videos["val"]
    with (tmp_path / "set/clips.csv").open() as listing:
        assert all((tmp_path / "set" / row["path"]).exists() for row in csv.DictReader(listing))


def sheet(name, *labels):
    row = VideoRow(**dict.fromkeys(VideoRow._fields, 0) | {"id": name, "frames": 1800, "seconds": 60})
    return Sheet(Footage(row, name, None), 0, 1800, events=[Entry(label, 0, 9, score=1) for label in labels])


def test_the_parts_and_cameras_of_a_recording_stay_together_and_a_rare_label_is_on_each_side():
    names = [
        f"cam{camera}_2024050{day}_130{part}00.mp4" for day in range(10) for camera in "12" for part in "01"
    ]
    sheets = [sheet(name, "walk", *["fall"] * (name[12] in "12")) for name in names[4:]]
    assign(sheets, shares_in("70/30"), by_folder=False, held_out={names[-1]})
    sides = {(each.video.name[12], each.split) for each in sheets}
    assert Counter(split for _, split in sides) == {"train": 6, "val": 2, "test": 1}
    assert {split for day, split in sides if day in "12"} == {"train", "val"}


def test_a_folder_can_be_what_stays_together():
    sheets = [sheet(f"mouse{mouse}/{trial}.mp4", "rear") for mouse in range(2) for trial in range(3)]
    assign(sheets, shares_in(""), by_folder=True, held_out=())
    assert len({(each.recording, each.split) for each in sheets}) == len({each.split for each in sheets}) == 2
