"""The three ways to say which rows are tested, turned into one."""

from collections.abc import Iterable, Iterator
from numbers import Number
from typing import Any

import numpy as np

from ..model_selection import KFold
from .checks import Array, Indices, check_count, check_methods


def as_folds(cv: Any, X: Array, y: Array) -> Iterator[tuple[Indices, Indices]]:
    """Yield (train, test) for each fold: two arrays of row numbers.

    cv is a count of unshuffled folds (None is 5), a splitter with a method split(X, y), or a list
    of (train, test) pairs, each of row numbers or of a True or False for every row.

    >>> [test.tolist() for _, test in as_folds(2, np.zeros((3, 1)), np.zeros(3))]
    [[0, 1], [2]]
    """
    if len(X) == 1:
        raise ValueError("X has 1 sample, and cross-validation needs at least 2; pass more rows")
    if cv is None:
        cv = KFold()
    if isinstance(cv, Number):
        check_count("cv", cv, least=2)
        cv = KFold(cv)  # type: ignore[arg-type]
    if hasattr(cv, "split") and not isinstance(cv, str):
        check_methods("cv", cv, "split")
        cv = cv.split(X, y)
    if isinstance(cv, str) or not isinstance(cv, Iterable):
        raise ValueError(f"cv must be a count, a splitter or a list of splits; got {cv!r}")

    rows, n_folds = np.arange(len(X)), 0
    for n_folds, split in enumerate(cv, start=1):
        try:
            train, test = (rows[np.asarray(part)] for part in split)
            usable = train.ndim == test.ndim == 1 and train.size and test.size
        except (TypeError, ValueError, IndexError):
            usable = False
        if not usable:
            raise ValueError(
                f"split {n_folds} of cv must be a pair (train, test) of lists of row numbers, "
                f"each below {len(X)}, with neither list empty"
            )
        yield train, test
    if n_folds == 0:
        raise ValueError("cv holds no splits; if it is a generator, pass list(cv) to use it twice")
