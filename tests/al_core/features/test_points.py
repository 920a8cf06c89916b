import numpy as np
import pytest

from al_core.features.interest_points import InterestPoints
from al_core.features.point_finder import PointFinder
from al_core.features.vocabulary import Vocabulary
from al_core.features.working_scale import WorkingClock, working_size


def points_of(corners):
    """A bright square whose top left corner is at each of `corners` in turn."""
    finder = PointFinder(160, 120)
    for sample, (x, y) in enumerate(corners):
        picture = np.full((120, 160), 40, np.uint8)
        picture[y : y + 16, x : x + 16] = 220
        finder.push(picture, 2 * sample, 1 / 15)
    finder.finish()
    return finder.take()


THERE_AND_BACK = [30 + 2 * (15 - abs(sample - 15)) for sample in range(31)]


def test_a_still_picture_has_no_points():
    assert len(points_of([(50, 50)] * 20)) == 0


def test_the_strongest_motion_events_are_the_corners_of_a_square_as_it_turns_back():
    found = points_of([(x, 50) for x in THERE_AND_BACK])
    at_the_turn = found.points[abs(found.points[:, 2] - 30) <= 2]
    for corner in [(60, 50), (76, 50), (60, 66), (76, 66)]:
        assert np.abs(at_the_turn[:, :2] - corner).max(axis=1).min() <= 4


@pytest.mark.parametrize(("axis", "first", "second"), [(0, 0, 1), (1, 2, 3)])
def test_hof_tells_the_direction_before_the_turn_from_that_after(axis, first, second):
    found = points_of([(step, 50) if axis == 0 else (50, step) for step in THERE_AND_BACK])
    halves = found.hof[abs(found.points[:, 2] - 30) <= 2].reshape(-1, 2, 9, 5)[..., :4].sum(axis=(0, 2))
    assert halves.argmax(axis=1).tolist() == [first, second]


def test_words_are_the_nearest_centres():
    rng = np.random.default_rng(0)
    found = InterestPoints(
        np.zeros((600, 3), np.int32), *(rng.integers(0, 256, (600, n), np.uint8) for n in (72, 90))
    )
    vocabulary = Vocabulary.fit(found, rng)
    for column, (descriptors, centres) in enumerate(
        [(found.hog, vocabulary.hog), (found.hof, vocabulary.hof)]
    ):
        distances = ((descriptors[:, None].astype(int) - centres) ** 2).sum(axis=2)
        assert (vocabulary.words(found)[:, column] == distances.argmin(axis=1)).all()


@pytest.mark.parametrize(("rate", "stride"), [(10, 1), (15, 1), (24, 2), (30, 2), (50, 3), (60, 4)])
def test_every_frame_rate_is_analysed_at_about_one_rate(rate, stride):
    clock = WorkingClock()
    analysed = [frame for frame in range(rate + 1) if clock.advance(frame / rate) is not None]
    assert analysed == list(range(0, rate + 1, stride))
    assert clock.tick == 30


def test_the_working_size_keeps_the_shape():
    assert [working_size(*size) for size in [(320, 240), (1920, 1080), (1080, 1920)]] == [
        (160, 120),
        (184, 104),
        (104, 184),
    ]
