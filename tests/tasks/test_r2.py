import statistics

import numpy as np
from hypothesis import given
from support import expect, seeds, untidy

from minilearn.metrics import r2_score


def test_core_worked_example():
    """Work out the two sums by hand for this input, and compare each with yours."""
    y_true, y_pred = [1.0, 3.0, 5.0, 7.0], [2.0, 3.0, 5.0, 5.0]
    known = [
        (0.25926, "The arguments look swapped. Whose variation is there to be explained?"),
        (0.75309, "The baseline uses the wrong mean. Which values does it average?"),
        (0.89630, "This is the squared correlation, which forgives a wrong slope or offset."),
        (0.76250, "This is the explained variance, which forgives a constant error."),
        (0.25000, "This is the share that the predictions fail to account for."),
        (0.81250, "The two sums have different divisors: n and n - 1. They need none."),
        (0.94048, "The bottom sum is of squared deviations from the mean, not of squares."),
    ]
    expect(r2_score(y_true, y_pred), 0.75, known=known)


def test_core_a_perfect_fit_scores_one_and_the_mean_scores_zero():
    """With no errors, the top of the fraction is 0. For the mean, it equals the bottom."""
    y_true = [-2.0, 0.0, 0.0, 2.0, 0.0]
    expect(r2_score(y_true, y_true), 1)
    expect(r2_score(y_true, [0.0] * 5), 0)


def test_core_worse_than_the_mean_scores_below_zero():
    """In spite of its name, R^2 is no square: it must not be clamped or made positive."""
    y_true, y_pred = [1.0, 2.0, 3.0], [3.0, 2.0, 1.0]
    expect(r2_score(y_true, y_pred), -3)


@given(seeds)
def test_core_errors_of_k_standard_deviations_score_one_less_k_squared(seed):
    """Check both sums against the docstring, for any number of rows."""
    rng = np.random.default_rng(seed)
    y_true, k = untidy(rng, rng.choice([2, 3, 6, 9, 70]), 1)[:, 0], rng.uniform(0.1, 4)
    y_pred = y_true + k * statistics.pstdev(y_true.tolist()) * rng.choice([-1, 1], len(y_true))
    expect(r2_score(y_true, y_pred), 1 - k**2)


def test_only_a_constant_target_is_special():
    """A target is constant only if all its values agree. Constant predictions are ordinary."""
    for y_true in [1.0, 1.0, 7.0, 1.0], [1.0, 7.0, 1.0, 1.0]:
        expect(r2_score(y_true, [1.0] * 4), -1 / 3)


def test_a_column_scores_as_a_vector_does():
    """Shapes (n, 1) and (n,) broadcast to (n, n). Keep the first line that you were given."""
    vector, column = np.array([1, 3, 5, 7]), np.array([[1], [3], [5], [7]])
    expect(r2_score(vector, column + 1), 0.8)
    expect(r2_score(column, vector + 1), 0.8)


def test_a_constant_target_scores_one_or_zero():
    """A constant target scores 1 if every prediction is exact, and otherwise 0."""
    y_true = [3.0, 3.0, 3.0]
    expect(r2_score(y_true, y_true), 1)
    for y_pred in [3.0, 3.0, 3.000000001], [2.0, 3.0, 4.0], [1.0, 1.0, 1.0]:
        expect(r2_score(y_true, y_pred), 0)


def test_a_target_is_constant_even_if_its_mean_rounds():
    """Rounding can leave the sum of squares above 0. What else shows that a target is constant?"""
    for y_true in [0.1] * 3, [0.7] * 7, [-1e6 / 3] * 11:
        expect(r2_score(y_true, np.add(y_true, 1)), 0)
        expect(r2_score(y_true, y_true), 1)


def test_the_score_is_the_same_in_any_units():
    """A target in tiny units is not constant. A fixed epsilon, or isclose, takes it for one."""
    for unit in 1e-30, 1e-9, -1e12:
        y_true, y_pred = np.array([[1, 3, 5, 7], [2, 3, 5, 5]]) * unit
        expect(r2_score(y_true, y_pred), 0.75)


def test_the_score_is_the_same_far_from_zero():
    """These values are close, but differ. Subtract before you square, and do not use isclose."""
    y_true, y_pred = np.array([[1, 3, 5, 7], [2, 3, 5, 5]]) + 1.7e9
    expect(r2_score(y_true, y_pred), 0.75)


def test_the_inputs_are_not_overwritten():
    """An operator such as -= writes into the caller's array."""
    y_true, y_pred = [7.0, 3.0, 5.0, 1.0], [5.0, 3.0, 5.0, 2.0]
    true_afterwards, pred_afterwards = np.array(y_true), np.array(y_pred)
    expect(r2_score(true_afterwards, pred_afterwards), 0.75)
    expect([true_afterwards, pred_afterwards], [y_true, y_pred])


def test_no_digits_are_lost():
    """The scores to compare may differ in the fifth decimal. Round nothing, and add nothing."""
    y_true, y_pred = [0.0, 1.0, 5.0], [0.0, 1.0, 4.0]
    expect(r2_score(y_true, y_pred), 13 / 14, exact=True)
