import statistics

import numpy as np
from hypothesis import given
from support import REMEMBERS, expect, expect_array, expect_no_leak, fitted, refitted, seeds, untidy

from minilearn.preprocessing import StandardScaler

ROWS = [[1.0, -10.0], [1.0, -10.0], [1.0, -10.0], [1.0, -10.0], [6.0, -35.0]]


def any_table(seed):
    """Rows to fit on, new rows, and those rows' scaled values."""
    rng = np.random.default_rng(seed)
    X = untidy(rng, rng.choice([2, 3, 4, 7, 40]), rng.integers(1, 6))
    Z = rng.integers(-50, 50, (rng.integers(1, 4), X.shape[1])) / 4
    bells = [statistics.NormalDist(statistics.fmean(x), statistics.pstdev(x)) for x in X.T]
    return X, [[b.mean + z * b.stdev for b, z in zip(bells, row, strict=True)] for row in Z], Z


def test_fit_learns_a_mean_for_each_column():
    """mean_ holds the average of each column."""
    X = ROWS
    expect(fitted(StandardScaler(), X).mean_, [2, -15])


def test_fit_learns_a_spread_for_each_column():
    """var_ is each column's mean squared deviation, and scale_ is the square root of that."""
    X = ROWS
    divisor = "Check the divisor: this is the estimate for a wider population, not these rows' own."
    expect(fitted(StandardScaler(), X).var_, [4, 100], known=[([5, 125], divisor)])
    expect(fitted(StandardScaler(), X).scale_, [2, 10], known=[([2.23607, 11.18034], divisor)])


def test_core_new_rows_are_scaled_by_what_fit_learnt():
    """transform subtracts mean_, and then divides by scale_. It learns nothing from its rows."""
    X, new = ROWS, [[2.0, 15.0], [-1.0, -9015.0]]
    scaler = fitted(StandardScaler(), X)
    for other in [new[0], [70.0, 80.0]], [new[0], new[0]]:
        expect_no_leak(scaler.transform(new), scaler.transform(other), [0, 3])
    expect(fitted(StandardScaler(), X).transform(new), [[0, 3], [-1.5, -900]])


@given(seeds)
def test_core_any_table_is_scaled_column_by_column(seed):
    """Each column has a mean and a spread of its own, whatever the table's shape."""
    X, new, answer = any_table(seed)
    expect(fitted(StandardScaler(), X.copy()).transform(new), answer)


def test_inverse_transform_undoes_transform():
    """Undo the steps that transform took, last first."""
    X, Z = ROWS, [[0.0, 3.0], [-1.5, -0.5]]
    expect(fitted(StandardScaler(), X).inverse_transform(Z), [[2, 15], [-1, -20]])


def test_fit_returns_the_scaler():
    """End fit with `return self`, so that calls can be chained."""
    X, scaler = ROWS, StandardScaler()
    expect(scaler.fit(X) is scaler, True)
    expect(scaler.fit_transform(X)[-1], [2, -2])


def test_each_step_can_be_switched_off():
    """with_mean governs the subtraction alone, and with_std the division alone, in both methods."""
    X, new = ROWS, [[6.0, 50.0]]
    for with_mean, with_std, Z in (0, 1, [[3, 5]]), (1, 0, [[4, 65]]), (0, 0, new):
        scaler = fitted(StandardScaler(bool(with_mean), bool(with_std)), X)
        expect(scaler.transform(new), Z)
        expect(scaler.inverse_transform(Z), new)


def test_the_input_is_not_overwritten():
    """An operator such as -= or /= writes into the caller's array."""
    X, X_afterwards = ROWS, np.array(ROWS)
    for with_mean, with_std in (False, True), (True, False), (True, True):
        scaler = fitted(StandardScaler(with_mean, with_std), X_afterwards)
        scaler.transform(X_afterwards)
        expect(X_afterwards, X)
        scaler.inverse_transform(X_afterwards)
        expect(X_afterwards, X)
    expect(scaler.transform(X)[-1], [2, -2])


def test_integers_are_not_truncated():
    """An array of integers cannot hold a fraction. What type is the array that you fill?"""
    X, new = np.array([[0], [4]]), np.array([[1], [5]])
    expect(fitted(StandardScaler(), X).transform(new), [[-0.5], [1.5]])


def test_a_constant_column_has_scale_one():
    """Judge each column alone. A constant one has var_ 0 and scale_ 1, and is still centred."""
    X, new = [[5.0, 0.0, 1.0], [5.0, 0.0, 7.0]], [[8.0, -2.0, 10.0]]
    expect(fitted(StandardScaler(), X).scale_, [1, 1, 3])
    expect(fitted(StandardScaler(), X).var_, [0, 0, 9])
    expect(fitted(StandardScaler(), X).transform(new), [[3, -2, 2]])
    expect(fitted(StandardScaler(), X).inverse_transform([[3, -2, 2]]), new)
    expect(fitted(StandardScaler(), X[:1]).scale_, [1, 1, 1])


def test_a_column_is_constant_only_if_all_its_values_agree():
    """Look at every row, not at the first two, or at the first and the last."""
    X = [[1.0], [1.0], [6.0], [1.0], [1.0]]
    expect(fitted(StandardScaler(), X).scale_, [2])


def test_a_column_is_constant_even_if_its_mean_rounds():
    """Rounding can leave a constant column a spread just above 0. What else shows it constant?"""
    X = [[0.1, -0.7, 1e6 / 7, x] for x in (3.0, 9.0, -3.0, -3.0, 9.0, 3.0)]
    expect(fitted(StandardScaler(), X).scale_, [1, 1, 1, 24**0.5])


def test_a_column_in_tiny_units_is_not_constant():
    """A fixed epsilon, or isclose, cannot tell a column in tiny units from a constant one."""
    X = [[1e-30, 1e-9, 1e12], [3e-30, 3e-9, 3e12]]
    expect(fitted(StandardScaler(), X).transform(X), [[-1, -1, -1], [1, 1, 1]])


def test_timestamps_keep_their_spread():
    """These values are close, but differ. Subtract before you square, and do not use isclose."""
    X = [[1700000001.0], [1700000007.0]]
    expect(fitted(StandardScaler(), X).transform(X), [[-1], [1]])


def test_a_second_fit_forgets_the_first():
    """What a scaler learns comes from its own last fit alone."""
    X, earlier, other = [[0.0, 1.0], [4.0, 7.0]], ROWS, [[-9.0, 50.0], [30.0, 90.0]]
    expect_no_leak(
        refitted(StandardScaler(), [earlier], [X]).transform(X),
        refitted(StandardScaler(), [other], [X]).transform(X),
        [-1, -1],
        REMEMBERS,
    )
    expect(refitted(StandardScaler(), [earlier], [X]).transform(X), [[-1, -1], [1, 1]])


def test_results_are_arrays_with_all_their_digits():
    """Round nothing, and add no epsilon to the divisor: a constant column has its own rule."""
    X, new, Z = [[0.0], [0.006]], [[0.004]], [[1 / 3]]
    expect_array(fitted(StandardScaler(), X).transform(new), Z, exact=True)
    expect_array(fitted(StandardScaler(), X).inverse_transform(Z), new, exact=True)


@given(seeds)
def test_any_table_is_scaled_back(seed):
    """Each column has a mean and a spread of its own, whatever the table's shape."""
    X, answer, Z = any_table(seed)
    scaler = fitted(StandardScaler(), X.copy())
    expect(scaler.var_, [statistics.pvariance(x.tolist()) for x in X.T])
    expect(scaler.inverse_transform(Z.copy()), answer)
