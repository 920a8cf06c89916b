import numpy as np
from hypothesis import given, settings

from al_core.detector.hough import HoughDetector, HoughSettings
from al_core.examples import Volume
from tests.oracles import hough as oracle
from tests.support.pools import clip_of, example_of, generated_pools

PATTERN = np.array([(-20, -10, -12), (15, -8, -4), (0, 12, 3), (22, 9, 11)])
WORDS = [(1, 1), (2, 2), (3, 3), (4, 4)]


def showing(*centres, length=90):
    points = np.concatenate([PATTERN + centre for centre in centres])
    return clip_of(points, WORDS * len(centres), (160, 120, length))


def taught(box=(40, 40, 120, 80)):
    return HoughDetector.train([example_of(showing((80, 60, 45)), Volume(30, 60, box))], HoughSettings())


def test_back_projection_gives_the_bounds_of_the_points_that_voted():
    (found,) = taught().detect(showing((50, 70, 20)))
    assert found.volume == Volume(8, 32, (30, 60, 73, 83))


def test_an_action_without_a_box_is_found_elsewhere_in_the_picture():
    (found,) = taught(box=None).detect(showing((30, 20, 60)))
    assert (found.volume.start, found.volume.end) == (48, 72)


def test_every_action_of_a_long_video_is_found_once_even_across_windows():
    centres = [40, 299, 600, 950]
    found = taught().detect(showing(*((80, 60, t) for t in centres), length=1000))
    assert sorted(f.volume.start + 12 for f in found) == centres
    assert len({f.score for f in found}) == 1


def test_a_word_that_negatives_hold_loses_its_vote_to_one_that_they_lack():
    positive = example_of(clip_of([(5, 5, 5), (9, 9, 9)], [(0, 0), (1, 1)]), Volume(0, 20))
    negative = example_of(clip_of([(5, 5, 5)], [(0, 1)]))
    constants = HoughSettings(vocabulary_size=2, top_words=1)
    assert HoughDetector.train([positive], constants).top.tolist() == [True, False, True, False]
    assert HoughDetector.train([positive, negative], constants).top.tolist() == [False, True, True, False]


def test_a_video_without_points_has_no_candidates():
    assert taught().detect(clip_of([], [])) == []


@settings(max_examples=60)
@given(generated_pools())
def test_the_best_detection_is_the_oracles(pool):
    constants, examples, clips, _ = pool
    expected = oracle.detect(oracle.train(*oracle.training_set(examples), constants.top_words), clips[0])
    found = HoughDetector.train(examples, constants).detect(clips[0])
    assert [
        (*f.volume.box[:2], f.volume.start, *f.volume.box[2:], f.volume.end) for f in found[:1]
    ] == expected[:1]
