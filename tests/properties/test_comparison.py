"""Closed forms for the comparison: its loop, its half-swap, and the rule of its verdict."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from minilearn import (
    KFold,
    Lasso,
    MeanEncoder,
    MinMaxScaler,
    SelectKBest,
    StandardScaler,
    compare_scaling,
    measure_leak,
)
from minilearn.comparison import predict_fold
from minilearn.preprocessing import NO_SCALING
from minilearn.study.optimism import half_swap
from minilearn.verdict import is_wild, rule, standard_error

from .strategies import seeds, tables


def problem(seed, n=18):
    """Three columns of a few whole numbers, so that levels recur, and a noisy target."""
    rng = np.random.RandomState(seed)
    X = rng.randint(0, 6, (n, 3)) * np.array([1.0, 10.0, 100.0])
    return X, X[:, 0] + rng.randn(n)


# ---- The loop


@given(seeds, st.booleans())
def test_one_feature_has_a_closed_form(seed, min_max):
    rng = np.random.RandomState(seed)
    x, spread = 5 + 3 * rng.randn(12), np.ptp if min_max else np.std
    y = x + rng.randn(12)
    result = compare_scaling(
        x[:, None],
        y,
        scaler=MinMaxScaler() if min_max else None,
        model=Lasso(0.3),
        n_splits=2,
        n_repeats=2,
        random_state=seed,
    )
    shuffler = np.random.RandomState(seed)
    for repeat in range(2):
        halves = shuffler.permutation(12).reshape(2, 6)
        squares = np.zeros(2)
        for fold, (test, train) in enumerate([halves, halves[::-1]]):
            (V, C), _ = np.cov(x[train], y[train], bias=True)
            for way, s in enumerate([spread(x[train]), spread(x)]):
                slope = np.sign(C) * max(abs(C) - 0.3 * s, 0) / V
                error = y[test] - y[train].mean() - slope * (x[test] - x[train].mean())
                score = (result.train_only, result.all_rows)[way][repeat, fold]
                assert score == pytest.approx(1 - np.mean(error**2) / y[test].var())
                squares[way] += error @ error
        pooled = [result.pooled_train_only[repeat], result.pooled_all_rows[repeat]]
        assert pooled == pytest.approx(1 - squares / 12 / y.var())


@given(seeds, st.sampled_from([StandardScaler(), MinMaxScaler()]))
def test_without_a_penalty_a_scaler_cannot_leak(seed, scaler):
    rng = np.random.RandomState(seed)
    X, y = rng.randn(18, 3) * [1, 10, 100], rng.randn(18)
    result = compare_scaling(X, y, scaler=scaler, model=Lasso(0), n_repeats=1)
    assert_allclose(result.all_rows, result.train_only, atol=1e-8)


@given(seeds)
def test_a_scaler_that_only_centres_cannot_leak(seed):
    centring = StandardScaler(with_std=False)
    result = compare_scaling(*problem(seed), scaler=centring, model=Lasso(0.1), n_repeats=1)
    assert_allclose(result.all_rows, result.train_only, atol=1e-8)


@given(seeds)
def test_both_ways_get_the_same_folds_even_without_a_seed(seed):
    options = {"model": Lasso(0.1), "n_repeats": 2, "random_state": None}
    result = measure_leak(NO_SCALING, *problem(seed), **options)
    assert_array_equal(result.train_only, result.all_rows)


@given(seeds, st.sampled_from([MinMaxScaler(), SelectKBest(1), MeanEncoder(0)]))
def test_an_honest_prediction_ignores_the_test_targets_and_the_other_test_rows(seed, step):
    X, y = problem(seed)
    train, test = np.arange(12), np.arange(12, 18)
    X_edited, y_edited = X.copy(), y.copy()
    X_edited[13:], y_edited[12:] = 1000.0, -1000.0
    before = predict_fold(X, y, train, test, train, step, Lasso(0.1))
    after = predict_fold(X_edited, y_edited, train, test, train, step, Lasso(0.1))
    assert after[0] == pytest.approx(before[0], abs=1e-12)


@given(seeds)
def test_encoding_row_numbers_on_all_rows_scores_one_and_honestly_scores_as_the_mean(seed):
    _, y = problem(seed)
    leak = measure_leak(MeanEncoder(0), np.c_[np.arange(18)], y, model=Lasso(0), cv=2)
    other_half = np.repeat([y[9:].mean(), y[:9].mean()], 9)
    assert leak.pooled_all_rows == pytest.approx([1])
    assert leak.pooled_train_only == pytest.approx([1 - np.mean((y - other_half) ** 2) / y.var()])


@given(st.floats(2, 15), st.floats(2, 15))
def test_the_half_swap_gives_each_row_its_own_range_and_then_the_others(a, b):
    """Trained on (0, 0) and (2, 4), V = 1 and C = 2, so the slope is 2 − α · range."""
    X, y = np.c_[[0, 2, a, b]], np.array([0.0, 4, 0, 0])
    unseen, seen = half_swap(X, y, np.array([0, 1]), np.array([2, 3]), MinMaxScaler(), Lasso(1 / 8))
    assert seen == pytest.approx([2 + (2 - a / 8) * (a - 1), 2 + (2 - b / 8) * (b - 1)])
    assert unseen == pytest.approx([2 + (2 - b / 8) * (a - 1), 2 + (2 - a / 8) * (b - 1)])


# ---- The rule


class FirstColumn:
    """A model that learns nothing, so that each prediction is known."""

    def fit(self, X, y):
        pass

    def predict(self, X):
        return X[:, 0]


def d_of_each_row(x, y, shuffles):
    """Each row's honest squared error, less that with all rows, over the variance of y."""
    d = np.zeros(len(y))
    for folds in shuffles:
        for train, test in folds:
            honest, leaky = ((x[test] - seen.mean()) / seen.std() for seen in (x[train], x))
            d[test] += (y[test] - honest) ** 2 - (y[test] - leaky) ** 2
    return d / len(shuffles) / y.var()


@given(seeds)
def test_the_difference_is_the_mean_of_d_and_its_error_is_that_of_a_mean(seed):
    x, y = np.random.RandomState(seed).randn(2, 18)
    kfold = KFold(3, shuffle=True, random_state=np.random.RandomState(seed))
    d = d_of_each_row(x, y, [list(kfold.split(x)) for _ in range(2)])
    result = compare_scaling(x[:, None], y, model=FirstColumn(), n_repeats=2, random_state=seed)
    assert result.difference == pytest.approx(d.mean())
    assert result.standard_error == pytest.approx(d.std(ddof=1) / np.sqrt(18))


@given(seeds, st.integers(2, 6))
def test_repeating_a_shuffle_adds_no_evidence(seed, times):
    X, y = problem(seed)
    folds = list(KFold(3).split(X))
    once, often = (compare_scaling(X, y, model=Lasso(0.5), cv=folds * k) for k in (1, times))
    assert often.standard_error == pytest.approx(once.standard_error)
    assert often.kind == once.kind


@given(seeds, st.integers(2, 4))
def test_copies_of_a_row_in_one_group_add_no_evidence(seed, copies):
    x, y = np.random.RandomState(seed).randn(2, 18)
    d = d_of_each_row(x, y, [list(KFold(3).split(x))])
    row = np.repeat(np.arange(18), copies)
    folds = list(KFold(3).split(row))
    result = compare_scaling(x[row, None], y[row], model=FirstColumn(), cv=folds, groups=row)
    assert result.standard_error == pytest.approx(d.std(ddof=1) / np.sqrt(18))


@given(seeds)
def test_only_tested_rows_are_evidence(seed):
    x, y = np.random.RandomState(seed).randn(2, 30)
    folds = [(np.arange(10), np.arange(10, 30))]
    d = d_of_each_row(x, y, [folds])[10:] * y.var() / y[10:].var()
    result = compare_scaling(x[:, None], y, model=FirstColumn(), cv=folds)
    assert result.standard_error == pytest.approx(d.std(ddof=1) / np.sqrt(20))


TAME = np.c_[np.arange(40.0)]
FIRST_IS_WILD = np.c_[[1000.0, *range(39)]]


@given(st.integers(1, 39), st.floats(-1, 1))
def test_a_difference_shared_by_k_of_forty_rows_is_clear_from_k_equal_to_eight(k, difference):
    """It is then √(k (n − 1) / (n − k)) standard errors, which is over 3 if k > 9n / (n + 8)."""
    assume(abs(abs(difference) - 0.01) > 1e-9)
    parts = np.where(np.arange(40) < k, difference / k, 0.0)
    kind = "small" if abs(difference) < 0.01 else "clear" if k >= 8 else "noise"
    assert rule(parts, standard_error(parts), TAME) == (kind, None)


@given(st.floats(0.2, 0.8), st.sampled_from([-0.5, 0.5]))
def test_one_row_is_blamed_only_if_it_makes_over_half_and_is_wild(share, difference):
    assume(abs(share - 0.5) > 1e-9)
    parts = difference * np.array([share, 1 - share, *np.zeros(38)])
    blamed = ("one row", 0) if share > 0.5 else ("noise", None)
    assert rule(parts, standard_error(parts), FIRST_IS_WILD) == blamed
    assert rule(parts, standard_error(parts), TAME) == ("noise", None)


@given(tables())
def test_a_cell_is_wild_if_it_alone_widens_a_column_of_three_values_by_thirty_percent(X):
    for (i, j), wild in np.ndenumerate(is_wild(X)):
        spread, without = X[:, j].std(), np.delete(X[:, j], i).std()
        if abs(spread - 1.3 * without) > 1e-9:
            assert wild == (len(set(X[:, j])) > 2 and spread > 1.3 * without)
