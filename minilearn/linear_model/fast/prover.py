"""What a path's lines cannot promise: that each fit is optimal, and of least norm."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from ...bookkeeping.checks import Array
from ..certificate import StoppingRule, duality_gap
from ..lasso import MAX_ITER, TOL, warn_unless_optimal
from ..optimality import least_squares, objective
from ..rounding import EPSILON
from ..ties import Ties, cost_of_moving, find_ties
from .careful import descend_carefully
from .fewer_rows import fewer_rows, sizes
from .line import UpdatedLine


class Prover:
    """One table, made short, with its line. It takes many fits at once, one to a row."""

    def __init__(self, X: Array, y: Array):
        self.X, self.y = fewer_rows(X, y)
        self.line = UpdatedLine(self.X, self.y)
        self.rule = StoppingRule(TOL, len(y), self.line.size, sizes(self.y))
        self.last = np.zeros(X.shape[1])

    @cached_property
    def ties(self) -> Ties:
        return Ties(self.X)

    def prove(self, alphas: Array, rows: Iterable[Array], share: bool = True) -> Array:
        """The line's next rows, one for each α: mended where they fail the rule, and shared."""
        alpha = alphas[:, None]
        with np.errstate(all="ignore"):  # whatever goes wrong on a line, the rule will see it
            coefs = np.array(list(islice(rows, len(alphas))))
            coefs[np.abs(coefs) * self.rule.size <= 4 * EPSILON * self.rule.y_size] = 0.0
            stand_ins = self.line.take_residuals(len(alphas))
            error, c = self._errors(coefs)
            optimal, _ = self.rule.judge(
                error**2 / 2, c, coefs, alpha, lambda: self._gaps(stand_ins, coefs, alpha)
            )
            mended = ~optimal | (alphas == 0) & coefs.any(axis=1)
            self._mend(alphas, coefs, mended)
        self.last = coefs[-1]
        if share:
            tied = find_ties(c, coefs, alpha, self.rule, error)[0] & (coefs == 0)
            loose = (mended | tied.any(axis=1)) & (alphas > 0) & coefs.any(axis=1)
            coefs[loose] = self.share(alphas[loose], coefs[loose])
        return coefs

    def _mend(self, alphas: Array, coefs: Array, doubtful: Any) -> None:
        """Descend from each doubtful row or the one before it. Warn once if that fails too."""
        X, y, unproven = self.X, self.y, None
        for i in doubtful.nonzero()[0]:
            start = coefs[i - 1] if i else self.last
            if alphas[i] == 0:
                start = least_squares(X, y)
            elif objective(X, y, coefs[i], alphas[i]) < objective(X, y, start, alphas[i]):
                start = coefs[i]
            solution = descend_carefully(X, y, start, alphas[i], MAX_ITER, TOL)
            coefs[i] = solution.w
            unproven = unproven if solution.certificate.optimal else solution
        if unproven:
            warn_unless_optimal(unproven, MAX_ITER, stacklevel=5)

    def find_ties(self, alphas: Array, coefs: Array) -> tuple[Any, Array]:
        """For each row, whether some zero weight is tied; and the signs that weights may take."""
        error, c = self._errors(coefs)
        tied, signs = find_ties(c, coefs, alphas[:, None], self.rule, error)
        return (tied & (coefs == 0)).any(axis=1) & coefs.any(axis=1), signs

    def share(self, alphas: Array, coefs: Array) -> Array:
        """In place of each row, the minimum of least norm."""
        if not len(coefs):
            return coefs
        error, c = self._errors(coefs)
        new = self.ties.spread(coefs, find_ties(c, coefs, alphas[:, None], self.rule, error)[1])
        _, harmless = cost_of_moving(self.X, coefs, new, alphas[:, None], self.rule, error)
        return np.where(harmless[:, None], new, coefs)

    def _errors(self, coefs: Array) -> tuple[Array, Array]:
        """The size of each row's residual, and its correlations."""
        residuals = self.y - coefs @ self.X.T
        return sizes(residuals.T), residuals @ self.X / len(self.y)

    def _gaps(self, stand_ins: Array, coefs: Array, alpha: Array) -> Any:
        """The gaps from the lines' own residuals, which are free of the weights' rounding."""
        X, size, length = self.X, self.rule.size, sizes(stand_ins.T)
        noise = self.rule._replace(y_size=length).rounding(0 * coefs)[:, None] * size
        distance = sizes((self.y - coefs @ X.T - stand_ins).T) + EPSILON * np.abs(coefs) @ size
        return duality_gap(length**2 / 2, stand_ins @ X / len(X), coefs, alpha, noise, distance)
