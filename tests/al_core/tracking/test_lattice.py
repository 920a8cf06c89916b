import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from al_core.tracking.lattice import FORBIDDEN, solve
from tests.oracles.all_paths import all_paths

SHAPES = [(1, 3, 3), (2, 4, 5), (3, 3, 4), (4, 2, 3), (4, 3, 3), (5, 1, 5), (5, 4, 1), (6, 2, 2)]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(SHAPES), st.integers(0, 2**32 - 1), st.booleans(), st.booleans())
def test_agrees_with_a_search_of_all_paths(shape, seed, pin_first, pin_last):
    rng = np.random.default_rng(seed)
    unary = rng.normal(size=shape)
    if pin_first:
        unary[0].flat[rng.permutation(unary[0].size)[1:]] = FORBIDDEN
    if pin_last and len(unary) > 1:
        unary[-1].flat[rng.permutation(unary[-1].size)[1:]] = FORBIDDEN
    problem = (unary, rng.uniform(1, 6, (shape[0], 2)), rng.uniform(0.02, 2), rng.uniform(0.2, 3), 0.5)

    best, marginals, expected = all_paths(*problem)
    lattice = solve(*problem)

    np.testing.assert_array_equal(lattice.best, best)
    np.testing.assert_allclose(lattice.min_marginals, marginals, rtol=1e-12, atol=1e-9)
    np.testing.assert_allclose(lattice.expected_change, expected, atol=1e-9)


def test_asks_where_two_equally_good_paths_lie_apart():
    unary = np.ones((9, 1, 21))
    for frame, offset in enumerate([0, 0, 0, 4, 8, 4, 0, 0, 0]):
        unary[frame, 0, [10 - offset, 10 + offset]] = -5

    lattice = solve(unary, np.full((9, 2), 3.0), stiffness=0.05, temperature=0.1, overlap=0.5)

    assert lattice.expected_change[3:6] == pytest.approx(1.5)
    assert lattice.doubt[3:6] == pytest.approx(0.5)
    assert lattice.expected_change[[0, 1, 2, 6, 7, 8]] == pytest.approx(0, abs=1e-9)
