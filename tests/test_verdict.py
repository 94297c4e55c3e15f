"""The rule on whole experiments whose truth is known, and where there can be no verdict."""

import numpy as np
import pytest

from minilearn import (
    Lasso,
    MeanEncoder,
    TimeSeriesSplit,
    compare_scaling,
    load_diabetes,
    measure_leak,
)

X, Y, _ = load_diabetes()


def test_small_tables_with_no_effect_seldom_give_a_finding():
    """Three standard errors on 30 rows should be passed by luck once in a hundred or two."""
    kinds = []
    for seed in range(40):
        rng = np.random.RandomState(seed)
        table = rng.randn(40, 6)
        target = table[:, 0] + rng.randn(40)
        kinds.append(compare_scaling(table, target, cv=TimeSeriesSplit(3)).kind)
    assert kinds.count("clear") <= 1
    assert kinds.count("noise") >= 10  # so a rule that went by size alone would fail


@pytest.mark.parametrize(("row", "feature"), [(0, 3), (77, 2), (300, 8)])
def test_a_typo_is_traced_to_its_row(row, feature):
    typo = X.copy()
    typo[row, feature] *= 10
    result = compare_scaling(typo, Y, model=Lasso(1.0), n_repeats=3)
    assert (result.kind, result.row) == ("one row", row)


@pytest.mark.parametrize(("wider", "verb"), [(slice(1, None), "raises"), (0, "lowers")])
def test_a_shift_is_clear_and_has_its_direction(wider, verb):
    rng = np.random.RandomState(0)
    table = rng.randn(240, 10)
    table[40:, wider] *= 10
    cv = [(range(40), range(40, 240))]
    result = compare_scaling(table, table[:, 0] + rng.randn(240), model=Lasso(0.05), cv=cv)
    assert result.kind == "clear"
    assert verb in result.verdict


def test_one_group_of_test_rows_is_never_clear():
    y = np.random.RandomState(0).randn(60)
    options = {"model": Lasso(0.01), "cv": [(range(30), range(30, 60))]}
    table, groups = np.c_[np.arange(60)], np.arange(60) // 30
    assert measure_leak(MeanEncoder(0), table, y, **options).kind == "clear"
    result = measure_leak(MeanEncoder(0), table, y, groups=groups, **options)
    assert result.kind == "noise"
    assert "nan" not in str(result)


@pytest.mark.parametrize(
    ("rows", "y", "options", "words"),
    [
        (442, Y / 100, {"model": Lasso(1.0)}, "empty in 6 of 6 folds"),
        (14, Y, {}, "has only 14"),
        (30, np.full(30, 0.1), {}, "constant"),
        (30, np.r_[1.0, 1e-9 * Y], {"cv": [(range(10), range(10, 30))]}, "constant"),
    ],
)
def test_no_verdict_where_r2_cannot_tell(rows, y, options, words):
    result = compare_scaling(X[:rows], y[:rows], n_repeats=2, **options)
    assert result.kind is None
    assert words in result.obstacle
    assert result.obstacle in result.verdict
    assert "nan" not in str(result)


def test_fifteen_folds_of_one_row_have_no_scores_but_their_pool_has_a_verdict():
    result = compare_scaling(X[:15], Y[:15], model=Lasso(1.0), n_splits=15, n_repeats=1)
    assert np.isnan(result.train_only).all()
    assert result.obstacle is None


def test_the_summary_has_the_figures_and_warns_if_the_order_means_something():
    walk = np.random.RandomState(0).randn(60, 3).cumsum(axis=0)
    assert "TimeSeriesSplit" in str(compare_scaling(walk[:, 1:], walk[:, 0], n_repeats=1))
    summary = str(compare_scaling(X, Y, model=Lasso(1.0), n_repeats=20))
    assert "TimeSeriesSplit" not in summary
    for figure in "0.489065", "0.489023", "-0.000042", "0.000030":  # see test_reference_values.py
        assert figure in summary
