import numpy as np
from hypothesis import given
from support import REMEMBERS, expect, expect_array, expect_no_leak, fitted, refitted, seeds, untidy

from minilearn.preprocessing import MinMaxScaler

ROWS = [[2.0, 30.0], [6.0, 10.0], [3.0, 20.0]]


def test_fit_learns_the_ends_of_each_column():
    """data_min_ holds each column's least value, and data_max_ its greatest."""
    X = [[2.0, -30.0], [6.0, -10.0], [3.0, -20.0]]
    start = "A running minimum or maximum must start from the data, not from 0."
    expect(fitted(MinMaxScaler(), X).data_min_, [2, -30], known=[([0, -30], start)])
    expect(fitted(MinMaxScaler(), X).data_max_, [6, -10], known=[([6, 0], start)])
    expect(fitted(MinMaxScaler(), X).data_range_, [4, 20])


def test_core_worked_example():
    """A column's least value lands on 0, and its greatest on 1."""
    X = ROWS
    known = [([[0, 2 / 3], [2 / 3, 0], [1 / 6, 1 / 3]], "Divide by the range, not the maximum.")]
    expect(fitted(MinMaxScaler(), X).transform(X), [[0, 1], [1, 0], [0.25, 0.5]], known=known)


def test_core_new_rows_are_scaled_by_what_fit_learnt():
    """transform uses what fit stored, and clips new rows only when clip is set."""
    X, new = ROWS, [[4.0, 15.0], [0.0, 50.0]]
    scaler = fitted(MinMaxScaler(), X)
    for other in [new[0], [9.0, -5.0]], [new[0], new[0]]:
        expect_no_leak(scaler.transform(new), scaler.transform(other), [0.5, 0.25])
    expect(fitted(MinMaxScaler(), X).transform(new), [[0.5, 0.25], [-0.5, 2]])


@given(seeds)
def test_core_any_table_is_scaled_column_by_column(seed):
    """Each column's own ends land on 0 and 1, whatever the table's shape."""
    rng = np.random.default_rng(seed)
    X = untidy(rng, rng.choice([2, 3, 4, 7, 40]), rng.integers(1, 6))
    answer = np.transpose([np.interp(x, sorted(x)[:: len(x) - 1], (0, 1)) for x in X.T])
    expect(fitted(MinMaxScaler(), X.copy()).transform(X.copy()), answer)


def test_fit_returns_the_scaler():
    """End fit with `return self`, so that calls can be chained."""
    X, scaler = ROWS, MinMaxScaler()
    expect(scaler.fit(X) is scaler, True)
    expect(scaler.fit_transform(X)[-1], [0.25, 0.5])


def test_the_ends_land_on_the_feature_range():
    """feature_range need not be (0, 1): it sets both the width and where the range starts."""
    X, feature_range = ROWS, (3, 7)
    expect(fitted(MinMaxScaler(feature_range), X).transform(X), [[3, 7], [7, 3], [4, 5]])
    expect(fitted(MinMaxScaler(feature_range), X).scale_, [1, 0.2])
    expect(fitted(MinMaxScaler(feature_range), X).min_, [1, 1])


def test_integers_are_not_truncated():
    """An array of integers cannot hold a fraction. What type is the array that you fill?"""
    X, new = np.array([[0], [4]]), np.array([[1], [3]])
    expect(fitted(MinMaxScaler(), X).transform(new), [[0.25], [0.75]])


def test_clip_holds_new_rows_at_the_ends():
    """With clip=True, nothing lands outside feature_range, on either side."""
    X, new, feature_range = ROWS, [[0.0, 50.0], [4.0, 15.0]], (2, 4)
    expect(fitted(MinMaxScaler(feature_range, clip=True), X).transform(new), [[2, 4], [3, 2.5]])


def test_inverse_transform_undoes_transform():
    """Undo the steps that transform took, last first. clip plays no part in this."""
    X, Z, feature_range = ROWS, [[1.0, 9.0], [4.0, 5.0]], (3, 7)
    for clip in False, True:
        scaler = fitted(MinMaxScaler(feature_range, clip), X)
        expect(scaler.inverse_transform(Z), [[0, 40], [3, 20]])


def test_the_input_is_not_overwritten():
    """An operator such as -= or /=, or the method sort, writes into the caller's array."""
    X, X_afterwards = ROWS, np.array(ROWS)
    scaler = fitted(MinMaxScaler((3, 7)), X_afterwards)
    scaler.transform(X_afterwards)
    expect(X_afterwards, X)
    scaler.inverse_transform(X_afterwards)
    expect(X_afterwards, X)
    expect(scaler.transform(X)[-1], [4, 5])


def test_a_constant_column_lands_on_low():
    """A constant column has a range of 0. Both directions use 1 in its place, for it alone."""
    X, new, feature_range = [[0.1, 2.0], [0.1, 6.0], [0.1, 2.0]], [[0.1, 2.0], [1.1, 4.0]], (2, 5)
    scaler = fitted(MinMaxScaler(feature_range), X)
    expect(scaler.transform(new), [[2, 2], [5, 3.5]])
    expect(scaler.inverse_transform([[2, 2], [5, 3.5]]), new)
    expect(scaler.data_range_, [0, 4])


def test_a_column_that_differs_in_its_last_bit_is_constant():
    """0.1 + 0.2 is not quite 0.3. is_constant(X) tells which columns vary no more than that."""
    X = [[0.3, 2.0], [0.1 + 0.2, 6.0]]
    expect(fitted(MinMaxScaler(), X).transform(X), [[0, 0], [0, 1]])


def test_tiny_units_and_timestamps_are_not_constant():
    """A fixed epsilon, or isclose, takes these columns for constant ones."""
    X = [[1e-30, 1e-9, 1700000001.0], [3e-30, 3e-9, 1700000005.0]]
    expect(fitted(MinMaxScaler(), X).transform(X), [[0, 0, 0], [1, 1, 1]])


def test_a_second_fit_forgets_the_first():
    """What a scaler learns comes from its own last fit alone."""
    X, earlier, other = [[3.0, 17.0], [4.0, 11.0]], ROWS, [[-9.0, 0.0], [30.0, 90.0]]
    expect_no_leak(
        refitted(MinMaxScaler(), [earlier], [X]).transform(X),
        refitted(MinMaxScaler(), [other], [X]).transform(X),
        [0, 1],
        REMEMBERS,
    )
    expect(refitted(MinMaxScaler(), [earlier], [X]).transform(X), [[0, 1], [1, 0]])


def test_results_are_arrays_with_all_their_digits():
    """Round nothing, and add no epsilon to the divisor: a constant column has its own rule."""
    X, new, Z = [[0.0], [0.003]], [[0.001]], [[1 / 3]]
    expect_array(fitted(MinMaxScaler(), X).transform(new), Z, exact=True)
    expect_array(fitted(MinMaxScaler(), X).inverse_transform(Z), new, exact=True)


@given(seeds)
def test_any_table_is_scaled_to_any_range_and_back(seed):
    """Each column's own ends land on those of feature_range, whatever the table's shape."""
    rng = np.random.default_rng(seed)
    X = untidy(rng, rng.choice([2, 3, 4, 7, 40]), rng.integers(1, 6))
    feature_range = tuple(sorted((rng.choice(19, 2, replace=False) / 2 - 5).tolist()))
    Z = np.transpose([np.interp(x, sorted(x)[:: len(x) - 1], feature_range) for x in X.T])
    scaler = fitted(MinMaxScaler(feature_range), X)
    expect(scaler.transform(X.copy()), Z)
    expect(scaler.inverse_transform(Z.copy()), X)
