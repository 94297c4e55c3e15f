"""The proof that comes with a fit: how close to the minimum it is, in spite of rounding.

The stopping rule has two parts. No optimality condition may be off by more than tol · α,
rounding aside. And since rounding can hide a great deal where columns are nearly twins, the
duality gap, with rounding counted against it, must be a tiny share of the objective.

The small functions also take many fits at once, one to a row, so that a path is judged by them.
"""

from typing import Any, NamedTuple

import numpy as np

from ..bookkeeping.checks import Array
from ..centring import mean_square
from .optimality import correlations, objective, violations
from .rounding import balanced_residual, rounding_error

ACCURACY = 5e-7  # the share of the objective that rounding may leave in doubt
PERFECT = 1e-13  # a gap above this share of y² is never put down to a perfect fit
LEAST_GAP = 1e-12  # the share of the objective that counting them so may hide


class Certificate(NamedTuple):
    optimal: bool  # whether the weights meet the stopping rule
    gap: float  # the objective is at most this far above its minimum


def certify(X: Array, y: Array, w: Array, alpha: float, tol: float) -> Certificate:
    """Judge the weights w by the stopping rule, which does not depend on the units of X or y.

    At α = 0, tol is a share of the largest correlation that a column of that size could have.
    """
    size, y_size = np.sqrt(mean_square(X)), np.sqrt(mean_square(y))
    correlation = correlations(X, y, w)
    rounding = rounding_error(len(y), y_size, terms=size @ np.abs(w))
    noise = rounding * size
    gap = duality_gap(objective(X, y, w, alpha=0.0), correlation, w, alpha, noise)
    if alpha == 0:
        noise += tol * size * y_size
    if not (excess(correlation, w, alpha, tol, noise) <= 0).all():
        return Certificate(optimal=False, gap=float(gap))
    allowed = gap_allowed(objective(X, y, w, alpha), y_size, tol, rounding)
    if gap > allowed:
        gap = min(gap, sharper_gap(X, y, w, alpha))
    return Certificate(optimal=bool(gap <= allowed), gap=float(gap))


def excess(correlation: Array, w: Array, alpha: Any, tol: float, noise: Any) -> Any:
    """The rule's first part: how far each violation is above the most that is allowed."""
    return violations(correlation, w, alpha) - (tol * alpha + noise)


def gap_allowed(objective: Any, y_size: float, tol: float, rounding: Any) -> Any:
    """The rule's second part. Violations of tol · α can make a gap of 2 · tol of the objective.

    A perfect fit has an objective of 0, so a gap as small as the residual's rounding passes too.
    """
    return (2 * tol + ACCURACY) * objective + np.minimum(rounding**2, PERFECT * y_size**2)


def duality_gap(
    loss: Any, correlation: Array, w: Array, alpha: Any, noise: Any = 0.0, distance: Any = 0.0
) -> Any:
    """A bound on how far the objective is above its minimum, found without knowing the minimum.

    Shrink the residual by a factor s ≤ 1 until every |s · cⱼ| ≤ α. Any such vector proves a
    floor under the objective, and the way down to that floor is

        gap = (1 − s)² · loss + Σ (α |wⱼ| − s · cⱼ wⱼ)

    Each cⱼ is taken to be as bad as its rounding noise allows. The loss and correlations may be
    those of a stand-in for the residual, at some distance from it (a root mean square).

    >>> float(duality_gap(8.0, np.array([4.0]), np.array([0.0]), alpha=1.0))  # s = 1/4
    4.5
    """
    largest = np.maximum(np.abs(correlation) + noise, alpha)
    s = np.divide(alpha, largest, out=np.ones(w.shape), where=largest > 0).min(axis=-1)
    penalty_gap = (alpha + noise) * np.abs(w) - s[..., None] * correlation * w
    return (distance + (1 - s) * np.sqrt(2 * loss)) ** 2 / 2 + np.abs(penalty_gap.sum(axis=-1))


def sharper_gap(X: Array, y: Array, w: Array, alpha: float) -> float:
    """The gap from a better stand-in for the residual, at the price of an SVD.

    Near twins have huge weights that cancel. Rounding those throws the correlations far off,
    though it hardly moves the objective, and the plain gap then proves nothing.
    """
    stand_in, correlation, doubt = balanced_residual(X, y, w, alpha)
    distance = np.sqrt(mean_square(y - X @ w - stand_in)) + doubt
    gap = duality_gap(mean_square(stand_in) / 2, correlation, w, alpha, distance=distance)
    return float(gap + LEAST_GAP * objective(X, y, w, alpha))
