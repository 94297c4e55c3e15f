"""The Lasso at every α: how features enter, and sometimes leave, as the penalty falls.

Suppose that we know the support S (the non-zero weights) and its signs s. The optimality
conditions there, X_Sᵀ(y − X_S w_S) / n = αs, are linear, and give

    w_S = (X_SᵀX_S)⁻¹ (X_Sᵀy − nαs)

That is a straight line in α, and so every correlation c = Xᵀ(y − Xw) / n is one too. The line
is the Lasso's answer until an event: a weight reaches 0 and leaves S, or a correlation reaches
±α and its feature enters. Then a new line begins. So the whole path is a few lines, found one
after another from w = 0 (Efron, Hastie, Johnstone and Tibshirani, 2004).

A Line holds that formula for one S and s. It starts with S empty, and has:

    signs                    s, with 0 for each feature outside S
    weights, correlations    two rows each: the value at α = 0, and the slope in α
    turn(feature, sign)      change one sign, and become the line for the new S and s
    at(alphas)               note that these α are to be read off this line

It could solve the formula anew at each turn. Updating the last solution is only quicker.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..bookkeeping.checks import Array, as_training_data, check_flag, check_share
from ..centring import centre_if
from .fast.line import Line, Stretch, certified
from .grid import falling_alphas
from .lasso import MAX_ITER, TOL, warn_unless_optimal

MOST_EVENTS = 50  # for each weight that a fit can have; more means that ties go round in circles


class Path(NamedTuple):
    alphas: Array  # from largest to smallest
    coefs: Array  # one row for each α
    intercepts: Array


class Event(NamedTuple):
    alpha: float
    feature: int
    sign: int  # of the feature's weight just below this α; 0 means that it leaves


def next_event(signs: Array, weights: Array, correlations: Array) -> Event:
    """Where a line ends, as α falls. If it never does, the event's α is 0 or less.

    Along the line, the weights are w + α · dw and the correlations are c + α · dc. Each feature
    has some slack, which must stay at 0 or more:

        in the support:   s · (w + α · dw)            its weight keeps its sign
        outside it:       α − side · (c + α · dc)     its correlation stays within ±α

    where side is the sign of c. Either is rate · α − shortfall, which is 0 at shortfall / rate.

    >>> next_event(np.zeros(2), np.zeros((2, 2)), np.array([[1.0, -3.0], [0.0, 0.0]]))  # w = 0
    Event(alpha=3.0, feature=1, sign=-1)
    """
    (w, dw), (c, dc) = weights, correlations
    side = np.sign(c)
    inside = signs != 0
    shortfall = np.where(inside, -signs * w, side * c)
    rate = np.where(inside, signs * dw, 1 - side * dc)
    alphas = shortfall / np.maximum(rate, 0.0)  # infinite, if rounding has made an event overdue
    alphas[shortfall <= 0] = 0.0
    j = int(alphas.argmax())
    return Event(float(alphas[j]), j, 0 if inside[j] else int(side[j]))


def follow(line: Line) -> Iterator[float]:
    """Yield the α down to which the line holds. When asked for more, first turn the line there."""
    alpha = np.inf
    for _ in range(MOST_EVENTS * min(line.X.shape)):
        event = next_event(line.signs, line.weights, line.correlations)
        if not event.alpha > 0:
            break
        alpha = min(alpha, event.alpha)
        yield alpha
        line.turn(event.feature, event.sign)
    yield 0.0


def regularization_path(
    X: ArrayLike,
    y: ArrayLike,
    *,
    alphas: int | ArrayLike = 100,
    eps: float = 1e-3,
    fit_intercept: bool = True,
) -> Path:
    """The Lasso at each α, read off the line that holds there.

    alphas is the values, or a count of them to space by equal ratios from α_max to eps · α_max.
    Every answer must pass the certificate. Where one does not, the descent takes over.

    >>> path = regularization_path([[1.0], [3.0]], [2.0, 8.0], alphas=[3.0, 1.0, 0.5])
    >>> path.coefs.round(9).tolist()
    [[0.0], [2.0], [2.5]]
    """
    X, y = as_training_data(X, y)
    check_share("eps", eps)
    check_flag("fit_intercept", fit_intercept)

    x_mean, X = centre_if(fit_intercept, X)
    y_mean, y = centre_if(fit_intercept, y)
    alphas = falling_alphas(X, y, alphas, eps)
    with np.errstate(all="ignore"):  # whatever goes wrong on a line, the certificate will see it
        line, points, done = Line(X, y), [], 0
        for end in follow(line):
            if alphas[done] >= end:  # the next α, and perhaps more, lie on this line
                reached = int(np.count_nonzero(alphas >= end))
                points.append(line.at(alphas[done:reached]))
                done = reached
            if done == len(alphas):
                break
    coefs = proven_weights(line, alphas, points)
    return Path(alphas, coefs, y_mean - coefs @ x_mean)


def proven_weights(line: Line, alphas: Array, points: list[Stretch]) -> Array:
    """The weights at each α. The descent mends any that fail the certificate, or it warns."""
    coefs, doubtful = certified(line, alphas, points, MAX_ITER, TOL)
    if doubtful:
        warn_unless_optimal(doubtful[-1], MAX_ITER, stacklevel=4)
    return coefs
