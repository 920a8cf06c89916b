from dataclasses import replace

import numpy as np
import pytest

from al_core.boxes import middles
from al_core.detector.bags import bags_of
from al_core.detector.ends import Ends
from al_core.detector.exclusive import one_at_a_time
from al_core.detector.learned import LearnedDetector
from al_core.detector.pca import PCA
from al_core.detector.stored import from_arrays, to_arrays
from al_core.evaluation.detection_metrics import overlap
from al_core.examples import Example, Found, Volume
from al_core.features.region_appearance import describe_region_appearance
from al_core.features.region_values import GROUPS, REGION_APPEARANCE, REGION_BOXES
from al_core.features.regions import describe_regions
from al_core.selection.auto import auto, suggest
from al_core.selection.round import LabelState
from al_core.selection.scan import clip_chances
from tests.support.scenes import LANES, SIDE, described, pictures, scene
from tests.support.step_pools import round_of


@pytest.fixture(scope="module")
def street():
    """Every clip has someone running, so none is wholly negative."""
    rng = np.random.default_rng(0)
    examples = [scene(rng, [(at % 4, 16 + 8 * at, 80 + 8 * at)])[0] for at in range(8)]
    space = PCA.fit([example.features for example in examples])
    return space, examples, LearnedDetector.train(space, examples)


def sure(detector, example):
    return sorted(detector.detect(example.features, least=0.5), key=lambda one: one.volume.box[1])


def test_from_spans_alone_two_runners_at_once_are_two_detections_that_follow_them(street):
    runs = [(0, 40, 120), (2, 64, 160)]
    example, lefts = scene(np.random.default_rng(1), runs)

    found = sure(street[2], example)

    assert len(found) == 2
    for one, (lane, start, end) in zip(found, runs, strict=True):
        ticks = np.arange(start + 8, end - 8)
        true = np.column_stack([lefts[ticks // 2, lane], np.full(len(ticks), LANES[lane])]) + SIDE / 2
        assert overlap(one.volume, Volume(start, end)) > 0.7
        assert np.abs(middles(one.boxes_at(ticks)) - true).max() < SIDE


def test_a_run_ten_times_as_long_as_any_labelled_comes_out_whole_and_once(street):
    example, _ = scene(np.random.default_rng(2), [(1, 80, 720)], steps=100)

    (found,) = sure(street[2], example)

    assert overlap(found.volume, example.actions[0]) > 0.9


def test_a_zone_leaves_out_the_runner_outside_it(street):
    space, examples, _ = street
    upper = [e if at % 4 < 2 else replace(e, actions=()) for at, e in enumerate(examples)]
    example, _ = scene(np.random.default_rng(3), [(1, 16, 96), (3, 96, 176)])

    (found,) = sure(LearnedDetector.train(space, upper, (0, 0, 1, 0.5)), example)

    assert overlap(found.volume, example.actions[0]) > 0.7 and found.volume.box[3] < 65


def test_other_regions_beside_an_action_are_negatives_only_if_it_has_a_box(street):
    space, (example, *_), _ = street
    rows = space.region_rows(example.features, "movers")
    during = replace(example, watched=((24, 72),))
    boxed = replace(during, actions=(Volume(16, 80, (0, 0, 160, 30)),))

    plain, placed = (list(bags_of(e, rows, np.ones(len(rows.boxes), bool), [0])) for e in (during, boxed))

    assert [bag.positive for bag in plain] == [True] * 6
    assert [bag.positive for bag in placed] == [True] * 6 + [False] * 6
    assert sum(len(bag.values) for bag in placed) == sum(len(bag.values) for bag in plain)


def test_a_stored_detector_finds_the_same_and_a_damaged_one_is_refused(street):
    arrays, video = to_arrays(street[2]), street[1][0].features

    assert from_arrays(arrays).detect(video) == street[2].detect(video)
    with pytest.raises(ValueError, match="do not fit"):
        from_arrays(
            {name: a[1:] if name.endswith("s.weights") and a.size > 20 else a for name, a in arrays.items()}
        )


def test_regions_rank_a_pool_alike_in_any_shards_and_point_at_a_place(street):
    rng = np.random.default_rng(4)
    clips = [e.features for e in street[1]] + [
        scene(rng, [(3, 40, 120)] * (at % 2))[0].features for at in range(4)
    ]
    unlabelled = np.arange(12) >= 8
    rounds = [round_of(clips, LabelState("run", street[1], unlabelled), shard_size=size) for size in (64, 5)]

    whole, divided = ([pick.clip for pick in auto(round_)] for round_ in rounds)

    detector = rounds[0].labels[0].detector(rounds[0].pool)
    assert whole == divided and sorted(whole) == [8, 9, 10, 11]
    assert (clip_chances(rounds[0].pool, detector, unlabelled) > 0.5).tolist() == [False, True] * 2
    assert suggest(detector, clips[9])[0].volume.box[1] > 80


def test_the_ends_of_a_three_frame_blink_are_placed_within_a_frame():
    rng = np.random.default_rng(5)

    def blink(start):
        frames, _ = pictures(rng, 12, walk=0)
        frames[-(-start // 2) : -(-(start + 3) // 2), 12:22] = 0
        return Example(described(rng, frames), ((0, 96),), (Volume(start, start + 3),))

    ends = Ends.fit([blink(start) for start in (20, 34, 43, 60)])

    for start in (26, 51):
        assert ends(blink(start).features, start - 6, start + 10, None) == pytest.approx(
            (start, start + 3), abs=1
        )


def test_a_still_picture_has_no_regions_and_only_a_crowd_is_shown_to_the_model():
    rng, shown = np.random.default_rng(6), []

    def embed(crops):
        shown.append(len(crops))
        return np.ones((len(crops), 3), np.float32)

    crowd, still = pictures(rng, 12)[0], pictures(rng, 12, walk=0)[0]
    streams = [describe_regions(frames) for frames in (crowd, still)]

    assert not streams[1][REGION_BOXES].any()
    assert describe_region_appearance(still, streams[1], embed, 32) == {} and not shown
    assert describe_region_appearance(crowd, streams[0], embed, 32)[REGION_APPEARANCE].shape == (
        12,
        3 * GROUPS,
    )
    assert 0 < shown[0] <= 1.6 * 12


@pytest.mark.parametrize("shape", [(2, 2), (2, 900), (900, 2), (218, 320)])
@pytest.mark.parametrize("count", [1, 6])
def test_pictures_of_any_shape_and_number_are_described(shape, count):
    frames = np.random.default_rng(0).integers(0, 256, (count, *shape, 3), np.uint8)

    for values in describe_regions(frames).values():
        assert len(values) == -(-count // 4) and np.isfinite(values).all()


def test_exclusive_labels_share_out_one_actors_frames_and_leave_other_actors_alone():
    def at(left, start, end, score):
        box = (left, 0, left + 10, 10)
        return Found(Volume(start, end, box), score, ((start, *box), (end - 1, *box)))

    rest, groom = [at(0, 0, 300, 0.7)], [at(0, 100, 150, 0.9), at(50, 0, 300, 0.6), at(0, 210, 230, 0.2)]

    resting, grooming = one_at_a_time([rest, groom])

    assert [(one.volume.start, one.volume.end) for one in resting] == [(0, 100), (150, 300)]
    assert grooming == groom[:2]
