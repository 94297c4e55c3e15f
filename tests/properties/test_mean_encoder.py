"""Closed forms for MeanEncoder."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from minilearn import MeanEncoder

from .strategies import seeds


def problem(seed):
    """A column of a few levels between two others, and a target."""
    rng = np.random.RandomState(seed)
    return np.c_[rng.randn(12), rng.choice([-1.5, 0, 2, 7], 12), rng.randn(12)], rng.randn(12)


@given(seeds)
def test_it_is_least_squares_on_one_column_for_each_level(seed):
    X, y = problem(seed)
    indicators = (X[:, [1]] == np.unique(X[:, 1])).astype(float)
    fitted = indicators @ np.linalg.lstsq(indicators, y, rcond=None)[0]
    assert_allclose(MeanEncoder(1).fit_transform(X, y)[:, 1], fitted, atol=1e-12)


@given(seeds)
def test_where_no_value_recurs_it_hands_back_the_target(seed):
    X, y = problem(seed)
    assert_array_equal(MeanEncoder(-1).fit_transform(X, y)[:, -1], y)


@given(seeds, st.sampled_from([-9.0, 1.0, 9.0]))
def test_an_unseen_value_gets_the_mean_of_the_rows_not_of_the_levels(seed, value):
    X, y = problem(seed)
    assert_allclose(MeanEncoder(1).fit(X, y).transform([[3.0, value, 4.0]]), [[3, y.mean(), 4]])


@given(seeds)
def test_the_names_of_the_levels_make_no_difference(seed):
    X, y = problem(seed)
    named = [[a, f"level {-level}", b] for a, level, b in X]
    assert_array_equal(MeanEncoder(1).fit_transform(named, y), MeanEncoder(1).fit_transform(X, y))


@given(seeds)
def test_the_other_columns_and_the_input_stay_as_they_were(seed):
    X, y = problem(seed)
    Z = MeanEncoder(1).fit_transform(X, y)
    assert_array_equal(X, problem(seed)[0])
    assert_array_equal(Z[:, [0, 2]], X[:, [0, 2]])
