import numpy as np
from hypothesis import given
from support import design, expect, expect_array, seeds, sparse, with_correlations

from minilearn.linear_model.optimality import alpha_max, objective, violations


def test_core_the_loss_is_half_the_mean_squared_residual():
    """With alpha = 0 only the loss is left. Work out the residuals by hand first."""
    X, y, w = np.array([[1.0], [1.0], [2.0]]), np.array([3.0, -3.0, 6.0]), np.array([1.0])
    factor = "The loss is on the wrong scale: look for a missing n, or a missing half."
    unsquared = "The loss is not squared. A norm is the square root of a sum of squares."
    known = [(12, factor), (18, factor), (36, factor), (1, unsquared), (1.66667, unsquared)]
    known += [(54, "Python reads `/ 2 * n` as (.../2) * n. To divide by 2n, add brackets.")]
    expect(objective(X, y, w, alpha=0.0), 6, known=known)


def test_core_the_penalty_counts_the_size_of_each_weight():
    """The fit is perfect, so only the penalty is left: alpha for each unit of weight, + or -."""
    X, y, w = np.eye(2), np.array([3.0, -4.0]), np.array([3.0, -4.0])
    expect(objective(X, y, w, alpha=2.0), 14)


@given(seeds)
def test_core_the_objective_is_the_loss_plus_the_penalty(seed):
    """Check each of the two terms against the docstring, for any number of rows and columns."""
    rng = np.random.default_rng(seed)
    X, alpha, miss = design(rng, rng.integers(1, 6)), rng.uniform(0, 2), rng.uniform(0.1, 3)
    w = 7 * rng.dirichlet(np.ones(X.shape[1])) * rng.choice([-1, 1], X.shape[1])  # 7 units in all
    y = X.dot(w) + miss * rng.choice([-1, 1], len(X))
    expect(objective(X, y, w, alpha), miss**2 / 2 + 7 * alpha)


def test_core_alpha_max_is_the_largest_correlation():
    """At w = 0 the residual is y itself, and a correlation is an average over the rows."""
    X, y = np.array([[1.0, 2.0], [0.0, 1.0], [1.0, 2.0]]), np.array([1.0, 2.0, 4.0])
    expect(alpha_max(X, y), 4)


def test_core_alpha_max_counts_negative_correlations():
    """A strongly negative correlation brings a feature in too: it is the absolute size."""
    X, y = np.array([[1.0, -3.0], [0.0, -2.0], [1.0, -2.0]]), np.array([1.0, 2.0, 4.0])
    expect(alpha_max(X, y), 5)


@given(seeds)
def test_core_alpha_max_of_any_table(seed):
    """Take each column's correlation with y as it is, and then the largest in absolute size."""
    rng = np.random.default_rng(seed)
    X, answer = design(rng, rng.integers(1, 6)), 10 ** rng.uniform(-1, 2)
    answers = rng.permutation([rng.choice([-1, 1]), *rng.uniform(-1, 1, X.shape[1] - 1)])
    y = with_correlations(X, answer * answers)
    expect(alpha_max(X, y), answer)


def test_there_may_be_more_columns_than_rows():
    """n is the number of rows, in the objective and in alpha_max."""
    X, y = np.array([[1.0, 0.0, 2.0], [0.0, 1.0, 1.0]]), np.array([2.0, 4.0])
    expect(objective(X, y, np.zeros(3), alpha=1.0), 5)
    expect(alpha_max(X, y), 4)


def test_core_a_zero_weight_may_have_any_correlation_up_to_alpha():
    """For a zero weight only the excess counts, on either side, and it is never below 0."""
    correlation, w, alpha = np.array([0.5, -2.0, 3.5, -5.0]), np.zeros(4), 2.0
    expect(violations(correlation, w, alpha), [0, 0, 1.5, 3])


def test_core_a_nonzero_weight_needs_a_correlation_of_exactly_alpha():
    """Too little is as wrong as too much, and the correlation must have the weight's sign."""
    correlation, w = np.array([2.0, -2.0, 0.5, 5.0, 2.0]), np.array([3.0, -0.1, 3.0, 3.0, -3.0])
    expect(violations(correlation, w, alpha=2.0), [0, 0, 1.5, 3, 4])


def test_each_feature_is_held_to_its_own_condition():
    """Only a weight of exactly 0 is zero, and no violation is too small to report."""
    correlation, w = np.array([1.0, 1.0, 1.0]), np.array([0.0, 1e-30, -1.0])
    expect_array(violations(correlation, w, alpha=2.0), [0, 1, 3])
    expect(violations(correlation * 1e-30, w, alpha=2e-30), [0, 1e-30, 3e-30], exact=True)


@given(seeds)
def test_core_violations_of_any_weights(seed):
    """Check both cases against the docstring, for weights and correlations of either sign."""
    rng = np.random.default_rng(seed)
    w, alpha = sparse(rng, rng.integers(1, 9)), rng.choice([0, rng.uniform(0, 3)])
    answer, answer_side = rng.uniform(0, 5, len(w)), rng.choice([-1, 1], len(w))
    correlation = answer_side * answer + alpha * np.sign(np.where(w, w, answer_side))
    expect(violations(correlation.copy(), w.copy(), alpha), answer)


def test_the_inputs_are_not_overwritten():
    """Assigning to part of an array, or an operator such as -=, writes into the caller's array."""
    X, y, w = [[1.0, 2.0], [-3.0, 1.0]], [-4.0, 3.0], [-1.0, 0.0]
    X_afterwards, y_afterwards, w_afterwards = np.array(X), np.array(y), np.array(w)
    for function, arguments, answer in [
        (objective, (X_afterwards, y_afterwards, w_afterwards, 2.0), 4.25),
        (alpha_max, (X_afterwards, y_afterwards), 6.5),
        (violations, (y_afterwards, w_afterwards, 2.0), [2, 1]),
    ]:
        expect(function(*arguments), answer)
        expect([*X_afterwards, y_afterwards, w_afterwards], [*X, y, w])


def test_no_digits_are_lost():
    """Round nothing: no value is too small to count."""
    X, y, w = np.array([[1.0], [0.0], [0.0]]), np.array([1e-12, 0.0, 0.0]), np.zeros(1)
    expect(objective(X, y, w, alpha=1.0), 1e-24 / 6, exact=True)
    expect(alpha_max(X, y), 1e-12 / 3, exact=True)
