import numpy as np
from hypothesis import given
from support import design, expect, expect_array, pulls, seeds, sparse, with_correlations

from minilearn.linear_model.descent import sweep, update_weight


def test_core_an_update_shrinks_the_correlation_by_alpha():
    """With a weight of 0 and a mean square of 1, the update is a soft threshold by alpha itself."""
    expect(update_weight(weight=0.0, correlation=5.0, mean_square=1.0, alpha=2.0), 3)
    expect(update_weight(weight=0.0, correlation=-5.0, mean_square=1.0, alpha=2.0), -3)


def test_core_an_update_allows_for_the_size_of_the_column():
    """Columns need not have unit norm: a larger column needs a smaller weight."""
    order = (
        "alpha is compared with a correlation, not with a weight. Check the order of your steps."
    )
    expect(update_weight(0.0, correlation=8.0, mean_square=4.0, alpha=0.0), 2)
    expect(
        update_weight(0.0, correlation=8.0, mean_square=4.0, alpha=1.0), 1.75, known=[(1, order)]
    )


def test_core_an_update_adds_back_the_features_own_share():
    """The residual lacks this feature's own contribution. Add it back, at the column's size."""
    expect(update_weight(weight=2.0, correlation=5.0, mean_square=4.0, alpha=1.0), 3)


@given(seeds)
def test_core_an_update_finds_the_best_weight(seed):
    """Check each step against the docstring, for a weight of either sign."""
    rng = np.random.default_rng(seed)
    weight, mean_square, alpha = rng.normal(), rng.choice([0.2, 0.5, 30]), rng.uniform(0, 3)
    for answer in 0.0, rng.normal():
        correlation = alpha * pulls(rng, [answer])[0] + mean_square * (answer - weight)
        expect(update_weight(weight, correlation, mean_square, alpha), answer)


def test_core_one_feature_is_solved_in_one_sweep():
    """Pass update_weight its arguments in order. c and m are both averages over the n rows."""
    X, y, alpha = np.array([[1.0], [3.0], [-1.0], [3.0]]), np.array([2.0, 8.0, -2.0, 8.0]), 2.0
    scale = "alpha is on the wrong scale against the loss: look for a missing n, or a stray 2."
    known = [
        ([2.5], scale),
        ([2.4], scale),
        ([1.8], scale),
        ([11], "Columns need not have unit norm."),
        ([4], "A mean square is not a variance: nothing is centred here."),
        ([2.6], "This weight was not penalised. Every column is: none is an intercept."),
        ([0], "The weight did not move. Is every column visited, and its new weight returned?"),
    ]
    expect(sweep(X, y, np.zeros(1), alpha), [2.2], known=known)


def test_core_each_update_sees_the_ones_before_it():
    """Update every weight once, first to last, and keep the residual up to date after each."""
    X, y, alpha = np.array([[1.0, 1.0], [1.0, 3.0]]), np.array([1.0, 10.0]), 0.5
    stale = "The second update used a stale residual, from before the first weight changed."
    expect(sweep(X, y, np.zeros(2), alpha), [5, 1], known=[([5, 3], stale)])


def test_core_a_sweep_starts_from_the_weights_it_is_given():
    """The residual starts as what the given w leaves, and lacks the feature's own contribution."""
    X, y, w = np.array([[1.0, 1.0], [1.0, 3.0]]), np.array([1.0, 10.0]), np.array([5.0, 1.0])
    expect(sweep(X, y, w.copy(), alpha=0.5), [3, 1.8])


@given(seeds)
def test_core_a_sweep_updates_every_weight_in_turn(seed):
    """Is each column visited once, in order? Does the residual follow each weight's change?"""
    rng = np.random.default_rng(seed)
    p = rng.integers(1, 7)
    X, w, alpha, answer = design(rng, p), sparse(rng, p), rng.uniform(0, 2), sparse(rng, p)
    answers = np.where(np.tri(p, dtype=bool), answer, w)  # row j: the weights after update j
    y = with_correlations(X, alpha * pulls(rng, answer) + np.diag(answers @ X.T @ X) / len(X))
    expect(sweep(X, y, w.copy(), alpha), answer)


def test_there_may_be_more_columns_than_rows():
    """n is the number of rows. There is one update for each column."""
    X, y = np.array([[1.0, 1.0, 2.0], [1.0, 3.0, -2.0]]), np.array([1.0, 10.0])
    expect(sweep(X, y, np.zeros(3), alpha=0.5), [5, 1, -1.625])


def test_the_inputs_are_not_overwritten():
    """Assigning an array to a new name makes an alias of it, not a copy."""
    X, y = [[1.0], [3.0]], [2.0, 8.0]
    for w in [5.0], [0.0]:
        X_afterwards, y_afterwards, w_afterwards = np.array(X), np.array(y), np.array(w)
        expect(sweep(X_afterwards, y_afterwards, w_afterwards, 3.0), [2])
        expect(w_afterwards, w)
        expect(y_afterwards, y)
        expect(X_afterwards, X)


def test_a_column_of_zeros_gets_no_weight():
    """Its mean square is 0, so its weight becomes 0. The sweep goes on to the other columns."""
    expect(update_weight(weight=4.0, correlation=0.0, mean_square=0.0, alpha=3.0), 0)
    X, y = np.array([[0.0, 0.0, 1.0], [0.0, 0.0, 3.0]]), np.array([2.0, 8.0])
    w, alpha = np.array([4.0, 0.0, 0.0]), 3.0
    expect(sweep(X, y, w.copy(), alpha), [0, 0, 2])


def test_tiny_units_are_not_zero():
    """Only exactly 0 is special. A fixed epsilon swallows real features, and real changes."""
    X, y = np.array([[1.0, 1.0], [1.0, 3.0]]), np.array([1.0, 10.0])
    expect(sweep(X * 1e-20, y * 1e-20, np.zeros(2), alpha=0.0), [5.5, 0.9])
    expect(sweep(X, y * 1e-20, np.zeros(2), alpha=0.0), [5.5e-20, 0.9e-20], exact=True)


def test_the_weights_are_an_array_with_all_their_digits():
    """Round nothing, and add no epsilon to the divisor: a column of zeros has its own rule."""
    X, y = np.array([[0.03]]), np.array([0.01])
    expect_array(sweep(X, y, np.zeros(1), alpha=0.0), [1 / 3], exact=True)
