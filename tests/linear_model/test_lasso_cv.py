import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from minilearn import KFold, LassoCV, StandardScaler, load_diabetes

X, Y, _ = load_diabetes()
Z = StandardScaler().fit_transform(X)


@pytest.mark.parametrize("fit_intercept", [True, False])
def test_with_an_explicit_eps_it_equals_scikit_learns(fit_intercept):
    peer = pytest.importorskip("sklearn.linear_model").LassoCV
    options = {"eps": 1e-3, "fit_intercept": fit_intercept}
    ours = LassoCV(**options).fit(Z + 0.1, Y)
    theirs = peer(**options, tol=1e-14, max_iter=10**5).fit(Z + 0.1, Y)
    for name in "alphas_", "alpha_", "mse_path_", "coef_", "intercept_":
        assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=1e-7, err_msg=name)
    assert ours.score(Z, Y) == pytest.approx(theirs.score(Z, Y))


def test_a_count_a_splitter_and_a_list_of_splits_agree():
    splits = list(KFold(3).split(Z))
    masks = [[np.isin(range(len(Z)), rows) for rows in split] for split in splits]
    expected = LassoCV(cv=3).fit(Z, Y).mse_path_
    for cv in KFold(3), splits, iter(splits), masks:
        assert_array_equal(LassoCV(cv=cv).fit(Z, Y).mse_path_, expected)


def test_none_is_five_folds():
    assert_array_equal(LassoCV(cv=None).fit(Z, Y).mse_path_, LassoCV(cv=5).fit(Z, Y).mse_path_)


@pytest.mark.parametrize("unit", [1, 1e-6, 1e-12])
def test_the_default_grid_waits_for_a_column_in_small_units(unit):
    a, b, noise = np.random.RandomState(0).randn(3, 100)
    model = LassoCV().fit(np.c_[a, unit * b], a + b + noise / 100)
    assert_allclose(model.coef_, [1, 1 / unit], rtol=0.01)


@pytest.mark.parametrize("shape", [(100, 5), (40, 60)])
@pytest.mark.parametrize("noise", [1, 1e-2, 1e-5])
def test_a_far_longer_grid_finds_no_better_alpha(shape, noise):
    rng = np.random.RandomState(0)
    X = rng.randn(*shape)
    y = X[:, :5].sum(axis=1) + noise * rng.randn(len(X))
    model = LassoCV().fit(X, y)
    longer = LassoCV(alphas=model.alphas_[-1] * np.array([0.1, 1e-2, 1e-4])).fit(X, y)
    assert model.mse_path_.mean(axis=1).min() <= 1.002 * longer.mse_path_.mean(axis=1).min()


@pytest.mark.parametrize(
    ("X", "y"), [([[1], [2]], [1, 3]), ([[5], [5], [5]], [1, 2, 3]), ([[1], [2], [4]], [2, 2, 2])]
)
def test_with_nothing_to_learn_it_predicts_the_mean(X, y):
    assert_allclose(LassoCV(cv=2).fit(X, y).predict([[9]]), [2])


def test_it_survives_a_pickle():
    model = LassoCV(cv=KFold(3)).fit(X, Y)
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict(X), model.predict(X))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cv": 1}, "cv must be a whole number"),
        ({"cv": 2.5}, "cv must be a whole number"),
        ({"cv": "five"}, "a count, a splitter or a list"),
        ({"cv": KFold}, "pass an instance"),
        ({"cv": []}, "no splits"),
        ({"cv": [([0, 1], [])]}, "split 1"),
        ({"cv": [([0, 1], [2]), ([0, 1], [442])]}, "split 2"),
        ({"cv": [0, 1, 0]}, "split 1"),
        ({"cv": 443}, "use fewer"),
        ({"eps": 0}, "eps"),
        ({"alphas": 0}, "alphas"),
        ({"alphas": [-1]}, "alphas"),
        ({"fit_intercept": "no"}, "fit_intercept"),
    ],
)
def test_a_bad_parameter_is_named(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        LassoCV(**options).fit(X, Y)
