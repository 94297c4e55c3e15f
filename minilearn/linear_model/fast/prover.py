"""What a path's lines cannot promise: that each fit is optimal, and of least norm."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from ...bookkeeping.checks import Array
from ..certificate import StoppingRule
from ..lasso import MAX_ITER, TOL, warn_unless_optimal
from ..optimality import objective
from ..ties import Ties, cost_of_moving, find_ties
from .accelerated import descend_accelerated
from .fewer_rows import fewer_rows, sizes
from .line import TIE, UpdatedLine


class Prover:
    """One table, made short, with its line. It takes many fits at once, one to a row."""

    def __init__(self, X: Array, y: Array):
        short, self.y = fewer_rows(X, y)
        self.X = np.ascontiguousarray(short)
        self.line = UpdatedLine(self.X, self.y)
        self.rule = StoppingRule(TOL, len(y), self.line.size, sizes(y))
        self.last = np.zeros(X.shape[1])

    @cached_property
    def ties(self) -> Ties:
        return Ties(self.X)

    def prove(self, alphas: Array, rows: Iterable[Array], share: bool = True) -> Array:
        """The next rows, one for each α. The descent mends any that fail the rule, or it warns."""
        X, y, unproven = self.X, self.y, None
        with np.errstate(all="ignore"):  # whatever goes wrong on a line, the rule will see it
            coefs = np.array([w for _, w in zip(alphas, rows, strict=False)])
            coefs[np.abs(coefs) * self.rule.size <= TIE / 100 * self.rule.y_size] = 0.0
            error, correlation = self._errors(coefs)
            optimal, _ = self.rule.judge(error**2 / 2, correlation, coefs, alphas[:, None])
            for i in np.flatnonzero(~optimal | (alphas == 0) & coefs.any(axis=1)):
                start = coefs[i - 1] if i else self.last
                if objective(X, y, coefs[i], alphas[i]) < objective(X, y, start, alphas[i]):
                    start = coefs[i]
                solution = descend_accelerated(X, y, start, alphas[i], MAX_ITER, TOL)
                coefs[i] = solution.w
                unproven = unproven if solution.certificate.optimal else solution
        if unproven:
            warn_unless_optimal(unproven, MAX_ITER, stacklevel=4)
        self.last = coefs[-1]
        if share:
            tied, _ = find_ties(correlation, coefs, alphas[:, None], self.rule, error)
            rows = optimal & (alphas > 0) & (tied & (coefs == 0)).any(axis=1) & coefs.any(axis=1)
            if rows.any():
                coefs[rows] = self.share(alphas[rows], coefs[rows])
        return coefs

    def find_ties(self, alphas: Array, coefs: Array) -> tuple[Any, Array]:
        """For each row, whether some zero weight is tied; and the signs that weights may take."""
        error, correlation = self._errors(coefs)
        tied, signs = find_ties(correlation, coefs, alphas[:, None], self.rule, error)
        return (tied & (coefs == 0)).any(axis=1) & coefs.any(axis=1), signs

    def share(self, alphas: Array, coefs: Array) -> Array:
        """In place of each row, the minimum of least norm."""
        if not len(coefs):
            return coefs
        new, error = (
            self.ties.spread(coefs, self.find_ties(alphas, coefs)[1]),
            self._errors(coefs)[0],
        )
        _, harmless = cost_of_moving(self.X, coefs, new, alphas[:, None], self.rule, error)
        return np.where(harmless[:, None], new, coefs)

    def _errors(self, coefs: Array) -> tuple[Array, Array]:
        """The size of each row's residual, and its correlations."""
        residuals = self.y - coefs @ self.X.T
        return sizes(residuals.T), residuals @ self.X / len(self.y)
