"""Closed forms for r2_score."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from minilearn import r2_score

from .rational import exact, exact_deviations
from .strategies import awkward_units, pairs_of_vectors, vectors


def exact_r2(y_true, y_pred):
    errors, deviations = exact(y_true) - exact(y_pred), exact_deviations(y_true)
    return float(1 - errors.dot(errors) / deviations.dot(deviations))


@given(vectors(5), st.floats(-3, 3))
def test_a_share_s_of_each_deviation_scores_one_minus_the_square_of_the_rest(y, s):
    """So the truth (s = 1) scores 1, the mean (s = 0) scores 0, and there is no floor."""
    assert r2_score(y, y.mean() + s * (y - y.mean())) == pytest.approx(1 - (1 - s) ** 2, abs=1e-11)


@given(pairs_of_vectors)
def test_least_squares_scores_the_squared_correlation(pair):
    x, y = pair
    fitted = np.polyval(np.polyfit(x, y, 1), x)
    assert r2_score(y, fitted) == pytest.approx(np.corrcoef(x, y)[0, 1] ** 2, abs=1e-11)


@given(pairs_of_vectors, awkward_units)
def test_it_is_exact_at_any_offset_and_in_any_units(pair, units):
    y_true, y_pred = (units[0] + units[1] * v for v in pair)
    assert_allclose(r2_score(y_true, y_pred), exact_r2(y_true, y_pred), rtol=1e-13, atol=1e-13)


@given(pairs_of_vectors)
def test_a_column_counts_as_a_vector(pair):
    y_true, y_pred = pair
    scores = r2_score(y_true[:, None], y_pred), r2_score(y_true, y_pred[:, None])
    assert_allclose(scores, exact_r2(y_true, y_pred), atol=1e-12)


@pytest.mark.parametrize(("y_pred", "score"), [([3, 3, 3], 1), ([3, 3, 4], 0), ([1, 2, 4], 0)])
def test_a_constant_target_scores_one_only_if_every_prediction_is_exact(y_pred, score):
    assert r2_score([3, 3, 3], y_pred) == score
