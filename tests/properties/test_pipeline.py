"""Closed forms for make_pipeline."""

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

from minilearn import (
    Lasso,
    MeanEncoder,
    MinMaxScaler,
    SelectKBest,
    StandardScaler,
    make_pipeline,
    measure_leak,
)
from minilearn.preprocessing import NO_SCALING

from .strategies import pairs_of_vectors, seeds, tables


@given(pairs_of_vectors)
def test_a_scaler_and_a_lasso_on_one_feature_shrink_the_slope_by_alpha_over_the_spread(pair):
    x, y = pair
    (V, C), _ = np.cov(x, y, bias=True)
    slope = np.sign(C) * max(abs(C) - 0.3 * x.std(), 0) / V
    pipeline = make_pipeline(StandardScaler(), Lasso(0.3)).fit(x[:, None], y)
    assert pipeline.predict([[50.0]]) == pytest.approx([y.mean() + slope * (50 - x.mean())])

    errors = y - y.mean() - slope * (x - x.mean())
    assert pipeline.score(x[:, None], y) == pytest.approx(1 - np.mean(errors**2) / y.var())


@given(tables())
def test_of_two_scalers_in_a_row_only_the_last_shows(X):
    both = make_pipeline(StandardScaler(), MinMaxScaler()).fit(X)
    assert_allclose(both.transform(X + 1), (X + 1 - X.min(axis=0)) / np.ptp(X, axis=0), atol=1e-12)


def leaky_problem(seed):
    rng = np.random.RandomState(seed)
    X, y = np.c_[rng.randint(8, size=18), rng.randn(18, 5)], rng.randn(18)
    return X, y, (MeanEncoder(0), SelectKBest(2), StandardScaler())


@given(seeds)
def test_a_rows_prediction_does_not_depend_on_the_rows_that_come_with_it(seed):
    X, y, steps = leaky_problem(seed)
    pipeline = make_pipeline(*steps, Lasso(0.01)).fit(X[:12], y[:12])
    assert_allclose(pipeline.predict(X[12:])[:1], pipeline.predict(X[12:13]), atol=1e-12)


@given(seeds)
def test_steps_inside_the_model_get_the_honest_score_whatever_is_seen_outside(seed):
    X, y, steps = leaky_problem(seed)
    outside = measure_leak(make_pipeline(*steps), X, y, model=Lasso(0.01), cv=3)
    inside = measure_leak(NO_SCALING, X, y, model=make_pipeline(*steps, Lasso(0.01)), cv=3)
    assert_allclose(inside.all_rows, outside.train_only, atol=1e-9)
