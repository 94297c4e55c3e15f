import numpy as np
from hypothesis import given
from support import (
    REMEMBERS,
    design,
    expect,
    expect_array,
    expect_no_leak,
    fitted,
    pulls,
    refitted,
    seeds,
    sparse,
    with_correlations,
)

from minilearn.linear_model.lasso import Lasso


def test_core_centred_data_go_to_the_solver_as_they_are():
    """coef_ is what self._solve returns, and intercept_ is one number."""
    X, y = [[-2.0], [2.0]], [-6.0, 6.0]
    scaled = "The columns were scaled. That changes the penalty: centre them, and no more."
    expect(fitted(Lasso(2.0), X, y).coef_, [2.5], known=[([2], scaled), ([4], scaled)])
    expect(fitted(Lasso(2.0), X, y).intercept_, 0)


def test_core_the_intercept_is_not_penalised():
    """With every weight at 0, the intercept is the best constant. The penalty spares it."""
    X, y = [[-1.0], [0.0], [1.0]], [47.0, 47.0, 56.0]
    late = "Centred data have a mean of 0. Take the means before you centre, and keep them."
    expect(fitted(Lasso(10.0), X, y).intercept_, 50, known=[(0, late)])


def test_core_moving_a_column_leaves_its_weight_alone():
    """The solver knows nothing of intercepts, so X must be centred too, column by column."""
    X, y = [[9.0, 1.0], [11.0, 1.0]], [47.0, 53.0]
    expect(fitted(Lasso(1.0), X, y).coef_, [2, 0])


def test_core_the_intercept_makes_up_for_the_column_means():
    """The fitted line passes through the point of means, taken before you centred anything."""
    X, y = [[9.0], [11.0]], [47.0, 53.0]
    bare = (
        "The mean of y is the intercept only if the columns have mean 0. Use their uncentred means."
    )
    expect(fitted(Lasso(1.0), X, y).intercept_, 30, known=[(50, bare)])


def test_core_predictions_use_the_weights_and_the_intercept():
    """predict takes rows in their original units, and learns nothing from them."""
    X, y, new = [[9.0], [11.0]], [47.0, 53.0], [[-20.0], [10.25], [12.0]]
    model, other = fitted(Lasso(1.0), X, y), [[-20.0], [-30.0], [-70.0]]
    expect_no_leak(model.predict(new), model.predict(other), -10)
    expect(model.predict(new), [-10, 50.5, 54])


@given(seeds)
def test_core_it_finds_a_planted_optimum(seed):
    """Each column has a mean of its own, and the intercept makes up for them all."""
    rng = np.random.default_rng(seed)
    p = rng.integers(1, 5)
    X, alpha, answer = design(rng, p) + rng.integers(-9, 9, p), rng.uniform(0.1, 2), sparse(rng, p)
    answer_at_0 = rng.uniform(-50, 50)
    answer_misses = with_correlations(np.c_[X, np.ones(len(X))], [*alpha * pulls(rng, answer), 0])
    y = X.dot(answer) + answer_at_0 + answer_misses
    model = fitted(Lasso(alpha, max_iter=1000, tol=1e-8), X.copy(), y.copy())
    expect(model.coef_, answer)
    expect(model.intercept_, answer_at_0)
    expect(model.predict(X.copy()), y - answer_misses)


def test_fit_returns_the_model():
    """End fit with `return self`, so that calls can be chained."""
    X, y, model = [[9.0], [11.0]], [47.0, 53.0], Lasso(1.0)
    expect(model.fit(X, y) is model, True)
    expect(model.coef_, [2])


def test_without_an_intercept_nothing_is_centred():
    """With fit_intercept=False, X and y go to the solver as they are, and intercept_ is 0."""
    X, y = [[1.0], [3.0]], [2.0, 8.0]
    model = fitted(Lasso(3.0, fit_intercept=False), X, y)
    expect(model.coef_, [2])
    expect(model.intercept_, 0)
    expect(model.predict([[5.0]]), [10])


def test_the_solver_gets_the_models_own_settings():
    """self._solve passes on max_iter and tol. With so loose a tol, the starting weights will do."""
    X, y = [[9.0], [11.0]], [47.0, 53.0]
    expect(fitted(Lasso(1.0, tol=100.0), X, y).predict(X), [50, 50])


def test_the_inputs_are_not_overwritten():
    """An operator such as -= writes into the caller's array."""
    X, y = [[9.0], [11.0]], [47.0, 53.0]
    X_afterwards, y_afterwards = np.array(X), np.array(y)
    model = fitted(Lasso(1.0), X_afterwards, y_afterwards)
    model.predict(X_afterwards)
    expect(X_afterwards, X)
    expect(y_afterwards, y)
    expect(model.coef_, [2])


def test_a_second_fit_forgets_the_first():
    """Each fit learns its means and its weights from its own rows."""
    X, y, new = [[9.0], [11.0]], [47.0, 53.0], [[0.0], [1.0]]
    earlier, other = ([[0.0], [4.0]], [9.0, 1.0]), ([[1.0], [7.0]], [0.0, 30.0])
    expect_no_leak(
        refitted(Lasso(1.0), earlier, (X, y)).predict(new),
        refitted(Lasso(1.0), other, (X, y)).predict(new),
        30,
        REMEMBERS,
    )
    expect(refitted(Lasso(1.0), earlier, (X, y)).predict(new), [30, 32])


def test_results_are_arrays_with_all_their_digits():
    """Round nothing: keep the weights as self._solve returns them."""
    X, y = [[0.0], [6.0]], [0.0, 4.0]
    model = fitted(Lasso(3.0), X, y)
    expect_array(model.coef_, [1 / 3], exact=True)
    expect_array(model.predict([[1.0]]), [4 / 3], exact=True)
