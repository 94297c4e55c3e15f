"""The lines of path.py, each found from the one before it rather than by a solve of its own."""

import numpy as np
from numpy.typing import ArrayLike

from ...bookkeeping.checks import Array
from .fewer_rows import sizes

TIE = 1e-13  # numbers that agree to this share of their size differ only by rounding
BATCH = 64  # basis vectors to change at a time, so that the work stays in the processor's cache
IN_SPAN = 1e-11  # a column with no more than this share outside the support's span is a twin


class UpdatedLine:
    """The weights, residual and correlations on one line: each is row 0 + α · row 1.

    It keeps an orthonormal basis of the support's columns. Beside each basis vector is its recipe:
    the weights that make it from those columns. An event adds or removes one basis vector, and
    moves the line along that vector alone. Columns that are nearly twins do this no harm.
    """

    def __init__(self, X: Array, y: Array):
        self.X, self.y = np.ascontiguousarray(X), y
        self.residuals_read: list[Array] = []
        n, p = X.shape
        self.size = sizes(X)
        self.noise = TIE * sizes(y) * self.size
        self.signs, self.k, self.is_rough = np.zeros(p), 0, False
        self.support = np.zeros(min(n, p), dtype=np.intp)  # the first k, in the recipes' order
        self.basis = np.zeros((min(n, p), n + min(n, p)))  # in each row, a vector and its recipe
        self.rows = np.zeros((2, p + n + p))
        self.weights, self.correlations = self.rows[:, :p], self.rows[:, -p:]
        self.residual = self.rows[:, p:-p]
        self.residual[0], self.correlations[0] = y, y @ X / n
        self._drop_noise()

    def weights_at(self, alphas: Array) -> Array:
        """A row of weights for each α. A weight at its own event is exactly 0."""
        if self.is_rough:
            self._refine()
        p, at_zero, slope = len(self.signs), *self.rows[:, : -len(self.signs)]
        points: Array = at_zero + alphas[:, None] * slope
        coefs = points[:, :p]
        coefs[self.signs * coefs <= TIE * np.abs(at_zero[:p])] = 0.0
        self.residuals_read.extend(points[:, p:])
        return coefs

    def take_residuals(self, count: int) -> Array:
        """The residuals that go with the oldest rows of weights_at, each given once."""
        taken, self.residuals_read = self.residuals_read[:count], self.residuals_read[count:]
        return np.array(taken)

    def turn(self, feature: int, sign: int) -> None:
        """Become the line on which the feature has this sign."""
        if sign:
            self._add(feature, sign)
        else:
            self._remove(feature)
        self._drop_noise()

    def _add(self, j: int, sign: int) -> None:
        """Gram–Schmidt: the new vector is what the basis cannot make of column j."""
        n, k = len(self.y), self.k
        basis, new = self.basis[:k, : n + k], np.zeros(n + k + 1)
        new[:n], new[-1] = self.X[:, j], 1.0
        vector = new[:n]
        length = whole = self.size.item(j) * n**0.5
        for _ in range(2):
            new[:-1] -= basis[:, :n] @ vector @ basis
            length, before = float(vector.dot(vector)) ** 0.5, length
            if length > before / 4:  # little was cancelled, so a second pass has nothing to mend
                break
        if length <= IN_SPAN * whole or k == len(self.basis):
            self.correlations[0, j] = 0.0
            return
        new /= length
        self.basis[k, : n + k + 1], self.support[k], self.signs[j], self.k = new, j, sign, k + 1

        slope = (self.correlations[1, j] - sign) * n / length
        self._move(new, [vector.dot(self.residual[0]), slope])

    def _remove(self, j: int) -> None:
        """Reflect the basis so that only its last vector uses column j, and drop that one."""
        n, k = len(self.y), self.k - 1
        basis, support = self.basis[: k + 1], self.support[: k + 1]
        place = (support == j).argmax()
        uses = basis[:, n + place]
        uses = uses / uses.dot(uses) ** 0.5
        gone = uses.dot(basis)
        mirror = (gone + np.copysign(1, uses[k]) * basis[k]) / (1 + abs(uses[k]))
        for i in range(0, k + 1, BATCH):
            basis[i : i + BATCH] -= uses[i : i + BATCH, None].dot(mirror[None])
        self._move(gone[: n + k + 1], -self.weights[:, j] / gone[n + place])

        basis[:, n + place], support[place] = basis[:, n + k], support[k]
        basis[:, n + k] = self.weights[:, j] = self.signs[j] = 0.0
        self.k, self.is_rough = k, True

    def _move(self, direction: Array, units: ArrayLike) -> None:
        """Add units[0] + α · units[1] of a basis vector to the predictions."""
        n, p = self.X.shape
        change = np.zeros(p + n + p)
        change[self.support[: self.k]] = -direction[n:]
        change[p:-p] = direction[:n]
        change[-p:] = (direction[:n] / n).dot(self.X)
        self.rows -= np.array(units)[:, None].dot(change[None])

    def _refine(self) -> None:
        """A removal cancels digits. One step of Newton's method wins them back."""
        n, k = len(self.y), self.k
        basis, support = self.basis[:k, : n + k], self.support[:k]
        w = self.weights.take(support, axis=1)
        columns = self.X.take(support, axis=1)
        residual = -w.dot(columns.T)
        residual[0] += self.y
        miss = residual.dot(columns)
        miss[1] -= n * self.signs[support]
        step = miss @ basis[:, n:].T @ basis
        self.weights[:, support], self.residual[:] = w + step[:, n:], residual - step[:, :n]
        self.correlations[:] = (self.residual / n).dot(self.X)
        self.is_rough = False

    def _drop_noise(self) -> None:
        """A twin of the support has no correlation at α = 0. Rounding must not let it enter."""
        at_zero = self.correlations[0]
        at_zero[np.abs(at_zero) <= self.noise] = 0.0
