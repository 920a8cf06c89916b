"""Each fast kernel against a slow, obvious version."""

import itertools

import numpy as np
import pytest
from scipy.signal import correlate as scipy_correlate

from al_core.tracking import position_filter, trust
from al_core.tracking.cells import CHANNELS, COLOURS, ORIENTATIONS, correlate, describe
from al_core.tracking.position_filter import WINDOW, PositionFilter
from al_core.tracking.scene import Pose, Scene
from tests.support.moving_square import film, texture, wandering


def test_correlate_is_a_valid_correlation():
    rng = np.random.default_rng(0)
    cells, template = rng.random((12, 15, CHANNELS), np.float32), rng.random((4, 6, CHANNELS), np.float32)
    np.testing.assert_allclose(
        correlate(cells, template), scipy_correlate(cells, template, "valid")[..., 0], 1e-5
    )


@pytest.mark.parametrize("orientation", range(ORIENTATIONS))
def test_a_ramp_falls_in_the_bin_of_its_direction(orientation):
    angle = 2 * np.pi * orientation / ORIENTATIONS
    y, x = np.mgrid[-12:12, -12:12]
    ramp = np.repeat((128 + 7 * (x * np.cos(angle) + y * np.sin(angle)))[..., None], 3, axis=2)
    bins = describe(ramp.round().astype(np.uint8), np.zeros(COLOURS, np.float32))[3, 3, :ORIENTATIONS]
    assert bins.argmax() == orientation
    assert np.delete(bins, orientation).max() < 0.05


def test_the_position_filter_is_the_ridge_regression_over_all_shifts():
    windows = np.random.default_rng(0).normal(size=(2, WINDOW, WINDOW, CHANNELS)).astype(np.float32)
    fast = PositionFilter(2, 4)
    fast.add(windows[0], 1.0)
    fast.add(windows[1], 0.25)
    fast.fit(30, np.ones_like(fast.template))

    shifts = list(itertools.product(range(-16, 16), repeat=2))
    answer = np.exp(-0.5 * np.square(shifts).sum(axis=1) / position_filter.SPREAD**2)
    left, right = np.diag(fast._ridge.ravel() + 1.0), 0
    for window, weight in zip(windows * fast._taper, (0.75, 0.25), strict=True):
        rows = np.array([np.roll(window, (-y, -x), (0, 1))[15:17, 14:18].ravel() for y, x in shifts], float)
        left, right = left + weight * rows.T @ rows, right + weight * rows.T @ answer
    np.testing.assert_allclose(fast.template.ravel(), np.linalg.solve(left, right), atol=1e-6)


def test_the_posterior_of_two_passes_is_the_sum_over_all_histories():
    rng = np.random.default_rng(0)
    forward, backward, evidence = rng.random((3, 4, 2, 2))
    expected = np.zeros((4, 2, 2))
    for states in itertools.product(itertools.product((0, 1), repeat=2), repeat=4):
        weight = np.prod([evidence[t][state] for t, state in enumerate(states)])
        for t, ((f0, b0), (f1, b1)) in enumerate(itertools.pairwise(states)):
            weight *= forward[t + 1, f0, f1] * backward[t, b1, b0]
        for t, state in enumerate(states):
            expected[t][state] += weight

    joint = trust._posterior(forward, backward, evidence)
    np.testing.assert_allclose(joint / joint.sum(axis=(1, 2), keepdims=True), expected / expected[0].sum())


def test_a_fixed_camera_marks_what_moves_and_a_moving_one_does_not():
    truth = wandering(40)
    whole, (x, y, w, h) = Pose(96, 72, 192, 144), truth[20].astype(int)

    moving = Scene(film(truth)).look(20, whole, 192, 144)[..., 3]

    assert moving[y : y + h, x : x + w].mean() > 200
    moving[y : y + h, x : x + w] = 0
    assert not moving.any()
    panning = [np.roll(texture(np.random.default_rng(0), (192, 144), 8), 5 * step, 1) for step in range(40)]
    assert Scene(panning).look(20, whole, 192, 144).shape == (144, 192, 3)
