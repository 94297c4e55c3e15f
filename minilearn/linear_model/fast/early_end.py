"""Ending the default grid once the error has clearly turned up.

With about as many features as rows, nearly all of the time would go on values of α that are far
too small. But an error that has risen can still fall much further, in two ways. A column in small
units may have had no chance to enter yet. Or the signal may lie in a small difference between
columns, which least squares would find. So the grid ends only where neither is so.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ...bookkeeping.checks import Array, Indices
from ...centring import centre_if
from ..path import Path, weights_along
from .fewer_rows import quick_least_squares, sizes
from .prover import Prover

RISE = 1.02  # the error must be this many times its least
FALL = 1.5  # and α this many times smaller than at the least
LEAST_WEIGHTS = 30  # with fewer, a rise in the error can be the work of one odd column


def can_end_early(X: Array, n_folds: int) -> bool:
    """Whether the shape lets the error rise, and makes the whole grid dear. Folds take memory."""
    n, p = X.shape
    return min(n, p) > 60 and n < 10 * p and n_folds <= 20


class Fold:
    """One fold's path so far, and its error on the test rows."""

    def __init__(
        self, X: Array, y: Array, train: Indices, test: Indices, grid: Array, fit_intercept: bool
    ):
        self.x_mean, X_train = centre_if(fit_intercept, X[train])
        self.y_mean, y_train = centre_if(fit_intercept, y[train])
        self.X_test, self.y_test = X[test] - self.x_mean, y[test] - self.y_mean
        self.prover = Prover(X_train, y_train)
        self.rows = weights_along(self.prover.line, grid)
        self.coefs, self.mse = np.zeros((0, X.shape[1])), np.zeros(0)

    def extend(self, alphas: Array) -> None:
        coefs = self.prover.prove(alphas, self.rows)
        mse = sizes(self.X_test @ coefs.T - self.y_test[:, None]) ** 2
        self.coefs, self.mse = np.vstack([self.coefs, coefs]), np.append(self.mse, mse)

    @cached_property
    def least_squares_error(self) -> float:
        """The error to expect of least squares on new rows, by generalised cross-validation."""
        X, y, n = self.prover.X, self.prover.y, self.prover.rule.n
        if X.shape[1] >= n - 1:
            return np.inf
        return float(sizes(y - X @ quick_least_squares(X, y)) * n / (n - 1 - X.shape[1])) ** 2


def paths_that_end_early(
    X: Array, y: Array, splits: list[tuple[Indices, Indices]], grid: Array, fit_intercept: bool
) -> Iterator[tuple[Path, Indices]]:
    """Yield each fold's path and its test rows. All the paths end at the same α."""
    folds = [Fold(X, y, train, test, grid, fit_intercept) for train, test in splits]
    done, goal = 0, 1
    while done < len(grid):
        for fold in folds:
            fold.extend(grid[done:goal])
        done, mse = goal, np.mean([fold.mse for fold in folds], axis=0)
        far_enough = int(np.count_nonzero(grid * FALL > grid[mse.argmin()])) + 1
        if done >= far_enough and has_turned_up(mse, grid[done - 1], folds):
            break
        goal = max(far_enough, done + 1 + done // 16)
    for fold, (_, test) in zip(folds, splits, strict=True):
        yield Path(grid[:done], fold.coefs, fold.y_mean - fold.coefs @ fold.x_mean), test


def has_turned_up(mse: Array, alpha: float, folds: list[Fold]) -> bool:
    """Whether no α below this one can be expected to beat the least error so far."""
    fold = max(folds, key=lambda fold: fold.prover.rule.n)
    if mse[-1] < RISE * mse.min() or np.count_nonzero(fold.coefs[-1]) < LEAST_WEIGHTS:
        return False
    size = fold.prover.rule.size
    luck = size[size > 0].min() * (mse.min() / fold.prover.rule.n) ** 0.5
    return bool(alpha <= luck and fold.least_squares_error > RISE * mse.min())
