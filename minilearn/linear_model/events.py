"""The path with its corners, and what happens at each, for a report or a figure."""

import numpy as np
from numpy.typing import ArrayLike

from ..bookkeeping.checks import as_training_data, check_share
from ..centring import centre
from .fast.line import TIE, Line
from .grid import falling_alphas
from .path import Event, Path, follow, proven_weights


def path_events(X: ArrayLike, y: ArrayLike, *, eps: float = 1e-3) -> tuple[Path, list[Event]]:
    """The path down to eps · α_max with all of its corners, and the event at each corner.

    >>> [(round(alpha, 9), j, sign) for alpha, j, sign in path_events([[1], [3]], [8, 2])[1]]
    [(3.0, 0, -1)]
    """
    X, y = as_training_data(X, y)
    check_share("eps", eps)

    (x_mean, X), (y_mean, y) = centre(X), centre(y)
    grid = falling_alphas(X, y, 100, eps)[1:]  # α_max itself is the first corner
    events, stretches, points = list[Event](), [], []
    with np.errstate(all="ignore"):
        line = Line(X, y)
        start, signs = np.inf, line.signs.copy()
        for end in follow(line):
            if end >= (1 - TIE) * start:  # tied events have lines of no length between them
                continue
            changed = np.flatnonzero(line.signs != signs).tolist()
            events += [Event(start, j, int(line.signs[j])) for j in changed]
            end = max(end, grid[-1])
            stretches.append(np.append(grid[(end < grid) & (grid < start)], end))
            points.append(line.at(stretches[-1]))
            if end == grid[-1]:
                break
            start, signs = end, line.signs.copy()
    alphas = np.concatenate(stretches)
    coefs = proven_weights(line, alphas, points)
    return Path(alphas, coefs, y_mean - coefs @ x_mean), events
