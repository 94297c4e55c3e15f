import numpy as np
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from properties.lasso_problems import plant
from properties.strategies import seeds

from minilearn import Lasso, trace_lasso
from minilearn.linear_model import descent
from minilearn.linear_model.optimality import objective


@given(seeds)
def test_no_update_raises_the_objective(seed):
    X, y, alpha, _ = plant(seed, intercept=1.0)
    trace = trace_lasso(X, y, alpha)
    steps = np.diff([y.var() / 2, *trace.objective.ravel()])
    assert (steps <= 1e-13 * y.var()).all()


@given(seeds)
def test_the_gap_bounds_the_distance_to_the_minimum(seed):
    X, y, alpha, w = plant(seed, intercept=1.0)
    trace = trace_lasso(X, y, alpha)
    minimum = objective(trace.X, trace.y, w, alpha)
    assert (trace.objective[:, -1] - minimum <= trace.gap + 1e-12 * y.var()).all()
    assert trace.gap[-1] <= 1e-10 * minimum


def test_it_reports_the_very_updates_of_the_textbook_fit(monkeypatch):
    X, y, alpha, _ = plant(0, intercept=1.0)
    trace, update, calls = trace_lasso(X, y, alpha), descent.update_weight, []

    def spy(weight, correlation, mean_square, alpha):
        new = update(weight, correlation, mean_square, alpha)
        calls.append([correlation, correlation + mean_square * weight, new])
        return new

    monkeypatch.setattr(descent, "update_weight", spy)
    model = Lasso(alpha, accelerate=False).fit(X, y)
    correlation, rho, weights = np.transpose(calls)
    assert_array_equal(trace.weights.ravel(), weights)
    assert_allclose([trace.correlation.ravel(), trace.rho.ravel()], [correlation, rho], atol=1e-12)
    assert (trace.gap[-1], trace.optimal) == (model.dual_gap_, True)


def test_the_example_of_the_guide_by_hand():
    X, y = [[1, 1], [1, 3], [-1, -1], [-1, -3]], [5, 8, -5, -8]
    trace = trace_lasso(X, y, 0.5, max_iter=2)
    assert_allclose(trace.weights, [[6, 0.4], [5.2, 0.72]])
    assert_allclose(trace.objective[0], [4.25, 3.85])
    assert_allclose(trace.final_correlation, [-0.14, 0.5])
    assert not trace.optimal


def test_the_staircase_moves_one_weight_at_a_time_down_its_contours():
    X, y = np.array([[1, 1], [1, 3], [-1, -1], [-1, -3]]), np.array([5, 8, -5, -8])
    stairs = trace_lasso(np.c_[X[:, 0], np.zeros(4), X[:, 1]], y, 0.5).staircase
    assert stairs.features == (0, 2)
    assert_allclose(stairs.corners[:4], [[0, 0], [6, 0], [6, 0.4], [5.2, 0.4]])
    corner = np.array([stairs.across[-1], stairs.up[0]])
    assert_allclose(stairs.heights[0, -1], objective(X, y, corner, 0.5))


def test_each_last_weight_is_given_its_reason():
    X, y = [[1, 1, 0], [1, 3, 0], [-1, -1, 0], [-1, -3, 0]], [5, 8, -5, -8]
    assert trace_lasso(X, y, 0.5, max_iter=1).states == ["moving", "balanced", "zero"]
    assert trace_lasso(X, y, 0.0).states == ["free", "free", "zero"]
