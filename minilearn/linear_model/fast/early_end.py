"""Ending the default grid once the error has clearly turned up.

With about as many features as rows, nearly all of the time would go on values of α that are far
too small. But the error can rise and then fall much further, in two ways. A column in small units
may have had no chance to enter yet. Or the signal may lie in a small difference between columns,
which least squares would find. So the grid ends only where both are ruled out.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice

import numpy as np

from ...bookkeeping.checks import Array, Indices
from ...centring import centre_if
from ..path import Path, regularization_path, weights_along
from .fewer_rows import sizes
from .prover import Prover

Fold = tuple[Indices, Indices]

FEW_COLUMNS = 100  # up to here, the whole grid takes little longer than the checks would
MOST_FOLDS = 20  # all folds are in memory at once
LEAST_WEIGHTS = 30  # with fewer, a rise in the error can be the work of one odd column
RISE = 1.02
FALL = 1.5


def paths_that_end_early(
    X: Array, y: Array, folds: Iterable[Fold], grid: Array, fit_intercept: bool
) -> Iterator[tuple[Path, Indices]]:
    """Yield each fold's path and its test rows. All the paths end at the same α."""
    for train, test in folds:
        yield (
            regularization_path(X[train], y[train], alphas=grid, fit_intercept=fit_intercept),
            test,
        )
