import numpy as np
from hypothesis import given
from support import Mismatch, design, expect, pulls, seeds, sparse, with_correlations

from minilearn.linear_model.certificate import certify
from minilearn.linear_model.descent import descend

FIELDS = "w", "n_sweeps", "certificate"


def problem():
    """Two correlated columns: with alpha = 0.5, the optimum (2, 2) takes over 100 sweeps."""
    return np.array([[1.0, 1.0], [1.0, 3.0]]), np.array([5.0, 8.0]), 0.5


def solve(X, y, w, alpha, max_iter, tol):
    solution = descend(X, y, w, alpha, max_iter, tol)
    if [np.ndim(getattr(solution, name, 0)) for name in FIELDS] != [1, 0, 1]:
        hint = "The type is wrong: return Solution(weights, number of sweeps, whole certificate)."
        raise Mismatch(solution, "a Solution", hint)
    return solution


def test_core_it_sweeps_until_the_weights_are_optimal():
    """Did it stop too soon? Let the certificate decide, not your own measure of progress."""
    X, y, alpha = problem()
    solution = solve(X, y, np.zeros(2), alpha, max_iter=1000, tol=1e-12)
    no_sweep = "It made no sweep. A certificate is a tuple, which is always true: ask its .optimal."
    lost = "It swept, but the weights never moved. sweep returns the new ones: keep them."
    once = "It stopped after one sweep. Ask .optimal, and beware of an alias of the old weights."
    restart = "Each sweep must start from the weights that the last one returned."
    known = [
        ([0, 0], lost if solution.n_sweeps else no_sweep),
        ([6, 0.4], restart if solution.n_sweeps > 2 else once),
    ]
    expect(solution.w, [2, 2], known=known)


@given(seeds)
def test_core_descent_finds_the_optimum_from_any_start(seed):
    """Sweep until the certificate, for this alpha and tol, says that the weights are optimal."""
    rng = np.random.default_rng(seed)
    p = rng.integers(1, 5)
    X, w, alpha, answer = design(rng, p), sparse(rng, p), rng.uniform(0.1, 2), sparse(rng, p)
    y = X.dot(answer) + with_correlations(X, alpha * pulls(rng, answer))
    solution = solve(X, y, w.copy(), alpha, max_iter=1000, tol=1e-6)
    expect(solution.w, answer, atol=1e-4)


def test_max_iter_caps_the_sweeps():
    """Optimal or not, the loop ends after max_iter sweeps: no more, and no fewer. Count each."""
    X, y, alpha = problem()
    expect(solve(X, y, np.zeros(2), alpha, max_iter=2, tol=1e-12).n_sweeps, 2)
    expect(solve(X, y, np.zeros(2), alpha, max_iter=2, tol=1e-12).w, [5.2, 0.72])
    X = np.array([[1.0, 1.0], [1.0, 1.1]])  # so alike that thousands of sweeps are needed
    expect(solve(X, y, np.zeros(2), alpha=0.01, max_iter=300, tol=1e-12).n_sweeps, 300)


def test_it_stops_as_soon_as_the_certificate_allows():
    """Pass tol on, stop at the first weights whose certificate is optimal, and count each sweep."""
    X, y, alpha = problem()
    expect(solve(X, y, np.zeros(2), alpha, max_iter=1000, tol=0.1).n_sweeps, 14)


def test_optimal_weights_need_no_sweep():
    """Start from the w that you are given, and certify it, with tol, before the first sweep."""
    X, y, alpha = problem()
    for w, tol, answer in ([2.0, 2.0], 1e-12, 0), ([2.01, 2.0], 0.1, 0), ([9.0, 2.0], 1e-12, 1):
        expect(solve(X, y, np.array(w), alpha, max_iter=1000, tol=tol).n_sweeps, answer)


def test_the_certificate_is_for_the_weights_returned():
    """When the sweeps run out, the certificate must not be one sweep behind the weights."""
    X, y, alpha = problem()
    solution = solve(X, y, np.zeros(2), alpha, max_iter=1, tol=1e-12)
    w = np.array([6.0, 0.4])  # after one sweep
    expect(solution.certificate, certify(X, y, w, alpha, 1e-12))
    expect(solve(X, y, np.zeros(2), alpha, max_iter=1000, tol=0.1).certificate.optimal, True)


def test_stopping_does_not_depend_on_units():
    """Tiny steps do not mean that the end is near, if y is tiny. Let the certificate decide."""
    X, y, alpha = problem()
    expect(solve(X, y * 1e-15, np.zeros(2), alpha * 1e-15, 1000, 1e-12).w * 1e15, [2, 2])


def test_the_inputs_are_not_overwritten():
    """w[:] = ... writes into the caller's array. w = ... only gives the name a new value."""
    (X, y, alpha), w_afterwards = problem(), np.zeros(2)
    expect(solve(X, y, w_afterwards, alpha, max_iter=1, tol=1e-12).w, [6, 0.4])
    expect([*X, y, w_afterwards], [[1, 1], [1, 3], [5, 8], [0, 0]])
