"""Closed forms for the Lasso's path."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from minilearn import Lasso, path_events, regularization_path

from .lasso_problems import plant, with_many_minima
from .strategies import seeds


@given(seeds)
def test_the_path_passes_through_a_planted_optimum(seed):
    X, y, alpha, w = plant(seed, intercept=4.0)
    path = regularization_path(X, y, alphas=[alpha, 0.01, 9])
    assert path.alphas.tolist() == [9, alpha, 0.01]
    assert_allclose([*path.coefs[1], path.intercepts[1]], [*w, 4], atol=1e-9)


@given(seeds)
def test_each_point_of_the_path_is_the_lasso_at_that_alpha(seed):
    X, y, _ = with_many_minima(seed)
    path = regularization_path(X, y, alphas=6)
    assert_allclose(path.coefs, [Lasso(a).fit(X, y).coef_ for a in path.alphas], atol=1e-8)


@given(seeds)
def test_as_alpha_falls_the_loss_falls_and_the_weights_grow(seed):
    X, y, _ = with_many_minima(seed)
    _, coefs, intercepts = regularization_path(X, y)
    loss = np.mean((X @ coefs.T + intercepts - y[:, None]) ** 2, axis=0)
    assert (np.diff(loss) < 0).all()
    assert (np.diff(abs(coefs).sum(axis=1)) > 0).all()


@given(seeds, st.lists(st.integers(1, 99), min_size=4, max_size=4, unique=True))
def test_orthogonal_features_enter_at_their_own_correlations(seed, correlations):
    rng = np.random.RandomState(seed)
    X = 3 * np.linalg.qr(np.c_[np.ones(9), rng.randn(9, 4)])[0][:, 1:]  # centred, and of size 1
    signs = rng.choice([-1, 1], 4)
    _, events = path_events(X, X @ (signs * correlations))
    assert_allclose(events, sorted(zip(correlations, range(4), signs, strict=True))[::-1], 1e-9)


@given(seeds)
def test_between_events_the_weights_are_straight_and_keep_their_signs(seed):
    X, y, _ = with_many_minima(seed)
    path, events = path_events(X, y)
    middles = regularization_path(X, y, alphas=(path.alphas[1:] + path.alphas[:-1]) / 2)
    assert_allclose(middles.coefs, (path.coefs[1:] + path.coefs[:-1]) / 2, atol=1e-8)

    signs = np.zeros(middles.coefs.shape)
    for alpha, feature, sign in events:
        signs[middles.alphas < alpha, feature] = sign
    assert (np.sign(middles.coefs) == signs).all()


@given(seeds)
def test_permuting_the_columns_permutes_the_path(seed):
    X, y, order = with_many_minima(seed)
    one, other = regularization_path(X, y), regularization_path(X[:, order], y)
    assert_allclose(one.coefs[:, order], other.coefs, atol=1e-8)
